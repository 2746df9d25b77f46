// Kernels on a lower triangle L, packed row after row.
import { addFourColumns, addFourDots } from './lanes';

function rowAt(triangle: usize, row: usize): usize {
  return triangle + ((row * (row + 1)) << 2);
}

/** `addFourDots` of the four rows from `top` on. */
function addRowDots(
  triangle: usize,
  top: usize,
  x: usize,
  length: usize,
  sign: f64,
  out: usize,
): void {
  const a = rowAt(triangle, top);
  const b = rowAt(triangle, top + 1);
  addFourDots(a, b, rowAt(triangle, top + 2), rowAt(triangle, top + 3), x, length, sign, out);
}

/** `addFourColumns` of the four rows from `top` on. */
function addRows(
  triangle: usize,
  top: usize,
  x: usize,
  length: usize,
  sign: f64,
  out: usize,
): void {
  const a = rowAt(triangle, top);
  const b = rowAt(triangle, top + 1);
  addFourColumns(a, b, rowAt(triangle, top + 2), rowAt(triangle, top + 3), x, length, sign, out);
}

/** Finishes entry `row` of a forward solve whose columns before `from` are already subtracted. */
function finishForward(triangle: usize, row: usize, from: usize, x: usize): void {
  const entries = rowAt(triangle, row);
  let value = load<f64>(x + (row << 3));
  for (let j = from; j < row; j++) {
    value -= load<f64>(entries + (j << 3)) * load<f64>(x + (j << 3));
  }
  store<f64>(x + (row << 3), value / load<f64>(entries + (row << 3)));
}

/** x = L⁻¹ x, within the block of L from row and column `from` up to `to`. */
export function solveForward(triangle: usize, from: usize, to: usize, x: usize): void {
  const skip = from << 3;
  const fours = from + ((to - from) & 3);
  for (let row = from; row < fours; row++) {
    finishForward(triangle, row, from, x);
  }
  for (let top = fours; top < to; top += 4) {
    inline.always(addRowDots(triangle + skip, top, x + skip, top - from, -1, x + (top << 3)));
    for (let row = top; row < top + 4; row++) {
      finishForward(triangle, row, top, x);
    }
  }
}

/** x = L⁻ᵀ x, within the same block. */
export function solveBackward(triangle: usize, from: usize, to: usize, x: usize): void {
  const skip = from << 3;
  for (let bottom = to; bottom > from;) {
    const top = bottom >= from + 4 ? bottom - 4 : from;
    for (let row = bottom; row-- > top;) {
      const entries = rowAt(triangle, row);
      const value = load<f64>(x + (row << 3)) / load<f64>(entries + (row << 3));
      store<f64>(x + (row << 3), value);
      for (let j = top; j < row; j++) {
        store<f64>(x + (j << 3), load<f64>(x + (j << 3)) - value * load<f64>(entries + (j << 3)));
      }
    }
    if (top > from) {
      inline.always(addRows(triangle + skip, top, x + (top << 3), top - from, -1, x + skip));
    }
    bottom = top;
  }
}

/** out[k] = the first `length` entries of row `top` + k, times x. `count` is a multiple of four. */
export function rowsTimes(
  triangle: usize,
  top: usize,
  count: usize,
  x: usize,
  length: usize,
  out: usize,
): void {
  memory.fill(out, 0, count << 3);
  for (let k: usize = 0; k < count; k += 4) {
    inline.always(addRowDots(triangle, top + k, x, length, 1, out + (k << 3)));
  }
}

/** out = Σ weights[k] · the first `length` entries of row `top` + k. `count` is a multiple of four. */
export function combineRows(
  triangle: usize,
  top: usize,
  count: usize,
  weights: usize,
  length: usize,
  out: usize,
): void {
  memory.fill(out, 0, length << 3);
  for (let k: usize = 0; k < count; k += 4) {
    inline.always(addRows(triangle, top + k, weights + (k << 3), length, 1, out));
  }
}

