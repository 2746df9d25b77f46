import { describe, expect, test } from 'vitest';
import { prepareCandidates } from '../../../src/discoveries/candidates';
import { knockoffSampler } from '../../../src/discoveries/knockoffs/gaussian';
import { entryStatistics } from '../../../src/discoveries/knockoffs/statistics';
import { firstToEnter } from '../../../src/discoveries/procedures/stability';
import { rankAt, stabilityBound, supportAt } from '../../../src/model/discoveries/filters';
import { knockoffLevels } from '../../../src/model/discoveries/multiple-testing';
import { withArena } from '../../../src/numerics/arena';
import { studentTail } from '../../../src/numerics/student';
import { indices } from '../../../src/numerics/symmetric';
import { prepareProblem } from '../../../src/solvers/problem';
import { dataOf } from '../solvers/designs';
import {
  diabetes,
  evidenceFor,
  largestGap,
  largestRatioGap,
  quiet,
  reference,
  USUAL,
} from './support';

describe("R's lm and p.adjust, on the diabetes data", () => {
  const expected = reference.diabetes;

  test.each(['bh', 'by'])(
    '%s has their t statistics, p-values and adjusted values',
    async (name) => {
      const evidence = evidenceFor({ name }, await diabetes());
      const { statistics, leastFdr } = rankAt(evidence, 0.1);
      expect(largestRatioGap(statistics, expected.t)).toBeLessThan(1e-9);
      expect(largestRatioGap(evidence.draws[0].pValues, expected.p)).toBeLessThan(1e-8);
      expect(largestRatioGap(leastFdr, expected[name])).toBeLessThan(1e-8);
      expect([...supportAt(evidence, 0.1)]).toEqual([1, 2, 3, 8]);
    },
  );

  test('without an intercept', async () => {
    const evidence = evidenceFor({ name: 'bh' }, await diabetes(), { ...USUAL, intercept: false });
    const { statistics } = rankAt(evidence, 0.1);
    expect(largestRatioGap(statistics, expected.tThroughOrigin)).toBeLessThan(1e-8);
  });

  test('unpenalised columns are in the model, and are not among the tests', async () => {
    const settings = { ...USUAL, penaltyFactors: [0, 1, 0, 1, 1, 1, 1, 1, 1, 1] };
    const evidence = evidenceFor({ name: 'bh' }, await diabetes(), settings);
    const { leastFdr } = rankAt(evidence, 0.1);
    const levels = Array.from(evidence.tested, (j) => leastFdr[j]);
    expect(largestRatioGap(levels, expected.bhGivenAgeAndBmi)).toBeLessThan(1e-8);
  });
});

test("Student's tail has its closed forms, far out too", () => {
  for (const t of [-30, -1, 0, 0.01, 2, 1e6]) {
    expect(studentTail(t, 1) / (Math.atan2(1, t) / Math.PI)).toBeCloseTo(1, 10);
    const root = Math.sqrt(2 + t * t);
    expect(studentTail(t, 2) * root * (root + t)).toBeCloseTo(1, 10);
  }
  expect([studentTail(Infinity, 5), studentTail(-Infinity, 5)]).toEqual([0, 1]);
});

describe("R's knockoff", () => {
  test('knockoff.threshold selects as many, with ties and zeros among the statistics', () => {
    const { w, levels, counts } = reference.threshold;
    const least = knockoffLevels(Float64Array.from(w));
    expect(levels.map((level) => least.filter((value) => value <= level).length)).toEqual(counts);
  });

  test('stat.lasso_lambdasmax gives the statistics by order of entry, up to its grid', () => {
    const data = dataOf(reference.entry.columns, reference.small.y);
    const { n, p } = data;
    const { statistics } = withArena((arena) => {
      const { design } = prepareProblem(arena, data, USUAL);
      return entryStatistics(design, indices(p / 2), 1, quiet);
    });
    // R's standard deviation has the divisor n − 1.
    const onItsScale = statistics.map((value) => value * Math.sqrt((n - 1) / n));
    expect(largestRatioGap(onItsScale, reference.entry.w)).toBeLessThan(0.01);
  });
});

test("R's stabs gives the same shares on the same halves, and the same bound", () => {
  const { halves, perHalf, cutoff, shares, bound } = reference.stability;
  const data = dataOf(reference.small.x, reference.small.y);
  const counts = new Array(data.p).fill(0);
  for (const half of halves) {
    for (const side of [0, 1]) {
      const rows = indices(data.n).filter((i) => half[i] === side);
      const taken = withArena((arena) =>
        firstToEnter(prepareProblem(arena, data, USUAL, rows).design, perHalf, quiet),
      );
      taken.forEach((_, j) => (counts[j] += 1 / (2 * halves.length)));
    }
  }
  expect(largestGap(counts, shares)).toBeLessThan(1e-12);
  const evidence = evidenceFor({ name: 'stability', perHalf, draws: 1 }, data);
  expect(stabilityBound(evidence, cutoff)).toBeCloseTo(bound, 12);
});

test.each([
  [12, 0.769179663913082],
  [7, 0.6387373106495573],
])("the shrinkage on %i rows is scikit-learn's ledoit_wolf_shrinkage", (n, expected) => {
  const { x, y } = reference.small;
  const data = dataOf(
    x.map((column) => column.slice(0, n)),
    y.slice(0, n),
  );
  const { shrinkage } = knockoffSampler(prepareCandidates(data, USUAL, quiet), quiet);
  expect(shrinkage).toBeCloseTo(expected, 10);
});
