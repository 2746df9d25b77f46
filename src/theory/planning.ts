/** Questions of design: how much power an FDP allows, and how many rows a target takes. */
import type { Monitor } from '../model/core/monitor';
import type { Scenario } from '../model/theory/scenario';
import type { PriorModel, Regime, TradeoffPoint } from '../model/theory/theory';
import { boundaryFdp, isWithinLimit } from './boundary';
import { maxTpp } from './phase-transition';
import { priorPath, priorPointsAt, samplePath } from './prior-curve';
import { fallingLogRoot, fallingRoot } from './roots';
import { modelAt } from './scenario';

/** The search for rows starts below this many for each column, and goes above only if it must. */
const USUAL_DELTA = 1e6;
/** Where it ends: at the most rows that can be counted, or this many for each signal. */
const MOST_ROWS = 1e15;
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
  return firstDelta((delta) => allowsTarget({ delta, epsilon }, target), epsilon, p);
}

/** The smallest δ at which the path of `modelWith(δ)` meets the target. */
export function smallestPriorDelta(
  modelWith: (delta: number) => PriorModel,
  target: TradeoffPoint,
  p?: number,
): number | null {
  const meets = (delta: number): boolean => {
    if (target.tpp < 1) {
      return bestPriorTpp(modelWith(delta), target.fdp) >= target.tpp;
    }
    const [fullPower] = priorPointsAt(modelWith(delta), [1]);
    return fullPower !== null && fullPower.fdp <= target.fdp;
  };
  return firstDelta(meets, modelWith(1).epsilon, p);
}

/** Bisects, on a log scale, for where a condition that more rows never break starts to hold. */
function firstDelta(holds: (delta: number) => boolean, epsilon: number, p?: number): number | null {
  const largest = p === undefined ? MOST_ROWS * epsilon : Math.floor(MOST_ROWS / p);
  const top = [USUAL_DELTA, Math.max(USUAL_DELTA, largest)].find(holds);
  if (top === undefined) {
    return null;
  }
  if (p === undefined) {
    return bisect(holds, SMALLEST_DELTA, top, (low, high) =>
      high > low * (1 + DELTA_PRECISION) ? Math.sqrt(low) * Math.sqrt(high) : high,
    );
  }
  const splitRows = (low: number, high: number): number =>
    Math.ceil(Math.sqrt(Math.max(low, 0.5) * (high - 1)));
  return bisect((n) => holds(n / p), 0, top * p, splitRows) / p;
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

/** What a target takes. Null where no number of rows will do; `n` needs p. */
export interface RowsNeeded {
  delta: number | null;
  n?: number | null;
}

export interface StudyPlan {
  fdp: number;
  bestTpp: number;
  priorBestTpp?: number;
  targets: { tpp: number; necessary: RowsNeeded; forPrior?: RowsNeeded }[];
}

/** The best TPP at an FDP, and the fewest rows that reach each of `tpps` at that FDP. */
export function makePlan(
  scenario: Scenario,
  fdp: number,
  tpps: readonly number[],
  monitor: Monitor,
): StudyPlan {
  return {
    fdp,
    bestTpp: bestTpp(scenario, fdp),
    priorBestTpp: scenario.model && bestPriorTpp(scenario.model, fdp),
    targets: tpps.filter((tpp) => tpp > 0).map((tpp) => rowsFor(scenario, { tpp, fdp }, monitor)),
  };
}

function rowsFor(
  scenario: Scenario,
  target: TradeoffPoint,
  monitor: Monitor,
): StudyPlan['targets'][number] {
  const { prior, epsilon } = scenario;
  const p = scenario.counts?.p;
  const asRows = (delta: number | null): RowsNeeded =>
    p === undefined ? { delta } : { delta, n: delta === null ? null : Math.round(delta * p) };

  const necessary = asRows(smallestDelta(epsilon, target, p));
  if (!prior) {
    return { tpp: target.tpp, necessary };
  }
  const tryDelta = (delta: number): PriorModel => {
    monitor();
    return modelAt(scenario, prior, delta);
  };
  return { tpp: target.tpp, necessary, forPrior: asRows(smallestPriorDelta(tryDelta, target, p)) };
}
