/** The theory's numbers at chosen TPPs. */
import type { Monitor } from '../model/core/monitor';
import { power } from '../model/core/power';
import type { Effect } from '../model/theory/prior';
import type { Counts, Scenario } from '../model/theory/scenario';
import type { PriorModel } from '../model/theory/theory';
import { attainingEffects, boundaryFdp, isWithinLimit, largestFdp } from './boundary';
import { predictedSignalsBeforeFirstFalse } from './first-false';
import { criticalEpsilon, maxTpp } from './phase-transition';
import { makePlan, type StudyPlan } from './planning';
import { priorPointsAt } from './prior-curve';

export interface Targets {
  tpps?: number[];
  /** Asks for a plan. `tpps` may then lie past the largest TPP. */
  fdp?: number;
}

/** The nulls are for a target past the largest TPP. */
interface BoundaryRow {
  tpp: number;
  fdp: number | null;
  largestFdp: number | null;
  attainingEffects: Effect[] | null;
}

/** The nulls are for a TPP that the prior's path never reaches. */
interface PriorRow {
  tpp: number;
  fdp: number | null;
  lambda: number | null;
  mse: number | null;
}

export interface BoundaryValues extends Partial<Counts> {
  delta: number;
  epsilon: number;
  criticalEpsilon: number;
  maxTpp: number;
  points: BoundaryRow[];
  priorPoints?: PriorRow[];
  lambdaScale?: 'sum';
  /** A heuristic. */
  predictedSignalsBeforeFirstFalse?: number;
  plan?: StudyPlan;
}

export function boundaryValues(
  scenario: Scenario,
  { tpps: asked, fdp }: Targets,
  monitor: Monitor,
): BoundaryValues {
  const { delta, epsilon, counts, model } = scenario;
  const limit = maxTpp(scenario);
  const tpps = asked ?? roundTpps(limit);
  return {
    delta,
    epsilon,
    ...counts,
    criticalEpsilon: criticalEpsilon(delta),
    maxTpp: limit,
    points: tpps.map((tpp) => boundaryRow(scenario, tpp, fdp !== undefined)),
    ...(model && priorValues(model, tpps, counts)),
    plan: fdp === undefined ? undefined : makePlan(scenario, fdp, asked ?? [], monitor),
  };
}

/** Ten to twenty-five round TPPs, and the largest. */
function roundTpps(limit: number): number[] {
  const unit = power(10, Math.floor(Math.log10(limit / 10)));
  const step = unit * ([5, 2].find((factor) => factor * unit <= limit / 10) ?? 1);
  const below = Array.from({ length: 25 }, (_, index) =>
    Number(((index + 1) * step).toPrecision(3)),
  );
  return [...below.filter((tpp) => tpp < limit), limit];
}

function boundaryRow(scenario: Scenario, tpp: number, isTarget: boolean): BoundaryRow {
  if (isTarget && !isWithinLimit(scenario, tpp)) {
    return { tpp, fdp: null, largestFdp: null, attainingEffects: null };
  }
  return {
    tpp,
    fdp: boundaryFdp(scenario, tpp),
    largestFdp: largestFdp(scenario, tpp),
    attainingEffects: attainingEffects(scenario, tpp),
  };
}

function priorValues(model: PriorModel, tpps: number[], counts?: Counts): Partial<BoundaryValues> {
  const priorPoints = priorPointsAt(model, tpps).map((point, index) => ({
    tpp: tpps[index],
    fdp: point?.fdp ?? null,
    lambda: point?.lambda ?? null,
    mse: point?.mse ?? null,
  }));
  return {
    priorPoints,
    lambdaScale: 'sum',
    predictedSignalsBeforeFirstFalse: counts && predictedSignalsBeforeFirstFalse(model, counts.p),
  };
}
