import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { Random } from '../../../src/numerics/random';
import { fitPath } from '../../../src/solvers/data-path';
import { dataOf } from '../solvers/designs';
import { estimatePathFdr, evidenceFor, largestGap, regression, USUAL } from './support';

function supportsAt(data, settings, lambdas) {
  const { fits } = fitPath(data, settings, { lambdas, minRatio: 1 });
  return fits.map(({ coefficients }) =>
    [...coefficients.columns].filter((j) => settings.penaltyFactors?.[j] !== 0),
  );
}

/** The definition: y is drawn again with its fit by the other columns and its norm as they were. */
function byRedrawing({ columns, y, data }, settings, lambdas, count) {
  const random = new Random(1, 'noise');
  const { tested, draws } = evidenceFor({ name: 'bh' }, data, settings);
  const sums = lambdas.map(() => 0);
  for (const j of tested.filter((_, k) => draws[0].pValues[k] > 0.1)) {
    const others = new Matrix([y.map(() => 1), ...columns.filter((_, k) => k !== j)]).transpose();
    const hat = others.mmul(solve(others, Matrix.eye(y.length)));
    const residualOf = (values) =>
      Matrix.columnVector(values).sub(hat.mmul(Matrix.columnVector(values)));
    const residual = residualOf(y);
    for (let redraw = 0; redraw < count; redraw++) {
      const noise = residualOf(y.map(() => random.normal()));
      const moved = noise
        .mul(residual.norm() / noise.norm())
        .sub(residual)
        .getColumn(0);
      const again = { ...data, y: data.y.map((value, i) => value + moved[i]) };
      supportsAt(again, settings, lambdas).forEach((support, k) => {
        sums[k] += support.includes(j) ? 1 / support.length / count / 0.9 : 0;
      });
    }
  }
  return sums;
}

test.each([
  ['standardised', USUAL],
  [
    'with penalty factors',
    { intercept: true, standardize: false, penaltyFactors: [1, 2, 0, 1, 0.5, 1, 3, 1] },
  ],
])('the estimate is the expectation that defines it, %s', (_, settings) => {
  const problem = regression({ n: 25, p: 8, rho: 0.7, k: 3, strength: 4 });
  const lambdas = [1.2, 0.6, 0.3, 0.1, 0.03, 0];
  const expected = byRedrawing(problem, settings, lambdas, 1500);
  // That is three standard errors of the redrawing, where it is least precise.
  expect(largestGap(estimatePathFdr(problem.data, settings, lambdas), expected)).toBeLessThan(0.03);
  expect(expected[3]).toBeGreaterThan(0.1);
});

test('on average it is near the true rate, and not below it', () => {
  const lambdas = [0.4, 0.2, 0.1];
  const count = 60;
  const excess = lambdas.map(() => 0);
  for (let seed = 0; seed < count; seed++) {
    const { data } = regression({ n: 60, p: 12, rho: 0.6, k: 4, strength: 6, seed });
    const estimate = estimatePathFdr(data, USUAL, lambdas);
    supportsAt(data, USUAL, lambdas).forEach((support, k) => {
      const fdp = support.filter((j) => j >= 4).length / Math.max(1, support.length);
      excess[k] += (estimate[k] - fdp) / count;
    });
  }
  expect(Math.min(...excess)).toBeGreaterThan(-0.04);
  expect(Math.max(...excess)).toBeLessThan(0.08);
});

test('a copy changes nothing; dependent columns and too few rows are refused', () => {
  const { columns, y, data } = regression({ n: 30, p: 6, k: 2 });
  const estimate = (more) => estimatePathFdr(dataOf([...columns, more], y), USUAL, [0.1]);
  expect(estimate(columns[4])[0]).toBeCloseTo(estimatePathFdr(data, USUAL, [0.1])[0], 10);
  expect(() => estimate(columns[0].map((v, i) => v + columns[3][i]))).toThrow('x1, x4 and x7');
  expect(() => estimatePathFdr(regression({ n: 7, p: 6 }).data, USUAL, [0.1])).toThrow('8 rows');
});
