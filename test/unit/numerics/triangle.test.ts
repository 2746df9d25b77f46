import { expect, it } from 'vitest';
import { withArena } from '../../../src/numerics/arena';
import { Random } from '../../../src/numerics/random';
import { withSecondCore } from '../../../src/numerics/second-core';
import { deleteRow, IN_PANELS } from '../../../src/numerics/triangle';

const at = (row, column) => (row * (row + 1)) / 2 + column;

it.each([1, 6, 1023, 1024, 1027, 3403])('undoes a product with a triangle of size %i', (size) => {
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

/** Entry (a, b) of LLᵀ. */
function productAt(triangle, a, b) {
  let sum = 0;
  for (let k = 0; k <= Math.min(a, b); k++) {
    sum += triangle[at(a, k)] * triangle[at(b, k)];
  }
  return sum;
}

it.each([2, 7, 1023, 1024, 1301, 1800])('deletes any row of a triangle of size %i', (size) => {
  const random = new Random(size, 'design');
  const places = [0, 1, 255, 767, 768, size - 258, size - 257, size - 256, size - 2, size - 1];
  for (const gone of places.filter((place) => place >= 0 && place < size)) {
    withArena((arena) => {
      const before = arena.vector(at(size, 0));
      random.fillNormal(before, 1);
      const [alone, shared] = [arena.copyOf(before), arena.copyOf(before)];
      const work = arena.vector(3 * size).byteOffset;
      deleteRow(alone, size, gone, work);
      withSecondCore(() => deleteRow(shared, size, gone, work));

      const old = (row) => row + Number(row >= gone);
      const errors = Array.from({ length: size - 1 }, (_, a) =>
        [a, random.integer(size - 1)].map((b) =>
          Math.abs(productAt(alone, a, b) - productAt(before, old(a), old(b))),
        ),
      );
      expect(Math.max(...errors.flat())).toBeLessThan(1e-10);
      expect(shared.subarray(0, at(size - 1, 0)).every((v, k) => v === alone[k])).toBe(true);
    });
  }
});
