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

/** Solves with the 4 × 4 block on the diagonal from `top` on, in registers. `x` points at its entries. */
function finishFourForward(triangle: usize, top: usize, x: usize): void {
  const a = rowAt(triangle, top) + (top << 3);
  const b = rowAt(triangle, top + 1) + (top << 3);
  const c = rowAt(triangle, top + 2) + (top << 3);
  const d = rowAt(triangle, top + 3) + (top << 3);
  const first = load<f64>(x) / load<f64>(a);
  const second = (load<f64>(x, 8) - load<f64>(b) * first) / load<f64>(b, 8);
  const third =
    (load<f64>(x, 16) - load<f64>(c) * first - load<f64>(c, 8) * second) / load<f64>(c, 16);
  const rest =
    load<f64>(x, 24) - load<f64>(d) * first - load<f64>(d, 8) * second - load<f64>(d, 16) * third;
  store<f64>(x, first);
  store<f64>(x, second, 8);
  store<f64>(x, third, 16);
  store<f64>(x, rest / load<f64>(d, 24), 24);
}

/** The same with its transpose. */
function finishFourBackward(triangle: usize, top: usize, x: usize): void {
  const a = rowAt(triangle, top) + (top << 3);
  const b = rowAt(triangle, top + 1) + (top << 3);
  const c = rowAt(triangle, top + 2) + (top << 3);
  const d = rowAt(triangle, top + 3) + (top << 3);
  const fourth = load<f64>(x, 24) / load<f64>(d, 24);
  const third = (load<f64>(x, 16) - fourth * load<f64>(d, 16)) / load<f64>(c, 16);
  const second =
    (load<f64>(x, 8) - fourth * load<f64>(d, 8) - third * load<f64>(c, 8)) / load<f64>(b, 8);
  const rest = load<f64>(x) - fourth * load<f64>(d) - third * load<f64>(c) - second * load<f64>(b);
  store<f64>(x, fourth, 24);
  store<f64>(x, third, 16);
  store<f64>(x, second, 8);
  store<f64>(x, rest / load<f64>(a));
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
    inline.always(finishFourForward(triangle, top, x + (top << 3)));
  }
}

/** x = L⁻ᵀ x, within the same block. */
export function solveBackward(triangle: usize, from: usize, to: usize, x: usize): void {
  const skip = from << 3;
  let top = to;
  while (top >= from + 4) {
    top -= 4;
    inline.always(finishFourBackward(triangle, top, x + (top << 3)));
    inline.always(addRows(triangle + skip, top, x + (top << 3), top - from, -1, x + skip));
  }
  for (let row = top; row-- > from;) {
    const entries = rowAt(triangle, row);
    const value = load<f64>(x + (row << 3)) / load<f64>(entries + (row << 3));
    store<f64>(x + (row << 3), value);
    for (let j = from; j < row; j++) {
      store<f64>(x + (j << 3), load<f64>(x + (j << 3)) - value * load<f64>(entries + (j << 3)));
    }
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
