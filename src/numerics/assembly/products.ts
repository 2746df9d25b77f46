// Products with a matrix stored by columns. `stride` is the bytes from one column to the next.
import { addFourColumns, addFourDots, addProduct, addTo, laneSum } from './lanes';
import { axpy, dot } from './vector';

/** Rows to a block of `crossProducts`, in bytes: four columns of it stay in the first cache. */
const BLOCK_BYTES: usize = 4096;
/** Right-hand columns to a block: they stay in the second cache. */
const BLOCK_COLUMNS: usize = 128;

/** The column that entry `position` of `list` names. */
function listed(matrix: usize, stride: usize, list: usize, position: usize): usize {
  return matrix + stride * load<u32>(list + (position << 2));
}

/** out[j] = column j · x, for the first `count` columns. */
export function transposeTimes(
  matrix: usize,
  stride: usize,
  count: usize,
  x: usize,
  length: usize,
  out: usize,
): void {
  memory.fill(out, 0, count << 3);
  let j: usize = 0;
  for (; j + 4 <= count; j += 4) {
    const a = matrix + j * stride;
    addFourDots(a, a + stride, a + 2 * stride, a + 3 * stride, x, length, 1, out + (j << 3));
  }
  for (; j < count; j++) {
    store<f64>(out + (j << 3), dot(matrix + j * stride, x, length));
  }
}

/** out[k] = column list[k] · x */
export function listedDots(
  matrix: usize,
  stride: usize,
  list: usize,
  count: usize,
  x: usize,
  length: usize,
  out: usize,
): void {
  let k: usize = 0;
  for (; k + 4 <= count; k += 4) {
    const a = listed(matrix, stride, list, k);
    const b = listed(matrix, stride, list, k + 1);
    const c = listed(matrix, stride, list, k + 2);
    const d = listed(matrix, stride, list, k + 3);
    v128.store(out + (k << 3), f64x2.splat(0));
    v128.store(out + (k << 3), f64x2.splat(0), 16);
    addFourDots(a, b, c, d, x, length, 1, out + (k << 3));
  }
  for (; k < count; k++) {
    store<f64>(out + (k << 3), dot(listed(matrix, stride, list, k), x, length));
  }
}

/** out = Σ weights[k] · column list[k] */
export function combineColumns(
  matrix: usize,
  stride: usize,
  list: usize,
  weights: usize,
  count: usize,
  length: usize,
  out: usize,
): void {
  memory.fill(out, 0, length << 3);
  addColumns(matrix, stride, list, weights, count, length, 1, out);
}

/** out += sign · Σ weights[k] · column list[k] */
export function addColumns(
  matrix: usize,
  stride: usize,
  list: usize,
  weights: usize,
  count: usize,
  length: usize,
  sign: f64,
  out: usize,
): void {
  let k: usize = 0;
  for (; k + 4 <= count; k += 4) {
    const a = listed(matrix, stride, list, k);
    const b = listed(matrix, stride, list, k + 1);
    const c = listed(matrix, stride, list, k + 2);
    const d = listed(matrix, stride, list, k + 3);
    addFourColumns(a, b, c, d, weights + (k << 3), length, sign, out);
  }
  for (; k < count; k++) {
    axpy(sign * load<f64>(weights + (k << 3)), listed(matrix, stride, list, k), out, length);
  }
}

