import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { listDraws } from '../../../src/experiments/external/listing';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { Random } from '../../../src/numerics/random';
import { example, scratchFolder } from '../../support/files';
import { planOf, savedReplicate, simulate, SMALL } from './support';

const MINE = { name: 'external', label: 'Mine', path: 'mine.csv' };

/** The signals are V1, V2 and V3, so that measures can be counted by eye. */
const TINY = {
  design: { n: 10, p: 6 },
  signal: { k: 3, effects: [{ value: 5 }], positions: 'first' },
  replicates: 2,
  methods: [MINE],
};

async function drawsOf(keys, file?) {
  const plan = await inThreadRunner.run('experiment.planData', {
    text: JSON.stringify(keys),
    file,
  });
  return listDraws(plan.preparedSettings, { setting: 'all', replicate: 'all' }).draws;
}

/** An experiment file beside these results, in which @1, @2, … stand for the ids of its draws. */
async function beside(results: string, keys: object = TINY) {
  const ids = (await drawsOf(keys)).map(({ id }) => id);
  const folder = scratchFolder({ 'mine.csv': results.replace(/@(\d+)/g, (_, at) => ids[at - 1]) });
  return path.join(folder, 'study.lasso.json');
}

const runWith = async (results: string, keys: object = TINY) =>
  simulate(keys, await beside(results, keys));

