/** Whole-number weights equal repeated rows, for every method and for cross-validation. */
import { describe, expect, it } from 'vitest';
import { METHOD_NAMES, METHODS } from '../../../src/methods';
import { estimatorOf, parseMethod } from '../../../src/methods/spec';
import { Random } from '../../../src/numerics/random';
import { crossValidate } from '../../../src/solvers/cross-validation';
import { columnOf, dataOf, draw } from '../solvers/designs';
import { dense, distance, fit, leastSquaresOn, planted, USUAL } from './support';

/** These would cross-validate within themselves, and random folds part a row from its repeats. */
const OPTIONS = { 'thresholded-lasso': ':lambda=0.02' };

function weighted(seed, isBinary) {
  const linear = planted(seed, 50, 7, { sigma: 2 });
  const data = { ...linear, y: isBinary ? linear.y.map((value) => Number(value > 0)) : linear.y };
  const random = new Random(seed, 'noise');
  const weights = Float64Array.from(data.y, () => 1 + random.integer(4));
  const rows = [...weights].flatMap((weight, i) => draw(weight, () => i));
  const repeat = (values) => rows.map((i) => values[i]);
  const columns = draw(data.p, (j) => repeat(columnOf(data, j)));
  return { data: { ...data, weights }, repeated: dataOf(columns, repeat(data.y)), repeat };
}

const numbersOf = ({ points, p }) =>
  points.flatMap((point) => [point.position, point.intercept, ...dense(point, p)]);

function expectSamePath(actual, expected) {
  const [a, b] = [actual, expected].map((path) =>
    numbersOf({ p: path.p, points: [...path.points, ...path.fits] }),
  );
  expect(a).toHaveLength(b.length);
  expect(distance(a, b)).toBeLessThan(1e-6);
}

describe.each(METHOD_NAMES)('%s', (name) => {
  const { shape, family } = METHODS[name];
  const method = name + (OPTIONS[name] ?? '');
  const request = shape === 'sizes' ? {} : { lambdas: [0.1, 0.02], minRatio: 0.01 };

  it('gives whole-number weights the path of repeated rows', () => {
    const penaltyFactors = [1, 2, 1, 0, 1, 0.5, 1];
    const choices = [
      USUAL,
      { intercept: false, standardize: true },
      { intercept: true, standardize: false, penaltyFactors },
    ];
    choices.forEach((settings, seed) => {
      const { data, repeated } = weighted(seed, family === 'binomial');
      const path = fit(method, data, settings, request);
      expect(path.steps.length).toBeGreaterThan(3);
      expectSamePath(path, fit(method, repeated, settings, request));
    });
  });

  it('heeds only the ratios of the weights', () => {
    const { data } = weighted(5, family === 'binomial');
    const rescaled = { ...data, weights: data.weights.map((weight) => 3e-40 * weight) };
    const [path, other] = [data, rescaled].map((each) => fit(name, each, USUAL, request));
    expectSamePath(other, path);
    expect(other.selections).toEqual(path.selections);
  });
});

it.each(['lasso', 'logistic-lasso'])('%s all but drops a row of minute weight', (method) => {
  const { data } = weighted(6, true);
  const kept = (values) => values.slice(10);
  const rest = dataOf(
    draw(data.p, (j) => kept(columnOf(data, j))),
    kept(data.y),
  );
  const minute = data.weights.map((weight, i) => (i < 10 ? 1e-300 : 1e60 * weight));
  const [a, b] = [
    { ...data, weights: minute },
    { ...rest, weights: kept(data.weights) },
  ].map((each) => fit(method, each, USUAL, { lambdas: [0.03] }).fits[0]);
  expect(distance(dense(a, data.p), dense(b, data.p))).toBeLessThan(1e-7);
});

it('counts rows, not weights, as the n of BIC', () => {
  const sizes = draw(12, (seed) => {
    const { data, repeated } = weighted(seed, false);
    const path = fit('l0', data);
    const rss = path.points.map(
      ({ coefficients }) => leastSquaresOn(repeated, [...coefficients.columns]).rss,
    );
    const [byRows, byWeights] = [data.n, repeated.n].map((n) => {
      const scores = rss.map((value, size) => n * Math.log(value) + Math.log(n) * size);
      return scores.indexOf(Math.min(...scores));
    });
    expect(path.selections.find(({ rule }) => rule === 'bic').support).toHaveLength(byRows);
    return byWeights - byRows;
  });
  expect(Math.max(...sizes)).toBeGreaterThan(0);
});

it.each([
  ['lasso', 'squared-error'],
  ['relaxed-lasso', 'squared-error'],
  ['mcp:points=20', 'squared-error'],
  ['logistic-lasso:points=20', 'deviance'],
  ['logistic-lasso:points=20', 'misclassification'],
  ['logistic-lasso:points=20', 'auc'],
])('cross-validates %s by %s as with repeats kept in one fold', (method, measure) => {
  const { data, repeated, repeat } = weighted(7, measure !== 'squared-error');
  const folds = Int32Array.from(data.y, (_, i) => i % 3);
  const options = { estimator: estimatorOf(parseMethod(method)), measure, minRatio: 0.02 };
  const cv = crossValidate(data, USUAL, { ...options, folds });
  const expected = crossValidate(repeated, USUAL, {
    ...options,
    folds: Int32Array.from(repeat(folds)),
  });
  expect(cv.mean).toHaveLength(expected.mean.length);
  expect(distance([...cv.mean, ...cv.se], [...expected.mean, ...expected.se])).toBeLessThan(1e-7);
});
