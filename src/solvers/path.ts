/** Whole Lasso paths as plain data, and the solution at any λ of one. */
import { InputError } from '../model/errors';
import { formatNumber } from '../model/format';
import type { SparseVector } from '../model/regression';
import { withArena } from '../numerics/arena';
import {
  type HomotopyOptions,
  type Knot,
  largestLambda,
  lassoKnots,
  type PathEnd,
} from './homotopy';
import type { Design } from './watch';

export type { Knot, PathEnd } from './homotopy';

export interface LassoPath {
  p: number;
  lambdaMax: number;
  knots: Knot[];
  end: PathEnd;
  /** Linearly dependent columns that tie on the path, where other solutions may fit as well. */
  dependentGroups: number[][];
}

export interface PathOptions extends Pick<HomotopyOptions, 'minLambda' | 'monitor'> {
  /** Ends the path at the first knot for which it is true. That knot is kept. */
  stop?: (knot: Knot) => boolean;
}

export function solvePath(design: Design, { stop, ...options }: PathOptions = {}): LassoPath {
  return withArena((arena) => {
    const knots: Knot[] = [];
    const groups = new Map<string, number[]>();
    const onDependent = (group: number[]): unknown => groups.set(group.join(), group);
    const walk = lassoKnots(design, arena, { ...options, onDependent });
    let next = walk.next();
    while (!next.done) {
      const knot = next.value;
      knots.push(knot);
      const { lambda, coefficients } = knot;
      next = stop?.(knot) ? walk.return({ lambda, reason: 'stopped', coefficients }) : walk.next();
    }
    const dependentGroups = [...groups.values()];
    return {
      p: design.p,
      lambdaMax: largestLambda(design),
      knots,
      end: next.value,
      dependentGroups,
    };
  });
}

interface PathPoint {
  lambda: number;
  coefficients: SparseVector;
}

/** The stored points on either side of a λ, and how far it lies from the lower to the upper. */
export interface Bracket<Point> {
  upper: Point;
  lower: Point;
  share: number;
}

export function bracket<Point extends PathPoint>(
  { knots, end }: { knots: readonly Point[]; end: Point & Pick<PathEnd, 'reason'> },
  lambda: number,
): Bracket<Point> {
  if (!(lambda >= end.lambda)) {
    const why =
      end.reason === 'uncertified'
        ? ', below which its columns are too nearly dependent to certify a solution'
        : '';
    throw new InputError(
      `There is no solution for λ = ${formatNumber(lambda, 6)}: the path ends at ` +
        `λ = ${formatNumber(end.lambda, 6)}${why}. Ask for a larger λ.`,
      { code: 'lambda-past-end' },
    );
  }
  let above = 0;
  for (let limit = knots.length; above < limit;) {
    const middle = (above + limit) >> 1;
    if (knots[middle].lambda > lambda) {
      above = middle + 1;
    } else {
      limit = middle;
    }
  }
  const lower = knots[above] ?? end;
  if (above === 0) {
    return { upper: lower, lower, share: 0 };
  }
  const upper = knots[above - 1];
  return { upper, lower, share: (lambda - lower.lambda) / (upper.lambda - lower.lambda) };
}

/** The nonzero coefficients within a bracket, by rising column. */
export function interpolate({ upper, lower, share }: Bracket<PathPoint>, p: number): SparseVector {
  const dense = new Float64Array(p);
  const below = lower.coefficients;
  for (let k = 0; k < below.columns.length; k++) {
    dense[below.columns[k]] = below.values[k];
  }
  const above = upper.coefficients;
  const nonzero: number[] = [];
  for (let k = 0; k < above.columns.length; k++) {
    const j = above.columns[k];
    dense[j] += share * (above.values[k] - dense[j]);
    if (dense[j] !== 0) {
      nonzero.push(j);
    }
  }
  const columns = new Int32Array(nonzero).sort();
  const values = new Float64Array(columns.length);
  for (let k = 0; k < columns.length; k++) {
    values[k] = dense[columns[k]];
  }
  return { columns, values };
}

/** The nonzero entries of a vector of p, by rising column. */
export function nonzeros(coefficients: SparseVector, p: number): SparseVector {
  const point = { lambda: 0, coefficients };
  return interpolate({ upper: point, lower: point, share: 0 }, p);
}

/** The exact solution at any λ down to the path's end. */
export function coefficientsAt(path: LassoPath, lambda: number): SparseVector {
  return interpolate(bracket<PathPoint>(path, lambda), path.p);
}
