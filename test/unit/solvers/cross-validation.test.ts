import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Random } from '../../../src/numerics/random';
import { assignFolds, crossValidate, firstRound } from '../../../src/solvers/cross-validation';
import { dataOf, draw } from './designs';

it('agrees with cv.glmnet at a convergence threshold of 1e-20 on the diabetes data', () => {
  const text = readFileSync(new URL('../../../examples/diabetes.csv', import.meta.url), 'utf8');
  const rows = text
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').map(Number));
  const column = (j) => rows.map((row) => row[j]);
  const data = dataOf(draw(10, column), column(10));
  const settings = { intercept: true, standardize: true };
  const options = { folds: Int32Array.from(rows, (_, i) => i % 5), minRatio: 0.001 };
  const round = { ...firstRound(data, settings, options), lambdas: [20, 10, 5, 2, 1, 0.5, 0.1] };
  const result = crossValidate(data, settings, options, round);
  const mean = [
    3779.3949938, 3244.0408481, 3072.4899734, 2973.1571114, 2955.5857937, 2956.6353304,
    2957.0502622,
  ];
  const se = [
    249.166711, 237.7604379, 223.8064635, 225.8326267, 233.2252754, 236.3362663, 236.1170638,
  ];
  mean.forEach((value, k) => expect(result.mean[k]).toBeCloseTo(value, 4));
  se.forEach((value, k) => expect(result.se[k]).toBeCloseTo(value, 4));
  expect([result.lambdaMin, result.lambda1se]).toEqual([1, 5]);
});

it('deals rows into folds of nearly equal size', () => {
  const folds = assignFolds(23, 5, new Random(1, 'folds'));
  expect(draw(5, (fold) => folds.filter((each) => each === fold).length)).toEqual([5, 5, 5, 4, 4]);
  expect(() => assignFolds(4, 5, new Random(1, 'folds'))).toThrow(/from 2 to 4 folds/);
});
