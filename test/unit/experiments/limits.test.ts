/** No floor, cap or failure may shape a number unseen. */
import { describe, expect, it } from 'vitest';
import { meanOf, summaryOf } from '../../../src/experiments/results/summary';
import { startMethod } from '../../../src/experiments/methods/start';
import { replicatesCsv } from '../../../src/reports/experiment/csv';
import { runSummary } from '../../../src/reports/experiment/summaries';
import { withDesign } from '../methods/support';
import { savedReplicate, simulate, SMALL } from './support';

const STRONG_AND_WEAK = [{ value: 100 }, { value: 1 }];
const FLOORED = {
  design: { n: 100, p: 200 },
  signal: { k: 5, effects: STRONG_AND_WEAK },
  sigma: 0.1,
};

const seriesOf = (report, figure = 0) => report.figures[figure].panels[0].series;

describe('a range of λ', () => {
  it('goes on down to the least cross-validated error', async () => {
    const { runs } = await simulate({
      design: { n: 100, p: 200 },
      signal: { k: 10, effects: [{ value: 50 }] },
      sigma: 0.1,
      replicates: 20,
      plots: [{ kind: 'cross-validation' }],
    });
    // scikit-learn's lars_path, cross-validated to its end on these data, folds and grid.
    expect(summaryOf(runs[0], 'cvMinFdp').mean).toBeCloseTo(0.7363437, 6);
  });

  it('goes on until a method on a grid has found the weak signals', async () => {
    const { findings } = await simulate({ ...FLOORED, methods: ['mcp', 'scad'], replicates: 30 });
    for (const json of findings.map(runSummary)) {
      expect(json).toMatchObject({ cutShort: [], perfectRecovery: { mean: 1, count: 30 } });
    }
  });

  it('gives a method on a grid the mean of all its replicates', async () => {
    const { runs } = await simulate({
      design: { n: 200, p: 400 },
      signal: { k: 10, effects: STRONG_AND_WEAK },
      sigma: 0.2,
      replicates: 60,
      methods: ['mcp', { name: 'mcp', minRatio: 1e-4 }],
    });
    const [usual, deep] = runs.map((run) => meanOf(run, 'signalsBeforeFirstFalse'));
    expect(deep).toBeCloseTo(9.3, 1);
    // The two grids have different points.
    expect(Math.abs(usual - deep)).toBeLessThan(0.15);
  });

  it('ends at a floor that the user set, and the result says so', async () => {
    const methods = [{ name: 'mcp', minRatio: 0.02 }];
    const { findings, report } = await simulate({ ...FLOORED, methods, replicates: 30 });
    const { cutShort, perfectRecovery, fdpAtFullPower } = runSummary(findings[0]);
    const [{ reason, replicates }] = cutShort;
    expect(reason).toBe('min-lambda');
    expect(perfectRecovery.bound).toEqual({
      cutShort: replicates,
      atLeast: (30 - replicates) / 30,
      atMost: 1,
    });
    expect(fdpAtFullPower.mean).toBeNull();
    const { headline, notices } = await report();
    expect(headline).toMatch(/finds at least .* is cut short/);
    expect(notices.find(({ code }) => code === 'cut-short').message).toContain('"minRatio"');
  });

  it.each(['mcp', 'scad'])('gives up on recovery by %s only where none follows', async (name) => {
    const { plan, runs } = await simulate({
      design: { kind: 'ar1', rho: 0.6, n: 30, p: 24 },
      signal: { k: 6, effects: [{ value: 400 }, { value: 6 }], signs: 'random' },
      methods: [name],
      replicates: 80,
    });
    const [prepared] = plan.preparedSettings;
    const onWholePath = Array.from({ length: 80 }, (_, replicate) => {
      const { data, beta } = savedReplicate(prepared, replicate);
      return withDesign(data, (design, arena) => {
        const options = { arena, isAnswered: () => false };
        const { steps } = startMethod(prepared.setting.methods[0], design, options);
        const isTrue = ({ support }) => support.length === 6 && support.every((j) => beta[j] !== 0);
        return Number(Array.from(steps, isTrue).includes(true));
      });
    });
    expect(new Set(onWholePath).size).toBe(2);
    expect(runs[0].records.perfectRecovery).toEqual(onWholePath);
  });

  it.each([
    ['lasso', { kind: 'equicorrelated', rho: 0.999 }, 1],
    ['mcp', { kind: 'equicorrelated', rho: 0.999 }, 1],
    ['adaptive-lasso', {}, 5000],
  ])('holds the whole mean curve of the %s', async (name, design, value) => {
    const { report } = await simulate({
      design: { n: 60, p: 10, ...design },
      signal: { k: 4, effects: [{ value }] },
      methods: [name],
      replicates: 10,
      plots: [{ kind: 'mean-by-lambda', theory: false }],
    });
    const [{ x }] = seriesOf(await report());
    expect([x[0], x.at(-1)]).toEqual([0, 1]);
  });
});

