/** The fit at any place on a path. */
import { InputError } from '../core/errors';
import { formatNumber } from '../core/format';
import type { Fit, SparseVector } from '../core/regression';

/**
 * What lies between a path's steps. `knots`: the exact solution, linear in λ. `grid`: nothing, as
 * only the steps' own λ are solved. `sizes`: there is no λ, and step i has i variables.
 */
export type PathShape = 'knots' | 'grid' | 'sizes';

/** A fit at its λ, or at its number of variables where the method has no λ. */
export interface PathPoint extends Fit {
  position: number;
  /** On a relaxed path, the blend that it is. */
  gamma?: number;
}

/** A relaxed fit is γ times the path's own, plus 1 − γ times least squares on its support. */
export interface Relaxation {
  gamma: number;
  /** By falling λ. Each holds from its position down to the next, and none is needed above the first. */
  refits: PathPoint[];
}

export interface FittedPath {
  shape: PathShape;
  p: number;
  /** One for each step and, on a path of knots, one for its end. They may list zeros. */
  points: PathPoint[];
  /** Only of a path of knots. The `points` are not blended. */
  relaxation?: Relaxation;
}

/**
 * On a path of knots, the exact solution at that λ, or at the path's end if that comes first.
 * On any other path, the nearest point that was solved. Only a relaxed path heeds `gamma`, in place
 * of its own.
 */
export function fitAt(
  { shape, p, points, relaxation }: FittedPath,
  asked: number,
  gamma = relaxation?.gamma ?? 1,
): PathPoint {
  if (shape !== 'knots') {
    const distance = (point: PathPoint): number => Math.abs(point.position - asked);
    return points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
  }
  const position = Math.max(asked, points[points.length - 1].position);
  const { upper, lower, share } = bracket(points, (point) => point.position, position);
  const fit = { position, ...between(upper, lower, share, p) };
  if (!relaxation) {
    return fit;
  }
  const refit = gamma < 1 && relaxation.refits.findLast((each) => each.position >= position);
  return { ...fit, ...(refit && between(fit, refit, gamma, p)), gamma };
}

/** lower + share · (upper − lower) */
function between(upper: Fit, lower: Fit, share: number, p: number): Fit {
  return {
    intercept: lower.intercept + share * (upper.intercept - lower.intercept),
    coefficients: interpolate(upper.coefficients, lower.coefficients, share, p),
  };
}

/** The points on either side of a λ that is not below the last, and its share of the way up. */
export function bracket<Point>(
  points: readonly Point[],
  lambdaOf: (point: Point) => number,
  lambda: number,
): { upper: Point; lower: Point; share: number } {
  let above = 0;
  for (let limit = points.length - 1; above < limit;) {
    const middle = (above + limit) >> 1;
    if (lambdaOf(points[middle]) > lambda) {
      above = middle + 1;
    } else {
      limit = middle;
    }
  }
  const lower = points[above];
  if (above === 0) {
    return { upper: lower, lower, share: 0 };
  }
  const upper = points[above - 1];
  return { upper, lower, share: (lambda - lambdaOf(lower)) / (lambdaOf(upper) - lambdaOf(lower)) };
}

/** By column, and all zero between uses, so that a sparse fit costs no time in p. */
let dense = new Float64Array(0);
let isAbove = new Uint8Array(0);

/** Sorting takes as long for each entry as a scan does for this many columns. */
const SORTING_COST = 12;

function nonzeroColumns(count: number): Int32Array {
  const columns = new Int32Array(count);
  for (let j = 0, found = 0; found < count; j++) {
    columns[found] = j;
    found += Number(dense[j] !== 0);
  }
  return columns;
}

/** The nonzero entries of lower + share · (upper − lower), by rising column. */
export function interpolate(
  upper: SparseVector,
  lower: SparseVector,
  share: number,
  p: number,
): SparseVector {
  if (dense.length < p) {
    dense = new Float64Array(p);
    isAbove = new Uint8Array(p);
  }
  for (let k = 0; k < lower.columns.length; k++) {
    dense[lower.columns[k]] = lower.values[k];
  }
  const listed = new Int32Array(upper.columns.length + lower.columns.length);
  let count = 0;
  for (let k = 0; k < upper.columns.length; k++) {
    const j = upper.columns[k];
    dense[j] += share * (upper.values[k] - dense[j]);
    isAbove[j] = 1;
    listed[count] = j;
    count += Number(dense[j] !== 0);
  }
  for (let k = 0; k < lower.columns.length; k++) {
    const j = lower.columns[k];
    if (!isAbove[j]) {
      dense[j] -= share * dense[j];
      listed[count] = j;
      count += Number(dense[j] !== 0);
    }
  }
  const columns = count * SORTING_COST < p ? listed.slice(0, count).sort() : nonzeroColumns(count);
  const values = new Float64Array(count);
  for (let k = 0; k < count; k++) {
    values[k] = dense[columns[k]];
    dense[columns[k]] = 0;
  }
  for (let k = 0; k < upper.columns.length; k++) {
    isAbove[upper.columns[k]] = 0;
  }
  return { columns, values };
}

/** The nonzero entries of a vector of p, by rising column. */
export function nonzeros(coefficients: SparseVector, p: number): SparseVector {
  return interpolate(coefficients, coefficients, 0, p);
}

export function pastEndError(lambda: number, end: number, reason: string): InputError {
  const why =
    reason === 'uncertified'
      ? 'its columns are too nearly dependent to certify a solution'
      : 'the method could not certify one';
  return new InputError(
    `There is no solution for λ = ${formatNumber(lambda, 6)}: the path ends at ` +
      `λ = ${formatNumber(end, 6)}, below which ${why}. Ask for a larger λ.`,
    { code: 'lambda-past-end' },
  );
}
