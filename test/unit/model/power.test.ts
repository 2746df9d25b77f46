import { expect, test } from 'vitest';
import { power } from '../../../src/model/core/power';

test('is within a rounding of the operator, and exact where a reader would notice', () => {
  for (let k = 0; k <= 100; k++) {
    expect(power(1e-4, k / 99) / 1e-4 ** (k / 99)).toBeCloseTo(1, 14);
  }
  expect([-5, -4, -11, 22].map((exponent) => power(10, exponent))).toEqual([
    1e-5, 1e-4, 1e-11, 1e22,
  ]);
  expect([power(3.3, 1), power(3.3, 0), power(0, 0.5), power(7, 3)]).toEqual([3.3, 1, 0, 343]);
});