/** out += Σ weights[k] · column list[k], rounded as by one `axpy` after another. Quickest with four. */
export function addColumnsInTurn(
  matrix: usize,
  stride: usize,
  list: usize,
  weights: usize,
  count: usize,
  length: usize,
  out: usize,
): void {
  const whole = count === 4 ? length & ~3 : 0;
  if (whole > 0) {
    let a = listed(matrix, stride, list, 0);
    let b = listed(matrix, stride, list, 1);
    let c = listed(matrix, stride, list, 2);
    let d = listed(matrix, stride, list, 3);
    const weightA = v128.load64_splat(weights);
    const weightB = v128.load64_splat(weights, 8);
    const weightC = v128.load64_splat(weights, 16);
    const weightD = v128.load64_splat(weights, 24);
    const end = out + (whole << 3);
    for (let at = out; at < end; a += 32, b += 32, c += 32, d += 32, at += 32) {
      let low = addProduct(v128.load(at), weightA, v128.load(a));
      let high = addProduct(v128.load(at, 16), weightA, v128.load(a, 16));
      low = addProduct(low, weightB, v128.load(b));
      high = addProduct(high, weightB, v128.load(b, 16));
      low = addProduct(low, weightC, v128.load(c));
      high = addProduct(high, weightC, v128.load(c, 16));
      v128.store(at, addProduct(low, weightD, v128.load(d)));
      v128.store(at, addProduct(high, weightD, v128.load(d, 16)), 16);
    }
  }
  for (let k: usize = 0; k < count; k++) {
    const rest = listed(matrix, stride, list, k) + (whole << 3);
    axpy(load<f64>(weights + (k << 3)), rest, out + (whole << 3), length - whole);
  }
}

/** Adds the products of columns a to d with u and with v; only `rows` of the four are kept. `bytes` is not 0. */
function addTile(
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  u: usize,
  v: usize,
  bytes: usize,
  rows: usize,
  outU: usize,
  outV: usize,
): void {
  let au = f64x2.splat(0);
  let bu = au;
  let cu = au;
  let du = au;
  let av = au;
  let bv = au;
  let cv = au;
  let dv = au;
  // The exit between the two halves keeps V8 from loading both first, for which it lacks registers.
  for (; ; bytes -= 32, a += 32, b += 32, c += 32, d += 32, u += 32, v += 32) {
    let pairU = v128.load(u);
    let pairV = v128.load(v);
    let pair = v128.load(a);
    au = addProduct(au, pair, pairU);
    av = addProduct(av, pair, pairV);
    pair = v128.load(b);
    bu = addProduct(bu, pair, pairU);
    bv = addProduct(bv, pair, pairV);
    pair = v128.load(c);
    cu = addProduct(cu, pair, pairU);
    cv = addProduct(cv, pair, pairV);
    pair = v128.load(d);
    du = addProduct(du, pair, pairU);
    dv = addProduct(dv, pair, pairV);
    if (bytes === 16) break;
    pairU = v128.load(u, 16);
    pairV = v128.load(v, 16);
    pair = v128.load(a, 16);
    au = addProduct(au, pair, pairU);
    av = addProduct(av, pair, pairV);
    pair = v128.load(b, 16);
    bu = addProduct(bu, pair, pairU);
    bv = addProduct(bv, pair, pairV);
    pair = v128.load(c, 16);
    cu = addProduct(cu, pair, pairU);
    cv = addProduct(cv, pair, pairV);
    pair = v128.load(d, 16);
    du = addProduct(du, pair, pairU);
    dv = addProduct(dv, pair, pairV);
    if (bytes === 32) break;
  }
  addSums(outU, rows, au, bu, cu, du);
  if (outV !== outU) {
    addSums(outV, rows, av, bv, cv, dv);
  }
}

function addSums(out: usize, rows: usize, a: v128, b: v128, c: v128, d: v128): void {
  addTo(out, laneSum(a));
  if (rows > 1) addTo(out + 8, laneSum(b));
  if (rows > 2) addTo(out + 16, laneSum(c));
  if (rows > 3) addTo(out + 24, laneSum(d));
}

/**
 * Entry a of column b of `out` = left column a · right column b, for listed columns of two matrices
 * with one stride, padded with zeros to whole pairs. An entry's bits do not depend on its place.
 * Entries with a > b + `reach` may be left at zero.
 */
