import { describe, expect, it } from 'vitest';
import { estimatorOf, parseMethod } from '../../../src/methods/spec';
import { Random } from '../../../src/numerics/random';
import { crossValidate, drawFolds } from '../../../src/solvers/cross-validation';
import { MEASURES } from '../../../src/solvers/cross-validation/measures';
import { USUAL } from '../methods/support';
import { dataOf, draw } from './designs';

const estimator = estimatorOf(parseMethod('logistic-lasso'));

/** Made by formula, so that R can make the same. */
function waves(n, isCase = (i, x) => x[0][i] - x[1][i] + Math.sin(7 * i * i) > 0.3) {
  const x = draw(4, (j) => draw(n, (i) => Math.sin((i + 1) * (j + 1) * 1.3 + j)));
  return dataOf(
    x,
    draw(n, (i) => Number(isCase(i, x))),
  );
}

describe('the measures of a logistic fit', () => {
  const data = waves(120);
  const folds = Int32Array.from(data.y, (_, i) => i % 4);
  const short = estimatorOf(parseMethod('logistic-lasso:points=4,minRatio=0.05'));

  // From cv.glmnet at the same folds and λ, with a convergence threshold of 1e-14.
  it.each([
    [
      'deviance',
      [1.3244194, 0.8531668, 0.7415239, 0.7194391],
      [0.0294838, 0.0338378, 0.0480901, 0.0591363],
    ],
    [
      'misclassification',
      [0.375, 0.1833333, 0.175, 0.1916667],
      [0.0284638, 0.0288675, 0.0416667, 0.0343592],
    ],
    [
      'auc',
      [0.5616029, 0.9308742, 0.9284169, 0.9269676],
      [0.0616029, 0.0183993, 0.020521, 0.017289],
    ],
  ])('%s agrees with cv.glmnet', (measure, mean, se) => {
    const result = crossValidate(data, USUAL, { folds, estimator: short, measure });
    mean.forEach((value, k) => expect(result.mean[k]).toBeCloseTo(value, 5));
    se.forEach((value, k) => expect(result.se[k]).toBeCloseTo(value, 5));
    const best = measure === 'auc' ? Math.max(...mean) : Math.min(...mean);
    expect(result.lambdaMin).toBe(result.lambdas[mean.indexOf(best)]);
  });

  it('count every pair for the AUC, and a tie as half', () => {
    const random = new Random(1, 'noise');
    for (let round = 0; round < 50; round++) {
      const y = Float64Array.from([0, 1, ...draw(20, () => random.integer(2))]);
      const scores = y.map((value) => value + random.integer(4));
      const wins = [...scores.filter((_, i) => y[i] === 1)].flatMap((one) =>
        Array.from(
          scores.filter((_, i) => y[i] === 0),
          (zero) => (1 + Math.sign(one - zero)) / 2,
        ),
      );
      expect(1 - MEASURES.auc.error(y, scores)).toBeCloseTo(
        wins.reduce((a, b) => a + b) / wins.length,
        12,
      );
    }
  });

  it('are refused for a linear fit, with the way on', () => {
    expect(() => crossValidate(data, USUAL, { folds, measure: 'auc' })).toThrow(
      expect.objectContaining({ remedies: [expect.objectContaining({ value: 'logistic-lasso' })] }),
    );
  });

  it('end when the classes are separated', () => {
    const separated = waves(60, (i, x) => x[0][i] > 0);
    const drawn = drawFolds(separated, 5, new Random(1, 'folds'), estimator);
    const result = crossValidate(separated, USUAL, { folds: drawn, estimator, measure: 'auc' });
    expect([Math.max(...result.mean), result.end]).toEqual([1, 'level']);
  });
});

describe('folds of a binary response', () => {
  it('share out both classes, and the rows, as equally as can be', () => {
    for (let seed = 0; seed < 40; seed++) {
      const data = waves(23 + seed, (i) => i % 7 < 1 + (seed % 5));
      const folds = drawFolds(data, 5, new Random(seed, 'folds'), estimator);
      for (const counts of [(y) => y === 0, (y) => y === 1, () => true]) {
        const sizes = draw(
          5,
          (fold) => data.y.filter((y, i) => counts(y) && folds[i] === fold).length,
        );
        expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
      }
    }
  });

  it.each([
    ['one case', (i) => i === 0, undefined, /in a single row/],
    ['cases in one fold', (i) => i % 5 === 0, undefined, /One fold holds every row/],
    ['a fold without cases, for the AUC', (i) => i < 3, 'auc', /in only 3 of the 5/],
  ])('with %s are refused', (_, isCase, measure, message) => {
    const data = waves(30, isCase);
    const folds = Int32Array.from(data.y, (_, i) => i % 5);
    expect(() => crossValidate(data, USUAL, { folds, estimator, measure })).toThrow(message);
  });
});
