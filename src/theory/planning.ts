/** Questions of design: how much power an FDP allows, and how many rows a target takes. */
import type { PriorModel, Regime, TradeoffPoint } from '../model/theory';
import { boundaryFdp, isWithinLimit } from './boundary';
import { maxTpp } from './phase-transition';
import { priorPath, priorPointsAt, samplePath } from './prior-curve';
import { fallingLogRoot, fallingRoot } from './roots';

/** The search for rows gives up at this many for each column. */
const LARGEST_DELTA = 1e6;
const SMALLEST_DELTA = 1e-300;
const DELTA_PRECISION = 1e-10;

/** Whether some prior and λ reach the target. q* is positive even where it underflows. */
export function allowsTarget(regime: Regime, { tpp, fdp }: TradeoffPoint): boolean {
  return (fdp > 0 || tpp === 0) && isWithinLimit(regime, tpp) && boundaryFdp(regime, tpp) <= fdp;
}

/** The largest TPP that any prior and any λ reach with an FDP of at most `fdp`. */
export function bestTpp(regime: Regime, fdp: number): number {
  const limit = maxTpp(regime);
  if (fdp === 0) {
    return 0;
  }
  const room = (tpp: number): number => fdp - boundaryFdp(regime, Math.min(tpp, limit));
  return room(limit) >= 0 ? limit : fallingLogRoot(room, Number.MIN_VALUE, limit);
}

/** The same for one prior. A TPP under a millionth of the path's last counts as 0. */
export function bestPriorTpp(model: PriorModel, fdp: number): number {
  const path = priorPath(model);
  const points = samplePath(path);
  let best = 0;
  points.forEach((point, index) => {
    if (point.fdp > fdp || fdp === 0) {
      return;
    }
    const next = points[index + 1];
    const edge =
      next && next.fdp > fdp
        ? path.at(fallingRoot((alpha) => path.at(alpha).fdp - fdp, next.alpha, point.alpha))
        : point;
    best = Math.max(best, point.tpp, edge.tpp);
  });
  return best;
}

/**
 * The smallest δ at which q* allows the target: necessary, since q* is the best case over all
 * priors, but not sufficient. With p given, it is the smallest with a whole number of rows.
 */
export function smallestDelta(epsilon: number, target: TradeoffPoint, p?: number): number | null {
  return firstDelta((delta) => allowsTarget({ delta, epsilon }, target), p);
}

/** The smallest δ at which the path of `modelAt(δ)` meets the target. */
export function smallestPriorDelta(
  modelAt: (delta: number) => PriorModel,
  target: TradeoffPoint,
  p?: number,
): number | null {
  const meets = (delta: number): boolean => {
    if (target.tpp < 1) {
      return bestPriorTpp(modelAt(delta), target.fdp) >= target.tpp;
    }
    const [fullPower] = priorPointsAt(modelAt(delta), [1]);
    return fullPower !== null && fullPower.fdp <= target.fdp;
  };
  return firstDelta(meets, p);
}

/** Bisects, on a log scale, for where a condition that more rows never break starts to hold. */
function firstDelta(holds: (delta: number) => boolean, p?: number): number | null {
  if (!holds(LARGEST_DELTA)) {
    return null;
  }
  if (p === undefined) {
    return bisect(holds, SMALLEST_DELTA, LARGEST_DELTA, (low, high) =>
      high > low * (1 + DELTA_PRECISION) ? Math.sqrt(low) * Math.sqrt(high) : high,
    );
  }
  const splitRows = (low: number, high: number): number =>
    Math.ceil(Math.sqrt(Math.max(low, 0.5) * (high - 1)));
  return bisect((n) => holds(n / p), 0, LARGEST_DELTA * p, splitRows) / p;
}

/** Narrows from a `low` that fails and a `high` that holds, until `split` finds nothing between. */
function bisect(
  holds: (x: number) => boolean,
  low: number,
  high: number,
  split: (low: number, high: number) => number,
): number {
  const middle = split(low, high);
  if (middle <= low || middle >= high) {
    return high;
  }
  return holds(middle) ? bisect(holds, low, middle, split) : bisect(holds, middle, high, split);
}