describe('an external method', () => {
  it('gives what the same method gives here, in every setting', async () => {
    const keys = { ...SMALL, methods: ['marginal', MINE], sweep: { 'signal.k': [2, 6] } };
    const rows = (await drawsOf(keys)).flatMap(({ id, prepared, replicate }) => {
      const { n, names, x, y } = savedReplicate(prepared, replicate - 1).data;
      const product = (j) => y.reduce((sum, value, i) => sum + value * x[j * n + i], 0);
      const norm = (j) => Math.hypot(...x.subarray(j * n, (j + 1) * n));
      return names.map((name, j) => `${id},${name},${Math.abs(product(j)) / norm(j) ** 2}`);
    });
    const order = Int32Array.from(rows.keys());
    new Random(1, 'folds', 0).shuffle(order, order.length);
    const shuffled = Array.from(order, (at) => rows[at]).join('\n');
    const { runs } = await runWith(`draw,variable,score\n${shuffled}`, keys);
    for (const [ours, theirs] of [runs.slice(0, 2), runs.slice(2)]) {
      expect(theirs.fdpByTpp).toEqual(ours.fdpByTpp);
      for (const measure of ['signalsBeforeFirstFalse', 'fdpAtFullPower', 'perfectRecovery']) {
        expect(theirs.records[measure]).toEqual(ours.records[measure]);
      }
    }
  });

  it('lets tied scores enter together, and never those left out', async () => {
    const { runs } = await runWith(
      'draw,variable,score\n@1,V1,Inf\n@1,V2,0\n@1,V5,0\n@1,V3,-4\n@2,V1,2\n@2,V2,1\n@2,V3,-Inf\n',
    );
    expect(runs[0].records).toMatchObject({
      signalsBeforeFirstFalse: [1, 2],
      fdpAtFullPower: [1 / 4, null],
      perfectRecovery: [0, 0],
    });
    expect(runs[0].fdpByTpp.mean).toEqual([0, 1 / 6, 1 / 4]);
  });

  it.each([
    [
      'R',
      '"","draw","variable","selected"\n"1","@1","V1",TRUE\n"2","@1","V4",TRUE\n"3","@1","V2",FALSE\n"4","@2",NA,NA\n',
    ],
    [
      'write.table',
      '"draw" "variable" "selected"\n"1" "@1" "V1" T\n"2" "@1" "V4" T\n"3" "@2" NA NA\n',
    ],
    ['pandas', ',draw,variable,selected\n0,@2,,\n0,@1,1.0,True\n1,@1,6.0,True\n'],
    [
      'a spreadsheet',
      '\uFEFFMy results\r\n\r\nSelected;Draw;Variable\r\n1;@1;V1\r\n1;@1;V4\r\n0;@2;V2\r\n',
    ],
    ['an empty last row', 'draw,variable,selected\n@1,V1,1\n@1,V4,1\n@2,,\n'],
  ])('reads selections, and a draw with none, as written by %s', async (_, results) => {
    const { runs, report } = await runWith(results);
    expect(runs[0].records).toMatchObject({ selectedFdp: [1 / 2, 0], selectedTpp: [1 / 3, 0] });
    expect(runs[0].records.signalsBeforeFirstFalse).toBeUndefined();
    const said = await report();
    expect(said.headline).toContain('25% and 16.7% for Mine');
    expect(JSON.stringify([said.headline, said.table, said.figures])).not.toMatch(/target|NaN/);
  });

  it('takes scores and selections together, and says what it assumed', async () => {
    const { runs, result } = await runWith(
      'draw;variable;score;selected\n@1;1;2,5;1\n@1;6;2,25;0\n@1;2;NA;1\n@2;;;\n',
    );
    expect(runs[0].records).toMatchObject({
      signalsBeforeFirstFalse: [1, 0],
      selectedTpp: [2 / 3, 0],
    });
    expect(result.notices.map(({ code }) => code)).toEqual(['missing-scores']);
  });

  it('finds a design file’s columns by their names, or by R’s for them', async () => {
    const table = readFileSync(example('diabetes.csv'), 'utf8').replace('bmi', 'body mass');
    const keys = {
      ...TINY,
      design: { kind: 'file', path: path.join(scratchFolder({ 'x.csv': table }), 'x.csv') },
      signal: { effects: [{ value: 5 }], positions: ['body mass', 's5'] },
    };
    const { runs } = await runWith(
      'draw,variable,selected\n@1,body.mass,1\n@1,age,1\n@2,9,1\n@2,10,0',
      keys,
    );
    expect(runs[0].records).toMatchObject({ selectedFdp: [0.5, 0], selectedTpp: [0.5, 0.5] });
  });

  it.each([
    ['@1,V1,1', /no results for 1 of 2 draws: d\w{12}-2 \(replicate 2\)/],
    ['@1,V1,1\n@2,V1,1\nd0123456789ab-1,V1,1', /line 4.*"d0123456789ab-1" belongs to other data/],
    ['1,V1,1\n2,V1,1', /line 2.*"1" is no draw's id/],
    ['@1,V7,1\n@2,V1,1', /line 2.*no variable called "V7". The columns are V1 to V6/],
    ['@1,0,1\n@2,1,1', /no variable 0. Columns are numbered from 1 to 6.*"numberedFrom": 0/],
    ['@1,V6,1\n@2,1,1\n@2,5,2', /line 3.*from 1, as R does, or from 0/],
    ['@1,V2,1\n@2,V2,1\n@1,2,3', /line 4.*"2" is given twice for the draw d\w+-1, first on line 2/],
    ['@1,V1,1\n@2,,1', /line 3.*names no variable/],
    ['@1,V1,1\n@2,V1,high\n@2,V2,3', /line 3.*"high"/],
  ])('refuses the scores %j', async (rows, message) => {
    await expect(runWith(`draw,variable,score\n${rows}\n`)).rejects.toThrow(message);
  });

  it.each([
    ['draw,variable,selected\n@1,V1,2\n@2,V1,1', /"2" is neither TRUE nor FALSE/],
    ['draw,variable,selected\n@1,V1,NA\n@2,V1,1', /line 2.*Put TRUE or FALSE/],
    ['draw,variable,p\n@1,V1,2\n@2,V1,1', /They are "draw", "variable" and "p"/],
    ['draw,variable,score,score\n@1,V1,2,1\n@2,V1,1,1', /two columns are called "score"/],
  ])('refuses the file %j', async (results, message) => {
    await expect(runWith(results)).rejects.toThrow(message);
  });

  it('counts columns as it is told to', async () => {
    const results = 'draw,variable,selected\n@1,2,1\n@2,3,1\n';
    const from = (numberedFrom) => ({ ...TINY, methods: [{ ...MINE, numberedFrom }] });
    const file = await beside(results);
    expect((await simulate(from(1), file)).runs[0].records.selectedFdp).toEqual([0, 0]);
    expect((await simulate(from(0), file)).runs[0].records.selectedFdp).toEqual([0, 1]);
    await expect(runWith(`${results}@2,6,1\n`, from(0))).rejects.toThrow('numbered from 0 to 5');
  });

  it('refuses a file that breaks off in its last draw, where the others show that', async () => {
    const run = (column, replicates, usual, end = '') => {
      const rows = Array.from({ length: replicates * usual - 1 }, (_, at) => {
        return `@${Math.floor(at / usual) + 1},V${(at % usual) + 1},1\n`;
      });
      return runWith(`draw,variable,${column}\n${rows.join('')}${end}`, { ...TINY, replicates });
    };
    await expect(run('selected', 3, 6)).rejects.toThrow(/line 18.*cut off.*-3 has 5 rows.* 6\./);
    await expect(run('score', 10, 3)).rejects.toThrow('cut off');
    expect((await run('score', 10, 3, '@10,,\n')).runs[0].replicates).toBe(10);
    expect((await run('selected', 10, 3)).runs[0].records.selectedTpp.at(-1)).toBe(2 / 3);
  });

  it('serves fewer replicates, and fewer settings only when told to', async () => {
    const keys = { ...TINY, sweep: { sigma: [1, 2] } };
    const file = await beside('draw,variable,score\n@1,V1,1\n@2,V1,1\n@3,V4,1\n@4,V1,1\n', keys);
    const { runs } = await simulate({ ...keys, replicates: 1 }, file);
    expect(runs.map(({ records }) => records.signalsBeforeFirstFalse)).toEqual([[1], [0]]);

    await expect(planOf(TINY, file)).rejects.toThrow('"skipOtherDraws": true');
    const skipping = { ...TINY, methods: [{ ...MINE, skipOtherDraws: true }] };
    expect((await simulate(skipping, file)).runs[0].replicates).toBe(2);
    await expect(planOf({ ...skipping, seed: 2 }, file)).rejects.toThrow('no results for 2 of 2');
  });

  it('is in the result’s key by its contents, and reaches workers without a copy', async () => {
    const results = 'draw,variable,score\n@1,V1,1\n@2,V1,1\n';
    const [file, elsewhere] = [await beside(results), await beside(results)];
    const plan = await planOf(TINY, file);
    expect((await planOf(TINY, elsewhere)).key).toBe(plan.key);

    const [input] = plan.inputs;
    expect(plan.preparedSettings[0].external?.[input]?.scores?.buffer).toBeInstanceOf(
      SharedArrayBuffer,
    );
    writeFileSync(input, readFileSync(input, 'utf8').replace('V1,1', 'V4,1.5'));
    expect((await planOf(TINY, file)).key).not.toBe(plan.key);
  });

  it('needs a path', async () => {
    await expect(planOf({ ...TINY, methods: ['external'] })).rejects.toThrow('needs a "path"');
  });
});

describe('the list of draws', () => {
  it('has each data set once, and each X once', async () => {
    const sweep = { 'methods.0.gamma': [2, 3], 'signal.k': [1, 2], 'design.n': [10, 11] };
    const draws = await drawsOf({ ...TINY, methods: ['mcp'], sweep });
    expect(new Set(draws.map(({ id }) => id)).size).toBe(8);
    expect(draws).toHaveLength(8);
    expect(draws.filter(({ writesX }) => writesX)).toHaveLength(4);
    const matrixOf = ({ prepared, replicate }) =>
      savedReplicate(prepared, replicate - 1).data.x.join();
    for (const one of draws) {
      for (const other of draws) {
        expect(matrixOf(one) === matrixOf(other)).toBe(one.paths.x === other.paths.x);
      }
    }
  });
});
