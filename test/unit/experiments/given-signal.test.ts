import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { dataKey } from '../../../src/experiments/run/identity';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { coefficientsCsv } from '../../../src/reports/path/fits';
import { example, scratchFolder } from '../../support/files';
import { planOf, savedReplicate, simulate } from './support';

const DIABETES = readFileSync(example('diabetes.csv'), 'utf8');
const [NAMES, ...ROWS] = DIABETES.trim()
  .split('\n')
  .map((line) => line.split(','));
const TABLE = { kind: 'file', path: 'd.csv' };
const SIMULATED = { n: 20, p: 5 };
/** R's lm(y ~ bmi + bp + s3 + s5). */
const LM = { bmi: 5.98491466072, bp: 0.928442348451, s3: -0.71406404264, s5: 44.2086632189 };

const fileWith = (files = {}) =>
  path.join(scratchFolder({ 'd.csv': DIABETES, ...files }), 'e.lasso.json');
const preparedOf = async (keys, files?) =>
  (await planOf(keys, fileWith(files))).preparedSettings[0];

/** Checks that a noiseless y is the centred Xb of the table in its own units. */
function expectResponse(prepared, coefficients) {
  const raw = ROWS.map((row) =>
    row.reduce((sum, cell, j) => sum + Number(cell) * (coefficients[NAMES[j]] ?? 0), 0),
  );
  const mean = raw.reduce((sum, value) => sum + value) / raw.length;
  const { y } = savedReplicate(prepared, 0).data;
  expect(Math.max(...raw.map((value, i) => Math.abs(value - mean - y[i])))).toBeLessThan(1e-6);
}

describe('coefficients from a file', () => {
  const signal = { coefficients: 'b.csv' };

  it.each(['name,beta\nV4,-2\nV2,1.5\n', '0\n1.5\n0\n-2\n0\n', 'V2;V4\n1,5;-2\n'])(
    'are β in every replicate: %j',
    async (text) => {
      const prepared = await preparedOf({ design: SIMULATED, signal }, { 'b.csv': text });
      for (const replicate of [0, 7]) {
        expect([...savedReplicate(prepared, replicate).beta]).toEqual([0, 1.5, 0, -2, 0]);
      }
    },
  );

  it('can be dealt to random columns', async () => {
    const keys = { design: SIMULATED, signal: { ...signal, positions: 'random' } };
    const prepared = await preparedOf(keys, { 'b.csv': 'name,beta\nV1,1\nV2,2\n' });
    const draws = Array.from({ length: 100 }, (_, at) => [...savedReplicate(prepared, at).beta]);
    expect(new Set(draws.map((beta) => String(beta.toSorted())))).toEqual(new Set(['0,0,0,1,2']));
    expect(new Set(draws.map(String)).size).toBe(5 * 4);
  });

  const fits = [{ bmi: 5.5 }, { sex: -18, bmi: 6, s5: 40 }];
  const saved = coefficientsCsv({
    variables: NAMES.slice(0, -1),
    fits: fits.map((fit, at) => ({
      lambda: 2 - at,
      intercept: -200,
      coefficients: Object.entries(fit).map(([name, value]) => ({ name, value })),
    })) as never,
  });

  it.each([
    [1, {}, fits[0]],
    ['lambda=1', {}, fits[1]],
    [2, { penaltyFactors: 'f.csv' }, fits[1]],
  ])('are in the table’s units, in column %j of a saved fit', async (column, options, fit) => {
    const keys = { design: { ...TABLE, ...options }, signal: { ...signal, column }, sigma: 0 };
    expectResponse(await preparedOf(keys, { 'b.csv': saved, 'f.csv': 'name,f\nbmi,3\n' }), fit);
  });

  it('leave an unpenalised column out of the signals', async () => {
    const design = { ...TABLE, unpenalized: ['sex'] };
    const keys = { design, signal: { ...signal, column: 2 }, snr: 1 };
    const { setting } = await preparedOf(keys, { 'b.csv': saved });
    expect(setting.signal.positions).toEqual(['bmi', 's5']);
  });

  it('count by their contents, not their place, and are watched', async () => {
    const keysOf = async (coefficients, text) => {
      const file = fileWith({ [coefficients]: text });
      const keys = { design: SIMULATED, signal: { coefficients } };
      const plan = await planOf(keys, file);
      const watched = await inThreadRunner.run('experiment.filesOf', {
        text: JSON.stringify(keys),
        file,
      });
      const inputs = [path.join(path.dirname(file), coefficients)];
      expect([plan.inputs, watched.inputs]).toEqual([inputs, inputs]);
      return [plan.key, dataKey(plan.preparedSettings[0])];
    };
    const first = await keysOf('a.csv', 'name,b\nV1,2\nV3,1\n');
    expect(await keysOf('other.csv', '2\n0\n1\n0\n0\n')).toEqual(first);
    const changed = await keysOf('a.csv', 'name,b\nV1,1\nV3,2\n');
    expect(changed.filter((key) => first.includes(key))).toEqual([]);
  });

  it('can replace drawn effects in a case, or be replaced by them', async () => {
    const drawn = { k: 1, effects: [{ value: 3 }], positions: 'first' };
    for (const [top, own, sizes] of [
      [drawn, signal, [1, 2]],
      [signal, drawn, [2, 1]],
    ]) {
      const cases = [{ label: 'a' }, { label: 'b', signal: own }];
      const file = fileWith({ 'b.csv': 'name,b\nV1,2\nV3,1\n' });
      const { experiment } = await planOf({ design: SIMULATED, signal: top, cases }, file);
      expect(experiment.settings.map(({ signal: { size } }) => size)).toEqual(
        (sizes as number[]).map((k) => ({ k })),
      );
    }
  });

  it.each([
    [{ design: SIMULATED, signal }, 'name,b\nV9,1\nV1,1\n', 'no variable called "V9"'],
    [{ design: SIMULATED, signal }, 'name,b\nV1,0\nV2,0\n', 'no signal in b.csv'],
    [{ design: SIMULATED, signal: { ...signal, k: 2 } }, '', '"k" or "coefficients", not both'],
    [{ design: SIMULATED, signal, sweep: { 'signal.k': [1] } }, '', 'not both'],
    [{ design: SIMULATED, signal: { ...signal, positions: 'first' } }, '', 'their own columns'],
    [{ design: TABLE, signal: { ...signal, column: 1 } }, saved, 'Give "sigma" in the units'],
    [{ design: TABLE, signal, snr: 1 }, saved, /lambda=2.*Pick one .* "column"/],
    [{ design: TABLE, signal: { ...signal, column: 3 }, snr: 1 }, saved, '"column": 3 is not'],
  ])('refuse %j', async (keys, text, message) => {
    await expect(preparedOf(keys, { 'b.csv': text })).rejects.toThrow(message);
  });
});

