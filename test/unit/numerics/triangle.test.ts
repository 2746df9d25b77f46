import { expect, it } from 'vitest';
import { withArena } from '../../../src/numerics/arena';
import { Random } from '../../../src/numerics/random';
import { withSecondCore } from '../../../src/numerics/second-core';
import { IN_PANELS } from '../../../src/numerics/triangle';

const at = (row, column) => (row * (row + 1)) / 2 + column;

it.each([1, 6, 1279, 1280, 1283, 3403])('undoes a product with a triangle of size %i', (size) => {
  withArena((arena) => {
    const random = new Random(size, 'design');
    const [triangle, wanted] = [arena.vector(at(size, 0)), arena.vector(size)];
    random.fillNormal(triangle, 1 / size);
    random.fillNormal(wanted, 1);
    const [product, transposed] = [new Float64Array(size), new Float64Array(size)];
    for (let row = 0; row < size; row++) {
      triangle[at(row, row)] = 2;
      for (let column = 0; column <= row; column++) {
        product[row] += triangle[at(row, column)] * wanted[column];
        transposed[column] += triangle[at(row, column)] * wanted[row];
      }
    }

    for (const [solve, given] of [
      [IN_PANELS.forward, product],
      [IN_PANELS.backward, transposed],
    ]) {
      const [alone, shared] = [arena.copyOf(given), arena.copyOf(given)];
      solve(triangle.byteOffset, size, alone.byteOffset);
      withSecondCore(() => solve(triangle.byteOffset, size, shared.byteOffset));
      expect(Math.max(...alone.map((value, k) => Math.abs(value - wanted[k])))).toBeLessThan(1e-12);
      expect(shared).toEqual(alone);
    }
  });
});