export function crossProducts(
  leftMatrix: usize,
  leftList: usize,
  leftCount: usize,
  rightMatrix: usize,
  rightList: usize,
  rightCount: usize,
  stride: usize,
  length: usize,
  out: usize,
  outStride: usize,
  reach: isize,
): void {
  for (let b: usize = 0; b < rightCount; b++) {
    memory.fill(out + b * outStride, 0, leftCount << 3);
  }
  const bytes = ((length + 1) >> 1) << 4;
  for (let first: usize = 0; first < rightCount; first += BLOCK_COLUMNS) {
    const last = min(first + BLOCK_COLUMNS, rightCount) - 1;
    // With one tile's worth on the right nothing is read twice, so whole columns stream best.
    const together = rightCount <= 2 ? bytes : BLOCK_BYTES;
    for (let top: usize = 0; top < bytes; top += together) {
      const bottom = min(top + together, bytes);
      for (let a: usize = 0; a < leftCount; a += 4) {
        const columnA = listed(leftMatrix, stride, leftList, a);
        const columnB = listed(leftMatrix, stride, leftList, min(a + 1, leftCount - 1));
        const columnC = listed(leftMatrix, stride, leftList, min(a + 2, leftCount - 1));
        const columnD = listed(leftMatrix, stride, leftList, min(a + 3, leftCount - 1));
        for (let b = <usize>max(<isize>first, <isize>a - reach); b <= last; b += 2) {
          const next = min(b + 1, last);
          for (let at = top; at < bottom; at += BLOCK_BYTES) {
            addTile(
              columnA + at,
              columnB + at,
              columnC + at,
              columnD + at,
              listed(rightMatrix, stride, rightList, b) + at,
              listed(rightMatrix, stride, rightList, next) + at,
              min(BLOCK_BYTES, bottom - at),
              leftCount - a,
              out + b * outStride + (a << 3),
              out + next * outStride + (a << 3),
            );
          }
        }
      }
    }
  }
}

/** Exchanges rows a and b, and columns a and b, of a symmetric matrix. */
export function swapSymmetric(matrix: usize, stride: usize, size: usize, a: usize, b: usize): void {
  const columnA = matrix + a * stride;
  const columnB = matrix + b * stride;
  const diagonalA = load<f64>(columnA + (a << 3));
  const diagonalB = load<f64>(columnB + (b << 3));
  for (let k: usize = 0; k < size; k++) {
    if (k !== a && k !== b) {
      const fromA = load<f64>(columnA + (k << 3));
      const fromB = load<f64>(columnB + (k << 3));
      store<f64>(columnA + (k << 3), fromB);
      store<f64>(columnB + (k << 3), fromA);
      store<f64>(matrix + k * stride + (a << 3), fromB);
      store<f64>(matrix + k * stride + (b << 3), fromA);
    }
  }
  store<f64>(columnA + (a << 3), diagonalB);
  store<f64>(columnB + (b << 3), diagonalA);
}

/** Entry b of column a of `out` = entry a of column b of `matrix`. With `above`, only where a < b. */
export function transposeInto(
  matrix: usize,
  stride: usize,
  rows: usize,
  columns: usize,
  above: bool,
  out: usize,
): void {
  // Eight columns at a time fill whole cache lines of `out`.
  for (let first: usize = 0; first < columns; first += 8) {
    const end = min(first + 8, columns);
    const height = above ? end : rows;
    for (let a: usize = 0; a < height; a++) {
      for (let b = above ? max(first, a + 1) : first; b < end; b++) {
        store<f64>(out + a * stride + (b << 3), load<f64>(matrix + b * stride + (a << 3)));
      }
    }
  }
}

/** norms[j] = √(‖column j‖² + ridge), and products[j] = column j · y. */
export function normsAndProducts(
  matrix: usize,
  stride: usize,
  count: usize,
  y: usize,
  length: usize,
  ridge: f64,
  norms: usize,
  products: usize,
): void {
  for (let at: usize = 0; at < count << 3; at += 8, matrix += stride) {
    store<f64>(norms + at, sqrt(dot(matrix, matrix, length) + ridge));
    store<f64>(products + at, dot(matrix, y, length));
  }
}
