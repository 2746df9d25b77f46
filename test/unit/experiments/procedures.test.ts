import { expect, it } from 'vitest';
import { summaryOf } from '../../../src/experiments/results/summary';
import { PROCEDURE_NAMES } from '../../../src/model/discoveries/procedures';
import { headline } from '../../../src/reports/experiment/headline';
import { summaryTable } from '../../../src/reports/experiment/summaries';
import { preset, simulate } from './support';

const SETTING = {
  design: { n: 90, p: 30 },
  signal: { k: 12, effects: [{ value: 6 }], signs: 'random' },
  seed: 3,
};

it('gives Benjamini–Hochberg its FDR of q · nulls / p, with nearly independent tests', async () => {
  const design = { n: 400, p: 30 };
  const { runs } = await simulate({
    ...SETTING,
    design,
    methods: [{ name: 'bh', fdr: 0.3 }],
    replicates: 400,
  });
  const { mean, se } = summaryOf(runs[0], 'selectedFdp');
  expect(Math.abs(mean - (0.3 * 18) / 30)).toBeLessThan(3 * se);
});

it('puts every procedure in the table and the headline', async () => {
  const methods = PROCEDURE_NAMES.map((name) => ({ name, fdr: 0.3 }));
  const { findings, runs } = await simulate({ ...SETTING, methods, replicates: 8 });
  const { columns, rows } = summaryTable(findings);
  expect(rows.map((row) => row[columns.indexOf('FDP of the selection')])).not.toContain('–');
  runs
    .slice(0, 4)
    .forEach((run) => expect(summaryOf(run, 'selectedTpp').mean).toBeGreaterThan(0.7));
  expect(headline(findings)).toMatch(/^At a target FDR of 30%, the mean TPP runs from/);
});

it('gives a procedure the same draws whatever runs beside it', async () => {
  const recordsOf = async (methods) =>
    (await simulate({ ...SETTING, methods, replicates: 6 })).runs.at(-1).records;
  expect(await recordsOf(['stability', 'lasso', 'knockoffs'])).toEqual(
    await recordsOf(['knockoffs']),
  );
});

it('says where a procedure does not apply, and runs the others', async () => {
  const { runs } = await simulate({
    ...SETTING,
    design: { n: 20, p: 30 },
    methods: ['bh', 'lasso'],
    replicates: 2,
  });
  expect(runs[0].notices).toMatchObject([{ code: 'method-not-applicable', count: 2 }]);
  expect(summaryOf(runs[1], 'signalsBeforeFirstFalse').count).toBe(2);
});

it('finds more by coefficient than by order of entry in the preset', async () => {
  const { runs } = await simulate({ ...preset('knockoffs'), replicates: 6 });
  const [lasso, entry, coefficient] = runs.map((run) => run.fdpByTpp.mean[70]);
  expect(entry).toBeGreaterThan(lasso / 3);
  expect(coefficient).toBe(0);
  expect(summaryOf(runs[2], 'selectedTpp').mean).toBeGreaterThan(
    summaryOf(runs[1], 'selectedTpp').mean + 0.1,
  );
});

it("a sweep's headline names the procedure that it speaks of", async () => {
  const { findings } = await simulate({
    design: { n: 60, p: 10 },
    signal: { effects: [{ value: 4 }] },
    sigma: 1,
    replicates: 2,
    methods: ['lasso', 'bh'],
    sweep: { 'signal.k': [2, 4] },
  });
  expect(headline(findings)).toMatch(/FDP and TPP of Benjamini–Hochberg are .* for k = 2/);
});
