import { expect, it } from 'vitest';
import { dense, distance, fit, orthogonal, USUAL } from './support';

const SLOPES = [5, -3, 2, -1.2, 0.7, 0.7, 0.1, 0];
const LAMBDAS = [0.45, 6, 2.5, 1, 0.0007];

const soft = (z, lambda) => Math.sign(z) * Math.max(Math.abs(z) - lambda, 0);
const firm = (z, lambda, gamma) =>
  Math.abs(z) > gamma * lambda ? z : soft(z, lambda) / (1 - 1 / gamma);

function clipped(z, lambda, gamma) {
  if (Math.abs(z) <= 2 * lambda) {
    return soft(z, lambda);
  }
  const middle = ((gamma - 1) * z - Math.sign(z) * gamma * lambda) / (gamma - 2);
  return Math.abs(z) <= gamma * lambda ? middle : z;
}

it.each([
  ['lasso', soft],
  ['dantzig', soft],
  ['amp', soft],
  ['elastic-net:ridge=0.5', (z, lambda) => soft(z, lambda) / 1.5],
  ['adaptive-lasso', (z, lambda) => soft(z, lambda / Math.abs(z))],
  ['adaptive-lasso:initial=marginal,gamma=2', (z, lambda) => soft(z, lambda / z ** 2)],
  ['mcp', (z, lambda) => firm(z, lambda, 3)],
  ['mcp:gamma=1.5', (z, lambda) => firm(z, lambda, 1.5)],
  ['scad', (z, lambda) => clipped(z, lambda, 3.7)],
])('%s is its thresholding rule on orthogonal columns', (method, rule) => {
  const { fits } = fit(method, orthogonal(SLOPES), USUAL, { lambdas: LAMBDAS });
  expect(fits.map(({ lambda }) => lambda)).toEqual(LAMBDAS);
  for (const solution of fits) {
    const expected = SLOPES.map((slope) => rule(slope, solution.lambda));
    expect(distance(dense(solution, 8), expected)).toBeLessThan(1e-7);
    expect(solution.coefficients.columns.length).toBe(expected.filter((b) => b !== 0).length);
  }
});

it('l0 is hard thresholding on orthogonal columns', () => {
  const path = fit('l0', orthogonal(SLOPES));
  expect(path.steps).toHaveLength(8);
  path.steps.forEach((step, size) => {
    const expected = SLOPES.map((slope, j) => (j < size ? slope : 0));
    expect(distance(dense(step.fit, 8), expected)).toBeLessThan(1e-12);
  });
});
