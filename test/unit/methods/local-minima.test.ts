/**
 * On these problems a change in the last bit of a sum leads to another local minimum. They fail if
 * a kernel or the solver reorders its arithmetic, which would change the numbers of a seed.
 */
import { expect, it } from 'vitest';
import { fit, planted } from './support';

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
