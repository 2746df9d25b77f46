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
import { type FitSettings, unscaled } from '../problem';
import { copyColumns, copyRows } from '../rows';
import { Scaling } from '../scaling';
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
  const roots = block.column(p + 1).fill(1);
  if (weights) {
    rows.forEach((row, i) => (roots[i] = Math.sqrt(weights[row])));
  }
  for (let j = 0; j <= p; j++) {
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

function sharedCopy(values: Float64Array): Float64Array {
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
      return { origins, whole: sharedCopy(productsOf(arena, data, origins, rows, monitor).data) };
    }
    const sum = new Matrix(arena, p + 2, p + 2).data;
    const parts = Array.from({ length: foldCount(folds) }, (_, fold) => {
      const part = productsOf(arena, data, origins, splitRows(folds, fold).heldOut, monitor).data;
      axpy(1, part, sum);
      const kept = sharedCopy(part);
      arena.free(part);
      return kept;
    });
    return { origins, whole: sharedCopy(sum), parts };
  });
}

/** The products of the rows that a fold fits. */
function productsWithout(
  arena: Arena,
  data: RegressionData,
  { origins, whole, parts }: SharedProducts,
  fold: number,
  heldOut: Int32Array,
): Matrix {
  const rest = new Matrix(arena, data.p + 2, data.p + 2, 'dirty');
  rest.data.set(whole);
  withArena((scratch) => {
    const held = parts
      ? scratch.copyOf(parts[fold])
      : productsOf(scratch, data, origins, heldOut).data;
    axpy(-1, held, rest.data);
  });
  return rest;
}

/** The other rows as `prepareProblem` would give them, or nothing if that cannot be done accurately. */
export function solvableWithout(
  arena: Arena,
  data: RegressionData,
  settings: FitSettings,
  shared: SharedProducts,
  fold: number,
  heldOut: Int32Array,
): Solvable | undefined {
  const { p } = data;
  const { intercept } = settings;
  const { origins, whole } = shared;
  const n = data.n - heldOut.length;
  const products = productsWithout(arena, data, shared, fold, heldOut);
  const { stride } = products;
  const sums = products.column(p + 1);
  const weight = sums[p + 1];
  const offsets = arena.copyOf(origins.map((_, j) => sums[j] / weight));
  const variances = offsets.map(
    (offset, j) => products.data[j * stride + j] / weight - offset ** 2,
  );
  const keepsDigits = (left: number, j: number): boolean =>
    MOST_SHRINKAGE * left >= whole[j * stride + j];
  if (!keepsDigits(weight, p + 1) || !variances.every((v, j) => keepsDigits(v * weight, j))) {
    arena.free(products.data);
    return undefined;
  }

  const means = origins.map((origin, j) => origin + offsets[j]);
  const scaling = new Scaling(p, settings);
  const multipliers = means.map((mean, j) =>
    j < p ? 1 / scaling.decide(j, mean, Math.sqrt(variances[j])) : 1,
  );
  // Without an intercept, the means go back in.
  const restored = intercept ? arena.vector(p + 1) : arena.copyOf(means);
  kernels.recentreProducts(
    products.pointer(0),
    8 * stride,
    p + 1,
    weight,
    offsets.byteOffset,
    restored.byteOffset,
    n,
    arena.copyOf(multipliers).byteOffset,
  );

  const ofResponse = products.column(p);
  const design = new GramDesign(
    arena,
    products,
    ofResponse.subarray(0, p),
    Math.sqrt(ofResponse[p]),
    {
      maxRank: n - Number(intercept),
      productError: PRODUCT_ERROR,
    },
  );
  const responseMean = intercept ? means[p] : 0;
  return {
    design,
    unscale: (solved, reuse) =>
      unscaled(solved, scaling.scales, scaling.means, responseMean, reuse),
  };
}
