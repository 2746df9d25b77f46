// Taking a row out of a packed triangle. Each row below moves up by one, through Givens rotations that
// make it a triangle again. `carries` holds, by row, the entry that its rotations have reached.
import { rowAt } from './triangle';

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

/** The entries after those at two places. */
function loadNext(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first, 8), 1, 8);
}

/** `rotateRow` for four rows together, since along one row each rotation waits for the one before. */
function rotateFour(
  triangle: usize,
  top: usize,
  above: usize,
  rotations: usize,
  from: usize,
  to: usize,
  carries: usize,
): void {
  const a = rowAt(triangle, top);
  const b = rowAt(triangle, top + 1);
  const c = rowAt(triangle, top + 2);
  const d = rowAt(triangle, top + 3);
  let upper = v128.load(carries + (top << 3));
  let lower = v128.load(carries + (top << 3), 16);
  for (let at = from << 3; at < to << 3; at += 8) {
    const cosine = v128.load64_splat(rotations + (at << 1));
    const sine = v128.load64_splat(rotations + (at << 1), 8);
    const nextUpper = loadNext(a + at, b + at);
    const nextLower = loadNext(c + at, d + at);
    const doneUpper = f64x2.add(f64x2.mul(cosine, upper), f64x2.mul(sine, nextUpper));
    const doneLower = f64x2.add(f64x2.mul(cosine, lower), f64x2.mul(sine, nextLower));
    upper = f64x2.sub(f64x2.mul(cosine, nextUpper), f64x2.mul(sine, upper));
    lower = f64x2.sub(f64x2.mul(cosine, nextLower), f64x2.mul(sine, lower));
    v128.store64_lane(above + at, doneUpper, 0);
    v128.store64_lane(a + at, doneUpper, 1);
    v128.store64_lane(b + at, doneLower, 0);
    v128.store64_lane(c + at, doneLower, 1);
  }
  v128.store(carries + (top << 3), upper);
  v128.store(carries + (top << 3), lower, 16);
}

/**
 * Moves `count` rows from `top` on, as far as column `to`, with rotations that are known. The first goes
 * to `firstTarget`, as another thread may still be reading the row above. If `to` is past `gone`, `count`
 * is a multiple of four.
 */
export function startRows(
  triangle: usize,
  top: usize,
  count: usize,
  gone: usize,
  to: usize,
  rotations: usize,
  carries: usize,
  firstTarget: usize,
): void {
  for (let row = top; row < top + count; row++) {
    const source = rowAt(triangle, row);
    memory.copy(row === top ? firstTarget : rowAt(triangle, row - 1), source, gone << 3);
    store<f64>(carries + (row << 3), load<f64>(source + (gone << 3)));
    if (to > gone && ((row - top) & 3) === 3) {
      const above = row - 3 === top ? firstTarget : rowAt(triangle, row - 4);
      rotateFour(triangle, row - 3, above, rotations, gone, to, carries);
    }
  }
}

/** Moves the rest of the rows from `top` up to `bottom`, which `startRows` took to column `top` − 1. */
export function finishRows(
  triangle: usize,
  top: usize,
  bottom: usize,
  rotations: usize,
  carries: usize,
): void {
  let row = top;
  for (; row + 4 <= bottom; row += 4) {
    rotateFour(triangle, row, rowAt(triangle, row - 1), rotations, top - 1, row - 1, carries);
    for (let each = row; each < row + 4; each++) {
      finishRow(triangle, each, rotations, row - 1, load<f64>(carries + (each << 3)));
    }
  }
  for (; row < bottom; row++) {
    finishRow(triangle, row, rotations, top - 1, load<f64>(carries + (row << 3)));
  }
}
