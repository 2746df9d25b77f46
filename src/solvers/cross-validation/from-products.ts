/** A fold's problem and its errors from the shared products, wherever those keep enough digits. */
import type { Fit, RegressionData } from '../../model/core/regression';
import { type Arena, withArena } from '../../numerics/arena';
import { axpy, combineColumns } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { kernels } from '../../numerics/wasm';
import type { Solvable } from '../estimator';
import { GramDesign } from '../gram-design';
import { type FitSettings, unscaled } from '../problem';
import { Scaling } from '../scaling';
import { productsOf, type SharedProducts } from './products';

/** A column's sum of squares may shrink this many times in the subtractions. Beyond it, digits are lost. */
const MOST_SHRINKAGE = 16;
/** How far a fold's product may then be off, as a share of the two columns' norms. */
const PRODUCT_ERROR = 16 * MOST_SHRINKAGE * Number.EPSILON;
/** A sum of squared errors may be this many times smaller than its terms, and still keep ten digits. */
const MOST_CANCELLATION = 1e5;

/** Where most columns become active and many leave again, in a matrix too large for the cache. */
export function repaysSweeping({ n, p }: RegressionData, lambdaRatio: number): boolean {
  return p >= 256 && n <= 3 * p && lambdaRatio <= 1e-3;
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
      : productsOf(scratch, data, origins, [heldOut])[0];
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
  isRough = false,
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
      isRough,
    },
  );
  const responseMean = intercept ? means[p] : 0;
  return {
    design,
    unscale: (solved, reuse) =>
      unscaled(solved, scaling.scales, scaling.means, responseMean, reuse),
  };
}

/**
 * The mean squared error of each fit on a fold's held-out rows, at a cost that does not grow with
 * their number. Nothing if its products were not kept, or if a fit is too nearly perfect.
 */
export function squaredErrors(
  { origins, parts }: SharedProducts,
  fold: number,
  fits: readonly Fit[],
): Float64Array | undefined {
  if (!parts) {
    return undefined;
  }
  return withArena((arena) => {
    const held = new Matrix(arena, origins.length + 1, origins.length + 1, 'dirty');
    held.data.set(parts[fold]);
    const image = arena.dirtyVector(held.rows);
    const errors = Float64Array.from(fits, (fit) => squaredError(held, origins, fit, image));
    return errors.includes(NaN) ? undefined : errors;
  });
}

/** A row's error is its predictors, response and 1, each less its origin, times (b, −1, `shift`). */
function squaredError(
  held: Matrix,
  origins: Float64Array,
  { intercept, coefficients: { columns, values } }: Fit,
  image: Float64Array,
): number {
  const { data, stride } = held;
  const [response, ones] = [origins.length - 1, origins.length];
  let shift = intercept - origins[response];
  for (let k = 0; k < columns.length; k++) {
    shift += values[k] * origins[columns[k]];
  }
  combineColumns(held, columns, values, image);
  axpy(-1, held.column(response), image);
  axpy(shift, held.column(ones), image);

  const weight = data[ones * (stride + 1)];
  let sum = shift * image[ones] - image[response];
  let bulk = Math.abs(shift) * Math.sqrt(weight) + Math.sqrt(data[response * (stride + 1)]);
  for (let k = 0; k < columns.length; k++) {
    sum += values[k] * image[columns[k]];
    bulk += Math.abs(values[k]) * Math.sqrt(data[columns[k] * (stride + 1)]);
  }
  return MOST_CANCELLATION * sum >= bulk * bulk ? sum / weight : NaN;
}