describe('coefficients from the user’s own fit', () => {
  const keys = { design: TABLE, signal: { fit: 'cv1se', positions: 'own' }, replicates: 3 };

  it('are R’s lm on the variables of λ_1se, whatever the seed', async () => {
    const prepared = await preparedOf({ ...keys, sigma: 0, seed: 9 });
    expectResponse(prepared, LM);
  });

  it('are least squares on their variables under penalty factors too', async () => {
    const design = {
      ...TABLE,
      exclude: ['age', 'sex', 's1', 's2', 's4', 's6'],
      penaltyFactors: 'f.csv',
    };
    const penalised = { design, signal: { fit: 'cvMin', positions: 'own' }, sigma: 0 };
    expectResponse(await preparedOf(penalised, { 'f.csv': 'name,f\nbmi,2\ns3,0.5\n' }), LM);
  });

  it('bring the noise level of the fit, and say what they are', async () => {
    const { findings, report } = await simulate(keys, fileWith());
    // From R, with the coefficients at λ_min: sqrt(RSS / (442 − 1 − 7)).
    expect(findings[0].setting.sigma).toBeCloseTo(54.21535613, 6);
    const { notices, settings } = await report();
    expect(notices.at(-1).message).toContain('4 variables of d.csv: bmi, bp, s3 and s5');
    expect(settings[0]).toContain('4 given coefficients');
  });

  it('are not left at the Lasso’s own columns unasked', async () => {
    const unplaced = preparedOf({ ...keys, signal: { fit: 'cv1se' } });
    await expect(unplaced).rejects.toThrow('needs "positions"');
    const moved = await preparedOf({ ...keys, signal: { fit: 'cv1se', positions: 'random' } });
    const supports = [0, 1, 2].map((at) => String(savedReplicate(moved, at).beta.map(Math.sign)));
    expect(new Set(supports).size).toBe(3);
  });

  it('give way to a case’s own effects, which have no columns to keep', async () => {
    const drawn = { k: 2, effects: [{ value: 3 }] };
    const { setting } = await preparedOf({ ...keys, cases: [{ label: 'a', signal: drawn }] });
    expect(setting.signal.positions).toBe('random');
    const signal = { ...drawn, positions: 'own' };
    await expect(preparedOf({ ...keys, signal })).rejects.toThrow('"own" goes with');
  });

  it('need a table with a response that has a signal', async () => {
    await expect(preparedOf({ ...keys, design: SIMULATED })).rejects.toThrow('a "file" design');
    const binary = { ...TABLE, response: 'sex' };
    await expect(preparedOf({ ...keys, design: binary })).rejects.toThrow('two values');
    const rows = Array.from({ length: 60 }, (_, i) => [i % 2, (i >> 1) % 2, (i >> 2) % 5]);
    const unrelated = { 'd.csv': ['a,b,y', ...rows].join('\n') };
    await expect(preparedOf(keys, unrelated)).rejects.toThrow('keeps no variable');
  });
});
