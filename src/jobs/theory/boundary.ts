/** The theory at chosen TPPs, as numbers and in words. */
import { theoryFigures } from '../../figures/theory-diagram';
import { describeSetting, describeShare } from '../../figures/theory-words';
import type { Fact, PlanTable } from '../../model/diagram-protocol';
import type { Figure } from '../../model/figure';
import type { Notice } from '../../model/notice';
import type { Effect } from '../../model/prior';
import type { PriorModel } from '../../model/theory';
import type { Counts, SettingOptions, TheorySetting } from '../../model/theory-setting';
import { attainingEffects, boundaryFdp, isWithinLimit, largestFdp } from '../../theory/boundary';
import { predictedSignalsBeforeFirstFalse } from '../../theory/first-false';
import { criticalEpsilon, maxTpp } from '../../theory/phase-transition';
import { priorPointsAt } from '../../theory/prior-curve';
import { resolveSetting } from '../../theory/setting';
import type { JobContext } from '../job';
import { makePlan, planTable, type Plan } from './plan';
import { headlineAt, phaseSentence, priorFacts } from './sentences';

interface BoundaryRequest {
  setting: SettingOptions;
  tpps?: number[];
  /** Asks for a plan. `tpps` are then targets, and may lie past the largest TPP. */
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
  plan?: Plan;
}

export interface BoundaryReport {
  values: BoundaryValues;
  headline: string;
  setting: string;
  phase: string;
  facts: Fact[];
  plan?: PlanTable;
  notices: Notice[];
}

const HEADLINE_TPP = 0.9;

export function boundary(request: BoundaryRequest, { monitor }: JobContext): BoundaryReport {
  const setting = resolveSetting(request.setting);
  const { delta, epsilon, counts, model } = setting;
  const limit = maxTpp(setting);
  const tpps = request.tpps ?? roundTpps(limit);
  const points = tpps.map((tpp) => boundaryRow(setting, tpp, request.fdp !== undefined));
  const plan =
    request.fdp === undefined
      ? undefined
      : makePlan(setting, request.fdp, request.tpps ?? [], monitor);

  const values: BoundaryValues = {
    delta,
    epsilon,
    ...counts,
    criticalEpsilon: criticalEpsilon(delta),
    maxTpp: limit,
    points,
    ...(model && priorValues(model, tpps, counts)),
    plan,
  };
  return {
    values,
    headline: headlineAt(setting, request.tpps?.at(-1) ?? HEADLINE_TPP),
    setting: describeSetting(setting),
    phase: phaseSentence(setting),
    facts: model ? priorFacts(setting, model) : [],
    plan: plan && planTable(setting, plan),
    notices: noticesFor(values),
  };
}

export function boundaryFigures({ setting, tpps = [], fdp }: BoundaryRequest): Figure[] {
  const targets = fdp === undefined ? [] : tpps.map((tpp) => ({ tpp, fdp }));
  return theoryFigures(resolveSetting(setting), { targets });
}

/** Ten to twenty-five round TPPs, and the largest. */
function roundTpps(limit: number): number[] {
  const power = 10 ** Math.floor(Math.log10(limit / 10));
  const step = power * ([5, 2].find((factor) => factor * power <= limit / 10) ?? 1);
  const below = Array.from({ length: 25 }, (_, index) =>
    Number(((index + 1) * step).toPrecision(3)),
  );
  return [...below.filter((tpp) => tpp < limit), limit];
}

function boundaryRow(setting: TheorySetting, tpp: number, isTarget: boolean): BoundaryRow {
  if (isTarget && !isWithinLimit(setting, tpp)) {
    return { tpp, fdp: null, largestFdp: null, attainingEffects: null };
  }
  return {
    tpp,
    fdp: boundaryFdp(setting, tpp),
    largestFdp: largestFdp(setting, tpp),
    attainingEffects: attainingEffects(setting, tpp),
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

function noticesFor({ maxTpp: limit, points, priorPoints = [] }: BoundaryValues): Notice[] {
  const notices: Notice[] = [];
  if (points.some(({ fdp }) => fdp === null)) {
    notices.push({
      code: 'tpp-out-of-range',
      message: `With these rows the TPP must lie between 0 and ${limit}, the Donoho–Tanner limit, so a target past it has no FDP.`,
    });
  }
  const missed = priorPoints.filter(({ fdp }) => fdp === null).map(({ tpp }) => tpp);
  if (missed.length > 0) {
    notices.push({
      code: 'tpp-not-reached',
      message: `The path of these effects ends before its TPP reaches ${describeShare(Math.min(...missed))}.`,
    });
  }
  return notices;
}
