/**
 * The rule that tells an inexact Lasso fit from a wrong one. No one number can. Solvers stop at a
 * tolerance relative to ‖y‖, and where one predictor dominates, a whole signal fits within that. So a
 * small violation passes only if it has no pattern: not another λ, a missing signal or another penalty.
 * And it is called close only if it is small beside λ too, since otherwise a pattern could hide in it.
 * docs/checks.md gives the errors of these thresholds, and bench/verdicts measures them.
 */
import type { ElasticNet, Shortfall } from '../../model/checks/check-results';
import { EXACT } from '../../solvers/tolerances';
import type { Conditions } from './conditions';
import type { Mixture } from './elastic-net';
import type { Point } from './objective';

/** Violations as shares of ‖x_j‖‖y‖: of an optimal fit, and the most that default solvers leave. */
const OPTIMAL = 1e-6;
const SOLVER_TOLERANCE = 2.5e-3;
/** Violations as shares of ‖x_j‖‖r‖: of an optimal fit, and the least that is worth explaining. */
const OPTIMAL_IN_NOISE = 1e-3;
const MATERIAL = 0.02;

/** Interpolating on a grid violates by at most this share of λ, and adds this share to the loss. */
const GRID_STEP = 0.15;
const GRID_LOSS = 2e-3;

/** A close fit is the exact solution for penalties that are each within this share of λ. */
const CLOSE = 0.1;

/** Up to the first factor, a stated λ is the fit's own. Beyond the second, it needs a gradient at it. */
export const SAME_LAMBDA = 1.1;
const OTHER_LAMBDA = 1.3;
/** A gradient within this share of λ is at it. */
const AT_LAMBDA = 0.03;
/** The gradients rule out a λ that is this many times further from theirs than they disagree. */
export const DECISIVE = 5;

/** scikit-learn stops at this duality gap, as a share of ‖y‖². */
const DUALITY_GAP = 1e-4;

/** A column that is left out has a signal if it violates by this many standard errors. */
const SIGNAL = 1.5;
/** Gradients are tied when they differ by this share of the largest violation. */
const TIED = 1e-5;
/** A gradient below this share of λ bears no penalty. */
const UNPENALIZED = 0.02;

/** On the sum scale. */
export interface Evidence {
  n: number;
  responseNorm: number;
  point: Point;
  conditions: Conditions;
  stated?: number;
  mixture?: Mixture;
  /** Twice the objective above that of the exact solution. */
  excessLoss: number;
  /** From the linear predictor to that with the best intercept and unpenalised coefficients. */
  offset: number;
}

/**
 * Coordinate descent leaves the last column that it moved exactly at λ, however early it stops,
 * unless that column went to zero. A fit that meets scikit-learn's own test at λ is excused that.
 */
function hasOtherLambda({ responseNorm, stated, conditions }: Evidence): boolean {
  const { selected, impliedLambda, disagreement } = conditions;
  if (!stated || selected.length === 0) {
    return false;
  }
  const distance = Math.abs(stated - impliedLambda);
  const factor = Math.max(stated, impliedLambda) / Math.min(stated, impliedLambda);
  const isMet = selected.some(({ pull }) => Math.abs(pull - stated) <= AT_LAMBDA * stated);
  const isDecisive = factor > SAME_LAMBDA && distance > DECISIVE * disagreement;
  const isCertified = conditions.dualityGap <= DUALITY_GAP * responseNorm ** 2;
  return isDecisive || (factor > OTHER_LAMBDA && !isMet && !isCertified);
}

/** A solver that stops early is furthest off in the columns that it is still moving. */
function lacksSignal({ n, point, conditions }: Evidence): boolean {
  const { scaledOutside, scaledInside } = conditions;
  const standardErrors = scaledOutside / Math.sqrt(point.loss / n);
  const isClear = standardErrors >= 2 * SIGNAL && scaledOutside > MATERIAL * Math.sqrt(point.loss);
  return standardErrors >= SIGNAL && scaledOutside > (isClear ? 0.5 : 1.2) * scaledInside;
}

/** MCP, SCAD and a refit leave the largest coefficients unshrunk. */
function sparesLargest({ stated, conditions }: Evidence): boolean {
  const { selected, impliedLambda, largestOutside } = conditions;
  const lambda = Math.max(stated ?? impliedLambda, largestOutside);
  const [first, second = 1] = selected
    .toSorted((a, b) => b.size * b.norm - a.size * a.norm)
    .map(({ pull }) => Math.abs(pull) / lambda);
  return first < UNPENALIZED ** 2 || Math.max(first, second) < UNPENALIZED;
}

