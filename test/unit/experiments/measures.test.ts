import { describe, expect, it } from 'vitest';
import { PathCounts } from '../../../src/experiments/run/path-counts';
import { summaryOf } from '../../../src/experiments/results/summary';
import { averagingLambdas } from '../../../src/experiments/run/prepared-setting';
import { walkPath } from '../../../src/experiments/run/walk';
import { formatSummary } from '../../../src/reports/experiment/wording';
import { UNMONITORED } from '../../../src/model/core/monitor';
import { Random } from '../../../src/numerics/random';
import { assignFolds, crossValidate } from '../../../src/solvers/cross-validation';
import { fitAt } from '../../../src/model/path/fit-at';
import { fitPath } from '../../../src/solvers/data-path';
import { startMethod } from '../../../src/experiments/methods/start';
import { withDesign } from '../methods/support';
import { dataOf } from '../solvers/designs';
import { savedReplicate, simulate, SMALL } from './support';

const PLAIN = { intercept: false, standardize: false };

function discoveries(signals, supports) {
  const found = new PathCounts(10, { columns: Int32Array.from(signals) });
  supports.forEach((support, at) => found.add(10 - at, Int32Array.from(support)));
  return found;
}

/** A saved replicate, solved as a user's data would be. */
function solveSaved(prepared, replicate) {
  const { data, beta } = savedReplicate(prepared, replicate);
  const k = beta.filter((value) => value !== 0).length;
  const count = ({ columns }) => {
    const found = columns.filter((j) => beta[j] !== 0).length;
    return { found, tpp: found / k, fdp: (columns.length - found) / (columns.length || 1) };
  };
  return { data, path: fitPath(data, PLAIN), count };
}

describe('discoveries on a path that is not monotone', () => {
  const found = discoveries(
    [0, 1, 2],
    [[0], [0, 1], [0], [0, 5], [0, 5, 1], [0, 5, 1, 2], [0, 1, 2]],
  );

  it('counts the signals active just before the first null, not the most so far', () => {
    expect(found.signalsBeforeFirstFalse()).toBe(1);
  });

  it('takes the FDP of the first interval to reach each TPP', () => {
    expect(found.fdpByTpp(3)).toEqual([0, 0, 0.25]);
  });

  it('reads a λ at a knot as the interval above it', () => {
    expect(found.byLambda([11, 10, 9.5, 7, 6.5, 1], 2).tpp).toEqual([0, 0, 1 / 3, 1 / 3, 1 / 3]);
  });

  it('does not credit a signal that ties with the first null', () => {
    expect(discoveries([0, 1], [[0], [0, 1, 5]]).signalsBeforeFirstFalse()).toBe(1);
  });
});

