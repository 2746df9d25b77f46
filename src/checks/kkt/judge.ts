/**
 * Verdicts on fits under one convention. The size of a KKT violation does not tell a loose solver
 * from a wrong model, so it only decides "optimal". "Not optimal" rests on the excess: the fit's loss
 * above that of the exact solution with the same ℓ1 norm, or with the stated λ, as a share of ‖y‖².
 */
import type { FitDetail, JudgedFit, Shortfall, Verdict } from '../../model/check-results';
import { type Monitor, stepMonitor } from '../../model/monitor';
import type { SparseVector } from '../../model/regression';
import { duplicateGroups } from '../../solvers/duplicates';
import type { LassoPath } from '../../solvers/path';
import { type Conditions, conditionsOf, violationsOf } from './conditions';
import { FLOATING, type ForeignFit, type Rounding, unround } from './rounding';
import { lossAbove, type Point, type Trial } from './trial';

/** The largest violation, as a share of ‖x_j‖‖y‖, of an optimal fit. */
const OPTIMAL_VIOLATION = 1e-6;
/** The largest excess of an approximate fit. */
export const APPROXIMATE_EXCESS = 5e-4;
/** Interpolating on a grid does not move a fit's own λ by this factor. */
const OVERSTATED = 1.5;
/** The gradients rule out a λ that is this many times further from theirs than they disagree. */
const DECISIVE = 5;
/** Coefficients within this share of their ℓ1 norm of a solution are near it, whatever their λ. */
const NEAR_COEFFICIENTS = 0.01;

/** Fits to be judged together. */
export interface Claim {
  fits: ForeignFit[];
  /** On the mean scale, one for each fit. */
  lambdas?: number[];
  rounding: Rounding;
}

export type Judgement = Omit<JudgedFit, 'standardize' | 'intercept' | 'inferred'>;

export interface Ruling {
  judgements: Judgement[];
  detail: FitDetail;
  /** The λ (mean scale) below which the exact path was needed but could not be certified. */
  uncertifiedBelow?: number;
}

/** What every fit is compared with. */
interface Reference {
  trial: Trial;
  path: LassoPath;
  rounding: Rounding;
  /** Columns that can stand in for each other, so that the solution is not unique. */
  groups: number[][];
}

/** One fit on its way to a verdict. On the sum scale. */
interface Case {
  fit: ForeignFit;
  point: Point;
  stated?: number;
  /** The stated λ, or else the implied one. */
  lambda: number;
  conditions: Conditions;
}

const SEVERITY: Record<Verdict, number> = { optimal: 0, approximate: 1, 'not-optimal': 2 };

/** The position of the worst judgement; among optimal ones, of the middle of the path. */
export function worstOf(judgements: readonly Judgement[]): number {
  return judgements.reduce((worst, { verdict, excess }, index) => {
    const worse = SEVERITY[verdict] - SEVERITY[judgements[worst].verdict];
    const tied = worse === 0 && verdict !== 'optimal';
    return worse > 0 || (tied && excess > judgements[worst].excess) ? index : worst;
  }, judgements.length >> 1);
}

/**
 * The loss above the exact solution once each coefficient has moved toward it within its rounding.
 * Moving changes the ℓ1 norm, and with it the solution to compare with, so it is done a few times.
 */
function unroundedLoss({ trial, path, rounding }: Reference, { fit, point, stated }: Case): number {
  let { coefficients } = fit;
  let moved = point;
  for (let pass = 0; pass < 4; pass++) {
    const target = trial.problem.unscale(trial.rival(path, moved, stated).solved);
    coefficients = unround(fit.coefficients, target.coefficients, rounding);
    moved = trial.pointOf(coefficients);
  }
  const offset = Math.min(
    trial.offset(fit, point, rounding),
    trial.offset({ ...fit, coefficients }, moved, rounding),
  );
  return lossAbove(moved, trial.rival(path, moved, stated), stated) + offset;
}

/**
 * Whether the fit solves a smaller λ than the stated one. At a small λ the excess cannot tell, since
 * it shrinks with λ². A loose solver is not caught, as some of its gradients are always near its λ.
 * A larger λ is left to the excess: below the end of its path, glmnet's `coef` gives the last fit.
 */
function solvesSmallerLambda(reference: Reference, subject: Case, loss: number): boolean {
  const { point, stated, conditions } = subject;
  const { impliedLambda, disagreement } = conditions;
  if (stated === undefined || stated <= OVERSTATED * impliedLambda) {
    return false;
  }
  const exact = reference.trial.rival(reference.path, point, stated);
  return (
    stated - impliedLambda > DECISIVE * disagreement &&
    point.norm > (1 + NEAR_COEFFICIENTS) * exact.norm &&
    unroundedLoss(reference, subject) > loss / 2
  );
}

