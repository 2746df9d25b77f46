/**
 * On a tall design, most of a fold's work would be its Gram matrix. That is the whole data's less the
 * held-out rows', so the whole one is formed once, and a fold is centred and scaled afterwards.
 */
import type { Monitor } from '../../model/core/monitor';
import type { RegressionData } from '../../model/core/regression';
import { type Arena, withArena } from '../../numerics/arena';
import { axpy, gramColumns } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { kernels } from '../../numerics/wasm';
import type { Solvable } from '../estimator';
import { GramDesign } from '../gram-design';
import { copyRows, type FitSettings, unscaled } from '../problem';
import { foldCount, splitRows } from './folds';

/** With more columns, a path ends before most of them enter, or the matrix is too large. */
const MOST_COLUMNS_PER_ROW = 1.25;
const MOST_COLUMNS = 4000;
/** Each part is a buffer of its own, and adds to the rounding of their sum. */
const MOST_PARTS = 20;

/** A column's sum of squares may shrink this many times in the subtractions. Beyond it, digits are lost. */
const MOST_SHRINKAGE = 16;
/** How far a fold's product may then be off, as a share of the two columns' norms. */
const PRODUCT_ERROR = 16 * MOST_SHRINKAGE * Number.EPSILON;

const SAMPLED_ROWS = 33;
const LEAST_BLOCK_ROWS = 1024;
const BLOCK_CELLS = 1 << 16;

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
  return Float64Array.from({ length: SAMPLED_ROWS }, at).sort()[SAMPLED_ROWS >> 1];
}

function blockOf(
  arena: Arena,
  data: RegressionData,
  origins: Float64Array,
  rows: Int32Array,
): Matrix {
  const { p, weights } = data;
  const block = new Matrix(arena, rows.length, p + 2, 'dirty');
  const roots = block.column(p + 1);
  for (let i = 0; i < rows.length; i++) {
    roots[i] = weights ? Math.sqrt(weights[rows[i]]) : 1;
  }
  for (let j = 0; j <= p; j++) {
    copyRows(columnOf(data, j), rows, block.data, j * block.stride);
    kernels.shiftAndScale(block.pointer(j), rows.length, origins[j], 0, 1);
    if (weights) {
      kernels.multiply(block.pointer(j), roots.byteOffset, rows.length);
    }
  }
  return block;
}

/** A block of rows at a time, so that the design is never copied whole. */
function productsOf(
  arena: Arena,
  data: RegressionData,
  origins: Float64Array,
  rows: Int32Array,
  monitor?: Monitor,
): Matrix {
  const size = data.p + 2;
  const columns = Int32Array.from({ length: size }, (_, j) => j);
  const blockRows = Math.max(LEAST_BLOCK_ROWS, Math.ceil(BLOCK_CELLS / size));
  const sum = new Matrix(arena, size, size, 'dirty');
  for (let first = 0; first < rows.length; first += blockRows) {
    monitor?.();
    withArena((scratch) => {
      const block = blockOf(scratch, data, origins, rows.subarray(first, first + blockRows));
      const part = first === 0 ? sum : new Matrix(scratch, size, size, 'dirty');
      gramColumns(block, columns, size, part.data, part.stride);
      if (part !== sum) {
        axpy(1, part.data, sum.data);
      }
    });
  }
  return sum;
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

function shared(values: Float64Array): Float64Array {
  const copy = new Float64Array(new SharedArrayBuffer(values.byteLength));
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
  return withArena((arena) => {
    if (sharing === 'whole') {
      const rows = new Int32Array(n).map((_, i) => i);
      return { origins, whole: shared(productsOf(arena, data, origins, rows, monitor).data) };
    }
    const sum = new Matrix(arena, p + 2, p + 2).data;
    const parts = Array.from({ length: foldCount(folds) }, (_, fold) => {
      const part = productsOf(arena, data, origins, splitRows(folds, fold).heldOut, monitor).data;
      axpy(1, part, sum);
      const kept = shared(part);
      arena.free(part);
      return kept;
    });
    return { origins, whole: shared(sum), parts };
  });
}

/** The other rows as `prepareProblem` would give them, or nothing if that cannot be done accurately. */
export function solvableWithout(
  arena: Arena,
  data: RegressionData,
  { intercept, standardize, penaltyFactors }: FitSettings,
  { origins, whole, parts }: SharedProducts,
  fold: number,
  heldOut: Int32Array,
): Solvable | undefined {
  const { p } = data;
  const n = data.n - heldOut.length;
  const held = parts ? arena.copyOf(parts[fold]) : productsOf(arena, data, origins, heldOut).data;
  const stride = held.length / (p + 2);
  const product = (a: number, b: number): number => whole[a * stride + b] - held[a * stride + b];
  const ones = p + 1;
  const weight = product(ones, ones);
  const offsets = origins.map((_, j) => product(ones, j) / weight);
  const variances = offsets.map((offset, j) => product(j, j) / weight - offset ** 2);
  const keepsDigits = (left: number, j: number): boolean =>
    MOST_SHRINKAGE * left >= whole[j * stride + j];
  if (!keepsDigits(weight, ones) || !variances.every((v, j) => keepsDigits(v * weight, j))) {
    return undefined;
  }

  const means = origins.map((origin, j) => origin + offsets[j]);
  const scales = new Float64Array(p);
  /** Zero for a column that stays at zero, and 1 for the response. */
  const multipliers = new Float64Array(p + 1).fill(1);
  for (let j = 0; j < p; j++) {
    const factor = penaltyFactors?.[j] ?? 1;
    const isVoid = variances[j] === 0 && (intercept || standardize);
    scales[j] = (standardize && !isVoid ? Math.sqrt(variances[j]) : 1) * factor;
    multipliers[j] = isVoid ? 0 : 1 / scales[j];
  }

  // Without an intercept, the means go back in.
  const restored = intercept ? new Float64Array(p + 1) : means;
  const writeColumn = (b: number, out: Float64Array): void => {
    const start = b * stride;
    for (let a = 0; a < out.length; a++) {
      const covariance = (whole[start + a] - held[start + a]) / weight - offsets[a] * offsets[b];
      out[a] = n * (covariance + restored[a] * restored[b]) * (multipliers[a] * multipliers[b]);
    }
  };
  const gram = new Matrix(arena, p, p, 'dirty');
  for (let j = 0; j < p; j++) {
    writeColumn(j, gram.column(j));
  }
  const ofResponse = new Float64Array(p + 1);
  writeColumn(p, ofResponse);
  arena.free(held);

  const design = new GramDesign(gram, ofResponse.subarray(0, p), Math.sqrt(ofResponse[p]), {
    maxRank: n - Number(intercept),
    productError: PRODUCT_ERROR,
  });
  const centres = intercept ? means : new Float64Array(p + 1);
  return {
    design,
    unscale: (solved, reuse) => unscaled(solved, scales, centres, centres[p], reuse),
  };
}
