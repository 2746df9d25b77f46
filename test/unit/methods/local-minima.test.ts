/**
 * On these problems a change in the last bit of a sum leads to another local minimum. They fail if
 * a kernel or the solver reorders its arithmetic, which would change the numbers of a seed.
 */
import { expect, it, vi } from 'vitest';
import { power } from '../../../src/model/core/power';
import { fit, planted } from './support';

const GRID = '../../../src/solvers/lambda-grid';

// A grid whose last bits are the same on every version of Node.
vi.mock('../../../src/solvers/lambda-grid', async (original) => ({
  ...(await original()),
  gridPoint: ({ lambdaMax, points, ratio }, k) => lambdaMax * power(ratio, k / (points - 1)),
}));

it("the real grid has the last bits of this Node's own powers, as stored experiments had", async () => {
  const { gridPoints } = await vi.importActual(GRID);
  const lambdas = gridPoints({ lambdaMax: 3, points: 100, ratio: 1e-3 });
  expect(lambdas).toEqual(lambdas.map((_, k) => 3 * 1e-3 ** (k / 99)));
});

it.each([
  ['scad', 1, 8199],
  ['scad', 11, 8507],
  ['scad', 25, 8271],
  ['mcp', 14, 8410],
  ['mcp', 30, 7665],
])('%s keeps its local minima with seed %i', (method, seed, totalSize) => {
  const { steps } = fit(method, planted(seed, 150, 140, { k: 30, effect: 0.3 }));
  expect(steps.reduce((sum, { size }) => sum + size, 0)).toBe(totalSize);
});
