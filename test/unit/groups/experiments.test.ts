import { describe, expect, it } from 'vitest';
import { listDraws } from '../../../src/experiments/external/listing';
import { drawSignal } from '../../../src/experiments/sampling/signal';
import { expectedSignalVariance } from '../../../src/experiments/sampling/signal-variance';
import { UNMONITORED } from '../../../src/model/core/monitor';
import { plainText } from '../../../src/model/figure/label';
import { drawFiles, drawsCsv, replicateFiles } from '../../../src/reports/experiment/draws';
import { fixture } from '../../support/files';
import { planOf, savedReplicate, simulate } from '../experiments/support';
import { fit, inner, meanOf, PLAIN, predictions } from '../methods/support';
import { draw } from '../solvers/designs';

const effects = [{ value: 2.5 }];
const GROUPED = {
  design: { n: 40, p: 48 },
  signal: { k: 3, groupSize: 4, effects },
  replicates: 6,
};
const TRIAL = { kind: 'file', path: fixture('groups/trial.csv') };
const groupsIn = (columns) => new Set([...columns].map((j) => j >> 2));

describe('signals in groups', () => {
  it.each(['lasso', 'group-lasso', 'slope', 'marginal', 'mcp'])(
    'count the discoveries of %s by group, as its whole path on the same data does',
    async (method) => {
      const { plan, runs } = await simulate({ ...GROUPED, methods: [method] });
      const expected = draw(6, (replicate) => {
        const { data, beta } = savedReplicate(plan.preparedSettings[0], replicate);
        const signals = [...beta.keys()].filter((j) => beta[j] !== 0);
        const truth = groupsIn(signals);
        expect([signals.length, truth.size]).toEqual([12, 3]);
        const groups = { groupOf: Int32Array.from(beta, (_, j) => j >> 2), factors: [] };
        const reach = { columns: Int32Array.from(beta.keys()) };
        const support = new Set();
        const counts = fit(method, data, { ...PLAIN, groups }, { reach }).steps.map((step) => {
          step.entered.forEach((j) => support.add(j));
          step.left.forEach((j) => support.delete(j));
          const selected = [...groupsIn(support)];
          return { size: selected.length, found: selected.filter((g) => truth.has(g)).length };
        });
        const full = counts.find(({ found }) => found === 3);
        return [
          (full.size - 3) / full.size,
          Number(counts.some(({ found, size }) => found === 3 && size === 3)),
        ];
      });
      const { fdpAtFullPower, perfectRecovery, signals } = runs[0].records;
      expect(fdpAtFullPower.map((fdp, at) => [fdp, perfectRecovery[at]])).toEqual(expected);
      expect(new Set(signals)).toEqual(new Set([3]));
    },
  );

  it('count a fit at a stated λ by group too', async () => {
    const tables = [{ measures: ['sizeAtLambda:1.5', 'cvMinSize'] }];
    const keys = { ...GROUPED, methods: ['lasso', 'group-lasso'], replicates: 1, folds: 3, tables };
    const { plan, runs } = await simulate(keys);
    const { data } = savedReplicate(plan.preparedSettings[0], 0);
    const groups = { groupOf: new Int32Array(48).map((_, j) => j >> 2), factors: [] };
    keys.methods.forEach((method, at) => {
      const { fits } = fit(method, data, { ...PLAIN, groups }, { lambdas: [1.5 / 40] });
      expect(runs[at].records['sizeAtLambda:1.5']).toEqual([
        groupsIn(fits[0].coefficients.columns).size,
      ]);
      expect(runs[at].records.cvMinSize[0]).toBeLessThanOrEqual(12);
    });
  });

  it('of one column are the signals of before, for the same seed', async () => {
    const signal = { epsilon: 0.1, effects, signs: 'random' };
    const [before, after] = await Promise.all(
      [signal, { ...signal, groupSize: 1 }].map((each) => simulate({ ...GROUPED, signal: each })),
    );
    expect(after.runs[0].records).toEqual(before.runs[0].records);
  });

  it.each([
    [
      { kind: 'ar1', n: 20, p: 12, rho: 0.8 },
      { k: 2, groupSize: 3 },
    ],
    [
      { kind: 'block', n: 20, p: 12, rho: 0.7, blockSize: 4 },
      { epsilon: 0.4, groupSize: 3, positions: 'first' },
    ],
    [{ ...TRIAL, groups: fixture('groups/groups.csv') }, { k: 2 }],
  ])('have the variance that a signal-to-noise ratio rests on: %o', async (design, signal) => {
    const [prepared] = (await planOf({ design, signal: { ...signal, effects }, replicates: 1500 }))
      .preparedSettings;
    const variances = draw(1500, (replicate) => {
      const { data } = savedReplicate(prepared, replicate);
      const mean = predictions(data, {
        intercept: 0,
        coefficients: drawSignal(prepared, replicate),
      });
      return inner(mean, mean) / data.n;
    });
    expect(meanOf(variances) / expectedSignalVariance(prepared)).toBeCloseTo(1, 1);
  });

  it('are a table’s factors and groups, which may be named', async () => {
    const design = { ...TRIAL, groups: fixture('groups/groups.csv') };
    const { plan, runs } = await simulate({
      design,
      signal: { positions: ['site', 'diastolic'], effects: [{ value: 30 }] },
      methods: ['group-lasso'],
      replicates: 2,
    });
    const { data, beta } = savedReplicate(plan.preparedSettings[0], 0);
    const signals = data.names.filter((_, j) => beta[j] !== 0);
    expect(signals).toEqual(['sitenorth', 'sitesouth', 'sitewest', 'systolic', 'diastolic']);
    expect(runs[0].records).toMatchObject({ signals: [2, 2], perfectRecovery: [1, 1] });
  });

  it.each([
    [{ signal: { k: 1, groupSize: 5, effects } }, /48 columns do not divide into groups of 5/],
    [{ signal: { k: 13, groupSize: 4, effects } }, /"k" counts groups here, .* only 12/],
    [{ signal: { k: 1, grouped: true, effects } }, /needs a "file" design/],
    [{ sigma: 0, plots: [{ kind: 'phase-transition' }] }, /about single columns/],
    [{ plots: [{ kind: 'shrinkage-noise' }] }, /about single columns/],
    [{ tables: [{ measures: ['nullsPastLambda:0.5'] }] }, /about single columns/],
  ])('are refused where they do not fit: %j', async (keys, message) => {
    await expect(planOf({ ...GROUPED, ...keys })).rejects.toThrow(message);
  });

  it('go out with the data, for a method that runs elsewhere', async () => {
    const signal = { k: 2, grouped: true, effects };
    const { preparedSettings } = await planOf({ design: TRIAL, signal, replicates: 2 });
    const { draws } = listDraws(preparedSettings, { setting: 'all', replicate: 'all' });
    const [header, ...rows] = drawsCsv(draws)
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    const written = draws
      .flatMap((each) => drawFiles(each, UNMONITORED))
      .filter(({ path }) => path.startsWith('groups/'));
    expect(written).toHaveLength(1);
    expect(rows.map((row) => row[header.indexOf('groups')])).toEqual(
      draw(2, () => written[0].path),
    );
    const text = new TextDecoder().decode(written[0].content);
    expect(text).toMatch(/^name,group\nsitenorth,1\nsitesouth,1\nsitewest,1\nage,2\narmlow,3\n/);
    expect(replicateFiles(preparedSettings[0], 1, UNMONITORED).groups).toBe(text);
  });

  it('are asked for when the group Lasso has none', async () => {
    const { notices } = await planOf({
      design: TRIAL,
      signal: { k: 2, effects },
      methods: ['group-lasso'],
    });
    expect(notices.at(-1).message).toContain('"grouped": true');
  });
});

it.each([
  [1, true],
  [4, false],
])(
  'with groups of %i, the Lasso’s theory is drawn: %s, and otherwise the labels say why',
  async (groupSize, isDrawn) => {
    const { report } = await simulate({
      ...GROUPED,
      signal: { ...GROUPED.signal, groupSize },
      plots: [{ kind: 'mean-fdp' }],
    });
    const { headline, figures } = await report();
    const [{ series, x, y }] = figures[0].panels;
    expect(series.some(({ name }) => name.startsWith('q'))).toBe(isDrawn);
    for (const words of [
      headline,
      plainText(x.label),
      plainText(y.label),
      plainText(figures[0].caption),
    ]) {
      expect(words.includes('by group'), words).toBe(!isDrawn);
    }
  },
);
