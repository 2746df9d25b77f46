/** The homotopy's knots as they are solved, signs and all, for work on a design that is prepared. */
import type { SparseVector } from '../model/core/regression';
import { bracket, interpolate, pastEndError } from '../model/path/fit-at';
import { withArena } from '../numerics/arena';
import {
  type HomotopyOptions,
  type Knot,
  largestLambda,
  lassoKnots,
  type PathEnd,
} from './homotopy/homotopy';
import type { Design } from './homotopy/tracker';

export type { Knot } from './homotopy/homotopy';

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
    const walk = lassoKnots(design, arena, { ...options, takesEveryKnot: !stop, onDependent });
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

/** The exact solution at any λ down to the path's end. */
export function coefficientsAt({ p, knots, end }: LassoPath, lambda: number): SparseVector {
  if (!(lambda >= end.lambda)) {
    throw pastEndError(lambda, end.lambda, end.reason);
  }
  const { upper, lower, share } = bracket([...knots, end], (point) => point.lambda, lambda);
  return interpolate(upper.coefficients, lower.coefficients, share, p);
}