describe('the measures of paths that stop early', () => {
  it.each([
    { design: { n: 40, p: 30 }, signal: { k: 8, effects: [{ value: 12 }] } },
    {
      design: { n: 20, p: 12, kind: 'ar1', rho: 0.7 },
      signal: { k: 8, effects: [{ value: 9 }, { value: 1 }], signs: 'random' },
    },
    {
      design: { n: 15, p: 30, kind: 'genotype' },
      signal: { k: 4, effects: [{ value: 1 }] },
      sigma: 0,
    },
    {
      design: { n: 8, p: 12, kind: 'rademacher' },
      signal: { k: 2, effects: [{ value: 1 }] },
      sigma: 0,
    },
  ])('are those of the whole path (%#)', async (keys) => {
    const { plan, runs } = await simulate({ ...keys, replicates: 250 });
    const expected = Array.from({ length: 250 }, (_, replicate) => {
      const { path, count } = solveSaved(plan.preparedSettings[0], replicate);
      const steps = path.points.slice(0, -1).map(({ coefficients }) => count(coefficients));
      const stop = steps.findIndex(({ tpp, fdp }) => fdp > 0 || tpp === 1);
      return [
        stop < 0
          ? (steps.at(-1)?.found ?? 0)
          : (steps[steps[stop].fdp > 0 ? stop - 1 : stop]?.found ?? 0),
        steps.find(({ tpp }) => tpp === 1)?.fdp ?? null,
        Number(steps.some(({ tpp, fdp }) => tpp === 1 && fdp === 0)),
      ];
    });
    const { signalsBeforeFirstFalse, fdpAtFullPower, perfectRecovery } = runs[0].records;
    expect(
      signalsBeforeFirstFalse.map((v, at) => [v, fdpAtFullPower[at], perfectRecovery[at]]),
    ).toEqual(expected);
  });

  it('find perfect recovery with other signs than those of least squares', () => {
    // Columns 0, 3 and 4 are first active together with their final signs. Then 0 leaves, comes
    // back with the other sign, and only then are they alone.
    const columns = [
      [-2, -67, 4, 0, 4],
      [-4, -6, -3, 2, 3],
      [29, -3, -3, 3, -1],
      [3, -1, 1, -1, -1],
      [-75, 84, 28, 5, -47],
    ];
    const { measures } = withDesign(dataOf(columns, [-2, -4, 8, 15, 20]), (design, arena) => {
      const method = { name: 'lasso' };
      const beta = { columns: Int32Array.of(0, 3, 4) };
      const requirements = { fullPower: true, tppPoints: 3, path: 'none', lambdas: [] };
      const walk = { arena, monitor: UNMONITORED, design, beta, method, ...requirements };
      return walkPath(walk, startMethod(method, design, { arena }));
    });
    expect(measures).toMatchObject({ fdpAtFullPower: 0.4, perfectRecovery: 1 });
  });

  it('find with the Gram sampler the perfect recovery that comes after full power', async () => {
    const { runs } = await simulate({
      design: { n: 40, p: 30, sampling: 'gram' },
      signal: { k: 8, effects: [{ value: 12 }] },
      replicates: 100,
      sweep: { seed: [1, 2, 3] },
      plots: [{ kind: 'paths', count: 100, until: 'end' }],
    });
    let late = 0;
    for (const { paths, records } of runs) {
      const exact = paths.map(({ tpp, fdp }) =>
        Number(tpp.some((u, at) => u === 1 && fdp[at] === 0)),
      );
      expect(records.perfectRecovery).toEqual(exact);
      late += exact.filter((is, at) => is && records.fdpAtFullPower[at] > 0).length;
    }
    expect(late).toBeGreaterThan(0);
  });

  it('average by λ, and place cross-validation, as fits at those λ do', async () => {
    const plots = [{ kind: 'mean-by-lambda' }, { kind: 'cross-validation' }];
    const { plan, runs } = await simulate({ ...SMALL, replicates: 4, folds: 5, plots });
    const [prepared] = plan.preparedSettings;
    const solved = [0, 1, 2, 3].map((replicate) => solveSaved(prepared, replicate));
    const at = ({ path, count }, lambda) => count(fitAt(path, lambda).coefficients);

    const { lambdas } = averagingLambdas(prepared, prepared.setting, { name: 'lasso' });
    expect(runs[0].fdpByLambda.count).toEqual(lambdas.map(() => 4));
    expect(runs[0].tppByLambda.mean[0]).toBe(0);
    lambdas.forEach((lambda, index) => {
      const mean = solved.reduce((sum, one) => sum + at(one, lambda / prepared.n).fdp / 4, 0);
      expect(runs[0].fdpByLambda.mean[index]).toBeCloseTo(mean, 12);
    });
    solved.forEach((one, replicate) => {
      const folds = assignFolds(prepared.n, 5, new Random(1, 'folds', replicate));
      const { lambdaMin, lambda1se } = crossValidate(one.data, PLAIN, { folds });
      expect(runs[0].records.cvMinFdp[replicate]).toBe(at(one, lambdaMin).fdp);
      expect(runs[0].records.cv1seTpp[replicate]).toBe(at(one, lambda1se).tpp);
    });
  });

  it('count and report the replicates that never reach full power', async () => {
    const { runs, report } = await simulate({ ...SMALL, design: { n: 14, p: 60 }, replicates: 40 });
    const { count } = summaryOf(runs[0], 'fdpAtFullPower');
    expect(count).toBeLessThan(40);
    expect(runs[0].fdpByTpp.count.at(-1)).toBe(count);
    expect((await report()).notices[0].message).toContain(`${40 - count} of 40 replicates`);
  });
});

it.each([
  [{ mean: 0.1534, se: 0.0031 }, 'share', '15.3 ± 0.3%'],
  [{ mean: 0.0202, se: 0.0007 }, 'share', '2.02 ± 0.07%'],
  [{ mean: 1.1412, se: 0.002 }, 'count', '1.141 ± 0.002'],
  [{ mean: 0.8, se: 5e-17 }, 'share', '80.0 ± 0.0%'],
  [{ mean: 69, se: null }, 'count', '69'],
])('shows %j to the digit of its standard error', (summary, unit, text) => {
  expect(formatSummary(summary, unit)).toBe(text);
});

it('summarises by mean, standard error and range, and says how many did not get there', () => {
  const summary = summaryOf(
    { records: { basisPursuit: [1, null, 2, 6] }, cuts: [] },
    'basisPursuit',
  );
  expect(summary).toEqual({
    mean: 3,
    se: Math.sqrt(7 / 3),
    min: 1,
    max: 6,
    count: 3,
    conditional: { outOf: 4 },
  });
});

it('measures a setting without signals, and ranks cases by k where nothing is swept', async () => {
  const cases = [0, 3].map((k) => ({ label: `k${k}`, signal: { k } }));
  const { runs, report } = await simulate({
    ...SMALL,
    cases,
    plots: [{ kind: 'first-false-rank' }, { kind: 'paths' }],
  });
  const means = ['signalsBeforeFirstFalse', 'fdpAtFullPower', 'perfectRecovery'].map(
    (measure) => summaryOf(runs[0], measure)?.mean,
  );
  expect(means).toEqual([0, undefined, 1]);
  const { figures, notices } = await report();
  const ranks = figures[0].panels[0].series.filter(({ kind }) => kind === 'points');
  expect(ranks.map(({ x }) => x)).toEqual([[0], [3]]);
  expect(notices).toEqual([]);
});

it('gives the logistic Lasso its own binary response, and leaves the others theirs', async () => {
  const keys = { ...SMALL, replicates: 3 };
  const both = await simulate({ ...keys, methods: ['lasso', 'logistic-lasso'] });
  const binary = await simulate({ ...keys, methods: ['logistic-lasso'], response: 'binary' });
  expect(both.runs[0].records).toEqual((await simulate(keys)).runs[0].records);
  expect(both.runs[1].records).toEqual(binary.runs[0].records);
  expect((await both.report()).notices.map(({ code }) => code)).toContain('own-binary-response');
});
