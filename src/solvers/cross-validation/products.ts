/**
 * On a tall design, most of a fold's work would be its Gram matrix. That is the whole data's less the
 * held-out rows', so the whole one is formed once, and a fold is centred and scaled afterwards.
 */
import type { Monitor } from '../../model/core/monitor';
import type { RegressionData } from '../../model/core/regression';
import { type Arena, withArena } from '../../numerics/arena';
import { axpy, gramColumns } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { sharedVector } from '../../numerics/symmetric';
import { kernels } from '../../numerics/wasm';
import type { FitSettings } from '../problem';
import { copyColumns, copyRows, weightsOf } from '../rows';
import { foldCount, splitRows } from './folds';

/** With more columns, a path ends before most of them enter, or the matrix is too large. */
const MOST_COLUMNS_PER_ROW = 1.25;
const MOST_COLUMNS = 4000;
/** Each part is a buffer of its own, and adds to the rounding of their sum. */
const MOST_PARTS = 20;

const SAMPLED_ROWS = 33;
const LEAST_BLOCK_ROWS = 1024;
const BLOCK_CELLS = 1 << 15;

/** The weighted products of p + 2 columns: the predictors, the response, and a column of ones. */
export interface SharedProducts {
  /** A typical value of each, which is subtracted first. */
  origins: Float64Array;
  /** On shared memory, laid out as a `Matrix`. */
  whole: Float64Array;
  /** The same of each fold's held-out rows, where they are kept. */
  parts?: Float64Array[];
}

/**
 * `by-fold` forms the whole as the sum of the folds' parts, and keeps those, which halves the work.
 * It is for where they take no more room than the design.
 */
export type Sharing = 'whole' | 'by-fold';

function columnOf({ n, p, x, y }: RegressionData, j: number): Float64Array {
  return j < p ? x.subarray(j * n, (j + 1) * n) : y;
}

/** One of the column's own values, so that a constant becomes exactly zero. */
function sampledMedian(column: Float64Array): number {
  const at = (_: unknown, k: number): number =>
    column[Math.floor((k * column.length) / SAMPLED_ROWS)];
  return new Float64Array(SAMPLED_ROWS).map(at).sort()[SAMPLED_ROWS >> 1];
}

function blockOf(
  arena: Arena,
  data: RegressionData,
  origins: Float64Array,
  rows: Int32Array,
): Matrix {
  const { n, p, x, y, weights } = data;
  const block = new Matrix(arena, rows.length, p + 2, 'dirty');
  copyColumns(x.subarray(0, n * p), n, rows, block.data, block.stride);
  copyRows(y, rows, block.column(p));
  const roots = block.column(p + 1);
  roots.set(weightsOf(data, rows)?.map(Math.sqrt) ?? new Float64Array(rows.length).fill(1));
  for (let j = 0; j <= p; j++) {
    kernels.shiftAndScale(block.pointer(j), rows.length, origins[j], 0, 1);
    if (weights) {
      kernels.multiply(block.pointer(j), roots.byteOffset, rows.length);
    }
  }
  return block;
}

/**
 * The products of each list of rows. A block at a time, so that the design is never copied whole, and
 * the lists in step, so that random folds find their rows in the cache.
 */
export function productsOf(
  arena: Arena,
  data: RegressionData,
  origins: Float64Array,
  lists: readonly Int32Array[],
  monitor?: Monitor,
): Float64Array[] {
  const size = data.p + 2;
  const columns = Int32Array.from({ length: size }, (_, j) => j);
  const blockRows = Math.max(LEAST_BLOCK_ROWS, Math.ceil(BLOCK_CELLS / size));
  const sums = lists.map(() => new Matrix(arena, size, size, 'dirty'));
  const longest = Math.max(...lists.map((rows) => rows.length));
  for (let first = 0; first < longest; first += blockRows) {
    lists.forEach((rows, k) =>
      withArena((scratch) => {
        monitor?.();
        const block = blockOf(scratch, data, origins, rows.subarray(first, first + blockRows));
        const part = first === 0 ? sums[k] : new Matrix(scratch, size, size, 'dirty');
        gramColumns(block, columns, size, part.data, part.stride);
        if (part !== sums[k]) {
          axpy(1, part.data, sums[k].data);
        }
      }),
    );
  }
  return sums.map((sum) => sum.data);
}

/** Nothing where the folds are better fitted from their rows. */
export function sharingFor(
  { n, p }: RegressionData,
  { penaltyFactors = [] }: FitSettings,
  count: number,
): Sharing | undefined {
  const hasFreeColumns = Array.from(penaltyFactors).includes(0);
  if (p > Math.min(MOST_COLUMNS_PER_ROW * n, MOST_COLUMNS) || hasFreeColumns) {
    return undefined;
  }
  return count * (p + 2) <= n && count <= MOST_PARTS ? 'by-fold' : 'whole';
}

function sharedCopy(values: Float64Array): Float64Array {
  const copy = sharedVector(values.length);
  copy.set(values);
  return copy;
}

export function shareProducts(
  data: RegressionData,
  sharing: Sharing,
  folds: Int32Array,
  monitor?: Monitor,
): SharedProducts {
  const { n, p } = data;
  const origins = Float64Array.from({ length: p + 1 }, (_, j) => sampledMedian(columnOf(data, j)));
  const lists =
    sharing === 'whole'
      ? [new Int32Array(n).map((_, i) => i)]
      : Array.from({ length: foldCount(folds) }, (_, fold) => splitRows(folds, fold).heldOut);
  return withArena((arena) => {
    const [sum, ...others] = productsOf(arena, data, origins, lists, monitor);
    const parts = sharing === 'whole' ? undefined : [sum, ...others].map(sharedCopy);
    others.forEach((part) => axpy(1, part, sum));
    return { origins, whole: sharedCopy(sum), parts };
  });
}