/**
 * Applies rotations `from` to `to` − 1 to a row, whose entry `from` is `carry` by now. Rotation j,
 * stored as (cosine, sine), mixes entries j and j + 1. Returns entry `to`.
 */
export function rotateRow(
  source: usize,
  target: usize,
  rotations: usize,
  from: usize,
  to: usize,
  carry: f64,
): f64 {
  for (let j = from; j < to; j++) {
    const cosine = load<f64>(rotations + (j << 4));
    const sine = load<f64>(rotations + (j << 4), 8);
    const next = load<f64>(source + (j << 3), 8);
    store<f64>(target + (j << 3), cosine * carry + sine * next);
    carry = cosine * next - sine * carry;
  }
  return carry;
}

/** Moves `row` up by one from column `from` on, and finds the rotation that clears its last entry. */
function finishRow(triangle: usize, row: usize, rotations: usize, from: usize, carry: f64): void {
  const source = rowAt(triangle, row);
  const target = rowAt(triangle, row - 1);
  const left = rotateRow(source, target, rotations, from, row - 1, carry);
  const right = load<f64>(source + (row << 3));
  const diagonal = sqrt(left * left + right * right);
  store<f64>(rotations + ((row - 1) << 4), left / diagonal);
  store<f64>(rotations + ((row - 1) << 4), right / diagonal, 8);
  store<f64>(target + ((row - 1) << 3), diagonal);
}

function loadTwo(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** Deletes row `gone` and restores the triangle by Givens rotations, left in `rotations`. */
export function deleteRow(triangle: usize, size: usize, gone: usize, rotations: usize): void {
  for (let row = gone + 1; row < size; row++) {
    memory.copy(rowAt(triangle, row - 1), rowAt(triangle, row), gone << 3);
  }
  let row = gone + 1;
  // Along a row each rotation waits for the one before, so four rows go together.
  for (; row + 4 <= size; row += 4) {
    const above = rowAt(triangle, row - 1);
    const a = rowAt(triangle, row);
    const b = rowAt(triangle, row + 1);
    const c = rowAt(triangle, row + 2);
    const d = rowAt(triangle, row + 3);
    let upper = loadTwo(a + (gone << 3), b + (gone << 3));
    let lower = loadTwo(c + (gone << 3), d + (gone << 3));
    for (let at = gone << 3; at < (row - 1) << 3; at += 8) {
      const cosine = v128.load64_splat(rotations + (at << 1));
      const sine = v128.load64_splat(rotations + (at << 1), 8);
      const nextUpper = loadTwo(a + at + 8, b + at + 8);
      const nextLower = loadTwo(c + at + 8, d + at + 8);
      const doneUpper = f64x2.add(f64x2.mul(cosine, upper), f64x2.mul(sine, nextUpper));
      const doneLower = f64x2.add(f64x2.mul(cosine, lower), f64x2.mul(sine, nextLower));
      upper = f64x2.sub(f64x2.mul(cosine, nextUpper), f64x2.mul(sine, upper));
      lower = f64x2.sub(f64x2.mul(cosine, nextLower), f64x2.mul(sine, lower));
      v128.store64_lane(above + at, doneUpper, 0);
      v128.store64_lane(a + at, doneUpper, 1);
      v128.store64_lane(b + at, doneLower, 0);
      v128.store64_lane(c + at, doneLower, 1);
    }
    finishRow(triangle, row, rotations, row - 1, f64x2.extract_lane(upper, 0));
    finishRow(triangle, row + 1, rotations, row - 1, f64x2.extract_lane(upper, 1));
    finishRow(triangle, row + 2, rotations, row - 1, f64x2.extract_lane(lower, 0));
    finishRow(triangle, row + 3, rotations, row - 1, f64x2.extract_lane(lower, 1));
  }
  for (; row < size; row++) {
    finishRow(triangle, row, rotations, gone, load<f64>(rowAt(triangle, row) + (gone << 3)));
  }
}
