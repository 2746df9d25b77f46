import { expect, test } from 'vitest';
import { prepareCandidates } from '../../../src/discoveries/candidates';
import { lassoLists } from '../../../src/discoveries/lasso-lists';
import { plantingLike, plantSignals } from '../../../src/discoveries/planting';
import { Random } from '../../../src/numerics/random';
import { assignFolds } from '../../../src/solvers/cross-validation';
import { dataOf, draw } from '../solvers/designs';
import { evidenceFor, quiet, regression, USUAL } from './support';

const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const variance = (values) => mean(values.map((value) => value ** 2)) - mean(values) ** 2;

function planted(data, count, { settings = USUAL, isBinary = false } = {}) {
  const candidates = prepareCandidates(data, settings, quiet);
  const lists = lassoLists(data, settings, assignFolds(data.n, 10, new Random(1, 'folds')), quiet);
  const planting = plantingLike(data, candidates, lists, isBinary);
  const replicates = draw(count, (k) =>
    plantSignals(candidates, planting, new Random(1, 'calibration', k)),
  );
  return { planting, replicates };
}

test('the responses have the signal and noise of the data, and only the signals matter', () => {
  // Five coefficients of 0.5 on independent columns, in noise of variance 1.
  const { data } = regression({ n: 900, p: 20, rho: 0, k: 5, strength: 15 });
  const { planting, replicates } = planted(data, 40);
  expect(planting.sizes.filter((size) => size > 8)).toHaveLength(5);
  expect(planting.explained).toBeCloseTo(1.25 / 2.25, 1);
  expect(mean(replicates.map(({ y }) => variance(y))) / variance(data.y)).toBeCloseTo(1, 1);
  expect(new Set(replicates.flatMap(({ signals }) => [...signals])).size).toBe(20);

  const nulls = replicates.flatMap(({ y, signals }) => {
    const [{ statistics }] = evidenceFor({ name: 'bh' }, { ...data, y }).draws;
    expect(signals.filter((j) => statistics[j] > 8)).toHaveLength(5);
    return [...statistics].filter((_, j) => !signals.includes(j));
  });
  expect(Math.abs(variance(nulls) - 1)).toBeLessThan(0.2);
});

test('an unpenalised column keeps its effect, and is never a signal', () => {
  const { columns, y } = regression({ n: 200, p: 6, rho: 0, k: 3, strength: 10 });
  const data = dataOf(
    columns,
    y.map((value, i) => value + 50 * columns[5][i]),
  );
  const settings = { ...USUAL, penaltyFactors: [1, 1, 1, 1, 1, 0] };
  for (const replicate of planted(data, 10, { settings }).replicates) {
    expect([...replicate.signals]).not.toContain(5);
    expect(variance(replicate.y.map((value, i) => value - 50 * columns[5][i]))).toBeLessThan(4);
  }
});

test('a binary response keeps its two values, and about their shares', () => {
  const { columns, y } = regression({ n: 400, p: 10, k: 3, strength: 8 });
  const data = dataOf(
    columns,
    y.map((value) => (value > 0.7 ? 2 : 1)),
  );
  const all = planted(data, 20, { isBinary: true }).replicates.flatMap((one) => [...one.y]);
  expect(new Set(all)).toEqual(new Set([1, 2]));
  expect(Math.abs(mean(all) - mean(data.y))).toBeLessThan(0.03);
});