/** Gradients that tie show a solver that converged, so it solved another problem. */
function hasConverged({ conditions: { selected, scaledViolation } }: Evidence): boolean {
  const rising = selected.toSorted((a, b) => a.pull - b.pull);
  const ties = rising.slice(1).filter(({ pull, norm }, k) => {
    const below = rising[k];
    return pull - below.pull <= TIED * scaledViolation * Math.min(norm, below.norm);
  });
  return ties.length >= Math.max(2, selected.length / 3);
}

/** Few gradients lie near a line by chance, so they must lie very near. */
export function isElasticNet({ mixture, conditions }: Evidence): boolean {
  return mixture !== undefined && mixture.scatter <= (conditions.selected.length < 5 ? 0.02 : 0.2);
}

/** A rougher line will do if it also gives back the λ that was stated, on either tool's scale. */
export function explainsStatedLambda({ n, stated, mixture }: Evidence, net: ElasticNet): boolean {
  const explains = (lambda: number, mixing: number): boolean =>
    mixing < 1 / OTHER_LAMBDA &&
    Math.abs(Math.log((n * lambda) / (stated ?? 0))) < Math.log(SAME_LAMBDA);
  const { glmnet, scikitLearn } = net;
  const isRoughLine = mixture !== undefined && mixture.scatter <= 0.6;
  return (
    isRoughLine &&
    (explains(glmnet.lambda, glmnet.alpha) || explains(scikitLearn.alpha, scikitLearn.l1Ratio))
  );
}

function hasPattern(evidence: Evidence): boolean {
  const { point, conditions, mixture } = evidence;
  const isMaterial = conditions.scaledViolation > MATERIAL * Math.sqrt(point.loss);
  const isExactNet = conditions.selected.length > 3 && (mixture?.scatter ?? 1) < 1e-3;
  return (
    isExactNet ||
    lacksSignal(evidence) ||
    sparesLargest(evidence) ||
    (isMaterial && (isElasticNet(evidence) || hasConverged(evidence)))
  );
}

/** Whether the penalised coefficients are no further off than a right fit's can be. */
function isWithinTolerance(evidence: Evidence): boolean {
  const { responseNorm, point, conditions, stated, excessLoss } = evidence;
  const { maxViolation, scaledViolation, impliedLambda } = conditions;
  const isWithinGrid =
    maxViolation <= GRID_STEP * (stated ?? impliedLambda) && excessLoss <= GRID_LOSS * point.loss;
  return (
    (isWithinGrid || scaledViolation <= SOLVER_TOLERANCE * responseNorm) && !hasPattern(evidence)
  );
}

/** Null for an optimal fit. `atOwnLambda` gives the evidence as if no λ had been stated. */
export function shortfallOf(evidence: Evidence, atOwnLambda: () => Evidence): Shortfall | null {
  const { responseNorm, point, conditions, stated } = evidence;
  const residualNorm = Math.sqrt(point.loss);
  const offset = point.curvature * evidence.offset;
  if (conditions.refit) {
    return 'refit';
  }

  const inNoise = Math.max(OPTIMAL_IN_NOISE * residualNorm, 2 * EXACT * responseNorm);
  const optimal = Math.min(OPTIMAL * responseNorm, inNoise);
  const isOptimal = conditions.scaledViolation <= optimal;
  if (isOptimal || (!hasOtherLambda(evidence) && isWithinTolerance(evidence))) {
    if (offset > Math.max(MATERIAL * residualNorm, (SOLVER_TOLERANCE / 2) * responseNorm)) {
      return 'offset';
    }
    return isOptimal && offset <= optimal ? null : 'loose';
  }
  if (stated === undefined) {
    return 'far';
  }
  const own = atOwnLambda();
  const atOwn = shortfallOf(own, atOwnLambda);
  return atOwn === null || atOwn === 'loose' ? 'other-lambda' : 'far';
}

/** Whether the violations are too small to hide another penalty. Without one, the noise is the measure. */
export function isClose({ point, conditions, stated }: Evidence): boolean {
  const { maxViolation, scaledViolation, impliedLambda } = conditions;
  return stated === 0
    ? scaledViolation <= OPTIMAL_IN_NOISE * Math.sqrt(point.loss)
    : maxViolation <= CLOSE * (stated ?? impliedLambda);
}
