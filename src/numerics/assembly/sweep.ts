// A symmetric matrix T = base − Σ left_q · right_qᵀ, whose terms wait to be subtracted together.
// `size` is a multiple of four, and `base` is read on and below its diagonal. The terms are stored by
// blocks of four rows: a block holds those rows of one term after another, and is `blockBytes` long.
import { addProduct } from './lanes';

/** Where a row of the first term is. Each further term's is 32 bytes on. */
function termRow(terms: usize, blockBytes: usize, row: usize): usize {
  return terms + (row >> 2) * blockBytes + ((row & 3) << 3);
}

function baseEntry(base: usize, stride: usize, a: usize, b: usize): usize {
  return base + min(a, b) * stride + (max(a, b) << 3);
}

/** out = column j of T, which has `count` terms. */
export function sweptColumn(
  base: usize,
  stride: usize,
  size: usize,
  left: usize,
  right: usize,
  blockBytes: usize,
  count: usize,
  j: usize,
  out: usize,
): void {
  for (let a: usize = 0; a < size; a++) {
    store<f64>(out + (a << 3), load<f64>(baseEntry(base, stride, a, j)));
  }
  const weights = termRow(right, blockBytes, j);
  for (const end = out + (size << 3); out < end; out += 32, left += blockBytes) {
    let low = f64x2.splat(0);
    let high = low;
    for (let at: usize = 0; at < count << 5; at += 32) {
      const weight = v128.load64_splat(weights + at);
      low = addProduct(low, weight, v128.load(left + at));
      high = addProduct(high, weight, v128.load(left + at, 16));
    }
    subtractFour(out, low, high);
  }
}

/** Sweeps on j, given T's `column` j, by adding one more term. With `sign` −1 it undoes a sweep. */
export function addSweep(
  base: usize,
  stride: usize,
  size: usize,
  left: usize,
  right: usize,
  blockBytes: usize,
  count: usize,
  j: usize,
  column: usize,
  sign: f64,
): void {
  const inverse = 1 / load<f64>(column + (j << 3));
  for (let a: usize = 0; a < size; a++) {
    const entry = load<f64>(column + (a << 3));
    const at = termRow(count << 5, blockBytes, a);
    store<f64>(left + at, entry);
    store<f64>(right + at, entry * inverse);
    store<f64>(baseEntry(base, stride, a, j), sign * entry * inverse);
  }
  store<f64>(baseEntry(base, stride, j, j), -inverse);
  // Row and column j are now in `base` alone.
  for (let q: usize = 0; q <= count; q++) {
    store<f64>(termRow(left + (q << 5), blockBytes, j), 0);
    store<f64>(termRow(right + (q << 5), blockBytes, j), 0);
  }
}

function subtractFour(at: usize, low: v128, high: v128): void {
  v128.store(at, f64x2.sub(v128.load(at), low));
  v128.store(at, f64x2.sub(v128.load(at, 16), high), 16);
}

/** Subtracts one block of `left` times one of `right` from four rows of four columns. */
function subtractTile(tile: usize, stride: usize, left: usize, right: usize, bytes: usize): void {
  let lowA = f64x2.splat(0);
  let lowB = lowA;
  let lowC = lowA;
  let lowD = lowA;
  let highA = lowA;
  let highB = lowA;
  let highC = lowA;
  let highD = lowA;
  for (const end = left + bytes; left < end; left += 32, right += 32) {
    const low = v128.load(left);
    const high = v128.load(left, 16);
    let weight = v128.load64_splat(right);
    lowA = addProduct(lowA, low, weight);
    highA = addProduct(highA, high, weight);
    weight = v128.load64_splat(right, 8);
    lowB = addProduct(lowB, low, weight);
    highB = addProduct(highB, high, weight);
    weight = v128.load64_splat(right, 16);
    lowC = addProduct(lowC, low, weight);
    highC = addProduct(highC, high, weight);
    weight = v128.load64_splat(right, 24);
    lowD = addProduct(lowD, low, weight);
    highD = addProduct(highD, high, weight);
  }
  subtractFour(tile, lowA, highA);
  subtractFour(tile + stride, lowB, highB);
  subtractFour(tile + 2 * stride, lowC, highC);
  subtractFour(tile + 3 * stride, lowD, highD);
}

/** Subtracts whole blocks of terms from `base`. */
export function subtractTerms(
  base: usize,
  stride: usize,
  size: usize,
  left: usize,
  right: usize,
  blockBytes: usize,
): void {
  for (let b: usize = 0; b < size; b += 4) {
    for (let a = b; a < size; a += 4) {
      const rows = termRow(left, blockBytes, a);
      const columns = termRow(right, blockBytes, b);
      inline.always(subtractTile(baseEntry(base, stride, a, b), stride, rows, columns, blockBytes));
    }
  }
}
