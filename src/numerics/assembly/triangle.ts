// Kernels on a lower triangle L, packed row after row.
import { addFourColumns, addFourDots } from './lanes';

export function rowAt(triangle: usize, row: usize): usize {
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