describe('replicates that do not get there', () => {
  const CAPPED = {
    design: { n: 100, p: 100 },
    signal: { k: 15, effects: [{ value: 50 }] },
    replicates: 50,
    methods: ['lasso', { name: 'l0', maxSize: 12 }],
  };

  it('give a bound wherever the number is shown', async () => {
    const plots = [{ kind: 'first-false-rank' }, { kind: 'first-false' }, { kind: 'paths' }];
    const { plan, result, findings, report } = await simulate({ ...CAPPED, plots });
    const json = runSummary(findings[1]);
    expect(json.signalsBeforeFirstFalse).toMatchObject({ count: 50, bound: { cutShort: 44 } });
    expect(json.signalsBeforeFirstFalse.mean).toBeCloseTo(11.4, 1);
    expect(json.fdpAtFullPower).toBeNull();

    const shown = await report();
    expect(shown.headline).toMatch(/is 9.4 for Lasso, and is at least 11.4 for Best subset/);
    expect(shown.table.rows[1]).toContain('11.4 to 14.1 (44 cut short)');
    expect(seriesOf(shown).filter(({ marker }) => marker === 'cap')).toHaveLength(1);
    expect(JSON.stringify(seriesOf(shown, 1)[1].legend)).toContain('6 of 50');

    const csv = replicatesCsv({ experiment: plan.experiment, result });
    expect(csv).toContain('cutShort,signalsBeforeFirstFalseAtLeast,signalsBeforeFirstFalseAtMost');
    expect(csv.match(/,max-size,12,15,/g)).toHaveLength(44);
  });

  it.each([
    ['max-size', { maxSize: 9 }],
    ['budget', { budget: 0.0002 }],
  ])('bound a criterion whose search was ended by %s', async (reason, limit) => {
    const { runs, findings, report } = await simulate({
      design: { n: 100, p: 50 },
      signal: { k: 2, effects: [{ value: 50 }] },
      methods: ['l0', { name: 'l0', ...limit }],
      replicates: 12,
    });
    for (const measure of ['aicFdp', 'aicTpp']) {
      const { bound, conditional } = summaryOf(runs[1], measure);
      expect(conditional).toBeUndefined();
      expect(bound.cutShort).toBeLessThan(12);
      expect(bound.atLeast).toBeLessThanOrEqual(meanOf(runs[0], measure));
      expect(bound.atMost).toBeGreaterThanOrEqual(meanOf(runs[0], measure));
    }
    expect(meanOf(runs[1], 'ricFdp')).toBe(meanOf(runs[0], 'ricFdp'));
    expect(runSummary(findings[1])).toMatchObject({
      cutShort: [{ reason }],
      aicFdp: { mean: null },
    });
    expect((await report()).table.rows[1].join()).toMatch(/% to .*% \(\d+ cut short\)/);
  });

  it('count with all that they found, if their path ends without a false discovery', async () => {
    const { runs } = await simulate({
      design: { n: 400, p: 10 },
      signal: { k: 4, effects: [{ value: 100 }, { value: 0.01 }], positions: 'first' },
      methods: [{ name: 'thresholded-lasso', lambda: 50 }],
      replicates: 40,
    });
    const { count, min, max, bound } = summaryOf(runs[0], 'signalsBeforeFirstFalse');
    expect([count, min, max, bound]).toEqual([40, 0, 4, undefined]);
  });

  it('keep the mean of the others out of the headline and off the mean curve', async () => {
    const keys = { ...SMALL, design: { n: 24, p: 60 }, replicates: 40 };
    const { runs, report } = await simulate(keys);
    const { count, conditional } = summaryOf(runs[0], 'fdpAtFullPower');
    expect(conditional).toEqual({ outOf: 40 });

    const shown = await report();
    expect(shown.headline).toContain(`finds them all in only ${count}.`);
    const mean = seriesOf(shown).find(({ name }) => name === 'Lasso');
    expect(mean.x).toHaveLength(runs[0].fdpByTpp.count.filter((reached) => reached === 40).length);
    expect(seriesOf(shown).map(({ name }) => name)).toContain(
      'Lasso, only the replicates that get there',
    );
  });

  it('do not include draws without a signal', async () => {
    const { runs, report } = await simulate({
      design: { n: 60, p: 10 },
      signal: { epsilon: 0.05, effects: [{ value: 50 }] },
      replicates: 40,
      plots: ['mean-fdp', 'mean-by-lambda', 'first-false', 'cross-validation'].map((kind) => ({
        kind,
        theory: false,
      })),
    });
    const withSignals = runs[0].records.signals.filter((k) => k > 0).length;
    expect(withSignals).toBeLessThan(20);
    expect(summaryOf(runs[0], 'cvMinTpp')).toEqual({
      mean: 1,
      se: 0,
      min: 1,
      max: 1,
      count: withSignals,
    });

    const shown = await report();
    expect(shown.headline).toContain('has an FDP of 0% on finding them all.');
    expect(shown.notices).toEqual([]);
    expect(seriesOf(shown, 0).at(-1).x.at(-1)).toBe(1);
    expect(seriesOf(shown, 1).at(-1).x.at(-1)).toBe(1);
    expect(seriesOf(shown, 2)[0].y).toEqual([withSignals]);
  });
});

it('says when cross-validation ends at the limit of precision', async () => {
  const { runs } = await simulate({
    design: { n: 40, p: 8 },
    signal: { k: 6, effects: [{ value: 1e12 }, { value: 5 }] },
    replicates: 3,
    plots: [{ kind: 'cross-validation' }],
  });
  expect(runs[0].notices.map(({ code }) => code)).toContain('validation-cut-short');
});