function shortfallOf(
  reference: Reference,
  subject: Case,
  loss: number,
  offset: number,
): Shortfall | null {
  const { trial, path } = reference;
  const { point, conditions } = subject;
  const allowed = APPROXIMATE_EXCESS * trial.responseNorm ** 2;
  if (conditions.refit) {
    return 'refit';
  }
  if (loss + offset <= allowed) {
    const violation = Math.max(conditions.relativeViolation, offset ** 0.5 / trial.responseNorm);
    if (violation <= OPTIMAL_VIOLATION) {
      return null;
    }
    return solvesSmallerLambda(reference, subject, loss) ? 'other-lambda' : 'loose';
  }
  if (unroundedLoss(reference, subject) <= allowed) {
    return 'rounded';
  }
  if (loss <= allowed) {
    return 'offset';
  }
  return lossAbove(point, trial.rival(path, point)) <= allowed ? 'other-lambda' : 'far';
}

/** The columns of `first` that `second` neither has nor has a stand-in for. */
function onlyIn(first: SparseVector, second: SparseVector, groups: number[][]): number[] {
  const present = new Set(second.columns);
  const covered = new Set(groups.filter((group) => group.some((j) => present.has(j))).flat());
  return Array.from(first.columns).filter((j) => !present.has(j) && !covered.has(j));
}

function judge(reference: Reference, subject: Case): Judgement {
  const { trial, path, groups } = reference;
  const { fit, point, stated, lambda, conditions } = subject;
  const { n, names } = trial.data;
  const loss = lossAbove(point, trial.rival(path, point, stated), stated);
  const offset = trial.offset(fit, point, FLOATING);
  const shortfall = shortfallOf(reference, subject, loss, offset);
  const near = shortfall === 'loose' || shortfall === 'rounded';

  const comparable = shortfall !== null && lambda >= path.end.lambda;
  const exact = comparable ? trial.rival(path, point, lambda).solved : point.solved;
  // At λ = 0 no dual point is at hand unless the fit is exact, but then the gap is the loss itself.
  const gap =
    lambda > 0 ? conditions.dualityGap : lossAbove(point, trial.rival(path, point, 0)) / 2;
  return {
    label: fit.label,
    verdict: shortfall === null ? 'optimal' : near ? 'approximate' : 'not-optimal',
    shortfall,
    lambda: lambda / n,
    impliedLambda: conditions.impliedLambda / n,
    nonzero: point.solved.columns.length,
    maxViolation: Math.max(conditions.maxViolation / n, Math.sqrt(offset / n)),
    dualityGap: (gap + offset / 2) / n,
    excess: (loss + offset) / trial.responseNorm ** 2,
    wronglyIncluded: onlyIn(point.solved, exact, groups).map((j) => names[j]),
    wronglyExcluded: onlyIn(exact, point.solved, groups).map((j) => names[j]),
  };
}

function detailOf({ trial, path }: Reference, subject: Case, index: number): FitDetail {
  const { fit, point, lambda } = subject;
  const { n, p } = trial.data;
  const dense = ({ columns, values }: SparseVector): Float64Array => {
    const all = new Float64Array(p);
    columns.forEach((j, k) => (all[j] = values[k]));
    return all;
  };
  const gradients = trial.gradient(point).map((value) => value / n);
  return {
    index,
    active: point.solved.columns,
    coefficients: dense(fit.coefficients),
    exact: dense(trial.problem.toFit(trial.rival(path, point, lambda).solved).coefficients),
    gradients,
    violations: violationsOf(gradients, point, lambda / n),
  };
}

/** Costs one exact path, as far as the fits go, and one product with X for each fit. */
export function judgeClaim(
  trial: Trial,
  { fits, lambdas, rounding }: Claim,
  shown: number | undefined,
  monitor: Monitor,
): Ruling {
  const { n, design } = trial.problem;
  const cases = fits.map((fit, index): Case => {
    stepMonitor(monitor, 0, 3)(index / fits.length);
    const point = trial.pointOf(fit.coefficients);
    const stated = lambdas && n * lambdas[index];
    const conditions = conditionsOf(trial, point, stated);
    return { fit, point, stated, lambda: stated ?? conditions.impliedLambda, conditions };
  });
  const reach = {
    norm: cases.reduce((most, { point }) => Math.max(most, point.norm), 0),
    lambda: cases.reduce((least, { lambda }) => Math.min(least, lambda), Infinity),
  };
  const path = trial.path(reach, stepMonitor(monitor, 1, 3));
  const copies = design.redundant.length > 0 ? duplicateGroups(design.x, design.norms) : [];
  const reference = { trial, path, rounding, groups: [...path.dependentGroups, ...copies] };
  const judgements = cases.map((subject, index) => {
    stepMonitor(monitor, 2, 3)(index / fits.length);
    const judgement = judge(reference, subject);
    return { ...judgement, lambda: lambdas?.[index] ?? judgement.lambda };
  });

  const index = shown ?? worstOf(judgements);
  const cutShort = path.end.reason === 'uncertified' && reach.lambda < path.end.lambda;
  return {
    judgements,
    detail: detailOf(reference, cases[index], index),
    uncertifiedBelow: cutShort ? path.end.lambda / n : undefined,
  };
}
