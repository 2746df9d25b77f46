/** Cross-validation must tune the adaptive Lasso that is fitted in the end. */
import { expect, it } from 'vitest';
import { estimatorOf, parseMethod } from '../../../src/methods/spec';
import { crossValidate } from '../../../src/solvers/cross-validation';
import { columnOf, dataOf, draw } from '../solvers/designs';
import { dense, fit, planted, USUAL } from './support';

function validate(method, data, count = 5) {
  const folds = Int32Array.from(data.y, (_, i) => i % count);
  return crossValidate(data, USUAL, { folds, estimator: estimatorOf(parseMethod(method)) });
}

const columnsOf = (data) => data.names.map((_, j) => [...columnOf(data, j)]);

it.each([20, 22])('has the errors of least-squares weights in each fold, at %i × 10', (n) => {
  const data = planted(1, n, 10);
  const { lambdas, mean } = validate('adaptive-lasso', data);
  let squares = 0;
  for (let fold = 0; fold < 5; fold++) {
    const kept = (values) => [...values].filter((_, i) => i % 5 !== fold);
    const training = dataOf(columnsOf(data).map(kept), kept(data.y));
    const request = { lambdas: [lambdas[40]] };
    const [own] = fit('adaptive-lasso:initial=least-squares', training, USUAL, request).fits;
    for (let i = fold; i < n; i += 5) {
      const fitted = dense(own, 10).reduce((sum, b, j) => sum + b * data.x[j * n + i], 0);
      squares += (data.y[i] - own.intercept - fitted) ** 2;
    }
  }
  expect(mean[40]).toBeCloseTo(squares / n, 9);
});

it('keeps to least squares in a fold that lacks a factor’s baseline', () => {
  const data = planted(2, 40, 3);
  const levels = [0, 1, 2].map((level) => draw(40, (i) => Number(i > 0 && i % 3 === level)));
  const coded = dataOf([...columnsOf(data), ...levels], data.y);
  const explicit = validate('adaptive-lasso:initial=least-squares', coded);
  expect(validate('adaptive-lasso', coded)).toEqual(explicit);
});

it('keeps to the Lasso where only the whole data has dependent columns', () => {
  const data = planted(3, 40, 3);
  const levels = [0, 1, 2].map((level) => draw(40, (i) => Number(level === (i ? i % 2 : 2))));
  const trap = dataOf([...columnsOf(data), ...levels], data.y);
  expect(validate('adaptive-lasso', trap)).toEqual(validate('adaptive-lasso:initial=lasso', trap));
});

it('says what to do when a fold has too few rows for least squares', () => {
  expect(() => validate('adaptive-lasso', planted(1, 20, 10), 2)).toThrow(
    /in a fold: 10 rows cannot determine 10 slopes\. Use more folds/,
  );
});
