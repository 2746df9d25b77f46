/** Linear algebra on arrays from an `Arena`. Lists of columns and weights may be any array. */
import { Arena } from './arena';
import type { Matrix } from './matrix';
import { shareColumns } from './second-core';
import { kernels } from './wasm';

const scratch = new Arena();
let stagedColumns = scratch.indices(0);
let stagedWeights = scratch.vector(0);

/** Copies two lists end to end to where kernels can read them. Valid until the next call. */
function stageColumns(first: ArrayLike<number>, second: ArrayLike<number> = []): number {
  const length = first.length + second.length;
  if (stagedColumns.length < length) {
    const larger = scratch.indices(2 * length);
    scratch.free(stagedColumns);
    stagedColumns = larger;
  }
  stagedColumns.set(first);
  stagedColumns.set(second, first.length);
  return stagedColumns.byteOffset;
}

function stageWeights(weights: ArrayLike<number>): number {
  if (stagedWeights.length < weights.length) {
    const larger = scratch.vector(2 * weights.length);
    scratch.free(stagedWeights);
    stagedWeights = larger;
  }
  stagedWeights.set(weights);
  return stagedWeights.byteOffset;
}

export function dot(x: Float64Array, y: Float64Array): number {
  return kernels.dot(x.byteOffset, y.byteOffset, x.length);
}

export function l2Norm(x: Float64Array): number {
  return Math.sqrt(dot(x, x));
}

/** y += alpha · x */
export function axpy(alpha: number, x: Float64Array, y: Float64Array): void {
  kernels.axpy(alpha, x.byteOffset, y.byteOffset, x.length);
}

/** out[positions[k]] = factor · values[k]. Here the list, too, is from an arena. */
export function scatter(
  factor: number,
  values: Float64Array,
  positions: Int32Array,
  out: Float64Array,
): void {
  kernels.scatter(
    factor,
    values.byteOffset,
    positions.byteOffset,
    positions.length,
    out.byteOffset,
  );
}

/** out[j] = column j · vector, for the first `count` columns. */
export function transposeTimes(
  matrix: Matrix,
  vector: Float64Array,
  out: Float64Array,
  count = matrix.columns,
): void {
  const { stride, rows } = matrix;
  shareColumns('transposeTimes', count, rows, (from, length) => [
    matrix.pointer(from),
    8 * stride,
    length,
    vector.byteOffset,
    rows,
    out.byteOffset + 8 * from,
  ]);
}

/** out[k] = column columns[k] · vector. Here the list, too, is from an arena. */
export function listedDots(
  matrix: Matrix,
  columns: Int32Array,
  vector: Float64Array,
  out: Float64Array,
): void {
  kernels.listedDots(
    matrix.pointer(0),
    8 * matrix.stride,
    columns.byteOffset,
    columns.length,
    vector.byteOffset,
    matrix.rows,
    out.byteOffset,
  );
}

/** out = Σ weights[k] · column columns[k] */
export function combineColumns(
  matrix: Matrix,
  columns: ArrayLike<number>,
  weights: ArrayLike<number>,
  out: Float64Array,
): void {
  kernels.combineColumns(
    matrix.pointer(0),
    8 * matrix.stride,
    stageColumns(columns),
    stageWeights(weights),
    columns.length,
    matrix.rows,
    out.byteOffset,
  );
}

/**
 * out[b · outStride + a] = column left[a] · column right[b], blocked for the caches. The right
 * columns may come from another matrix with as many rows.
 */
export function crossProducts(
  matrix: Matrix,
  left: ArrayLike<number>,
  right: ArrayLike<number>,
  out: Float64Array,
  outStride: number,
  rightMatrix = matrix,
): void {
  multiply(matrix, left, rightMatrix, right, out, outStride, left.length);
}

/** As `crossProducts` of `columns` with the last `count` of them, but it uses their symmetry. */
export function gramColumns(
  matrix: Matrix,
  columns: Int32Array,
  count: number,
  out: Float64Array,
  outStride: number,
): void {
  const first = columns.length - count;
  multiply(matrix, columns, matrix, columns.subarray(first), out, outStride, first);
  const corner = out.byteOffset + 8 * first;
  kernels.transposeInto(corner, 8 * outStride, count, count, true, corner);
}

function multiply(
  matrix: Matrix,
  left: ArrayLike<number>,
  rightMatrix: Matrix,
  right: ArrayLike<number>,
  out: Float64Array,
  outStride: number,
  reach: number,
): void {
  const lists = stageColumns(left, right);
  shareColumns('crossProducts', left.length, matrix.rows * right.length, (from, count) => [
    matrix.pointer(0),
    lists + 4 * from,
    count,
    rightMatrix.pointer(0),
    lists + 4 * left.length,
    right.length,
    8 * matrix.stride,
    matrix.rows,
    out.byteOffset + 8 * from,
    8 * outStride,
    reach - from,
  ]);
}
