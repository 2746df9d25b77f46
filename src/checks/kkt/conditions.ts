/** What a fit's own gradient c = Xᵀ(y − Xb) says, with no solver involved. On the sum scale. */
import type { Point, Trial } from './trial';

/** A gradient below this share of ‖x_j‖‖y‖ is zero. */
const FLAT = 1e-7;

export interface Conditions {
  /** The λ that the gradients point to. */
  impliedLambda: number;
  /** The largest violation at that λ, which is how much the gradients disagree on it. */
  disagreement: number;
  /** The active gradients vanish and another does not: least squares on some of the columns. */
  refit: boolean;
  /** These three are at the stated λ, or else at the implied one. */
  maxViolation: number;
  /** The largest violation as a share of its column's ‖x_j‖‖y‖. */
  relativeViolation: number;
  dualityGap: number;
}

/** How far each c_j is from λ·sgn(b_j), or from the interval [−λ, λ] where b_j = 0. */
export function violationsOf(gradient: Float64Array, point: Point, lambda: number): Float64Array {
  const { columns, values } = point.solved;
  const violations = new Float64Array(gradient.length);
  for (let j = 0; j < gradient.length; j++) {
    violations[j] = Math.max(0, Math.abs(gradient[j]) - lambda);
  }
  columns.forEach((j, k) => {
    violations[j] = Math.abs(gradient[j] - lambda * Math.sign(values[k]));
  });
  return violations;
}

/** The median of sgn(b_j)·c_j, weighted by 1/‖x_j‖ because a gradient's error grows with ‖x_j‖. */
function medianActiveGradient(gradient: Float64Array, point: Point, norms: Float64Array): number {
  const { columns, values } = point.solved;
  const votes = Array.from(columns, (j, k) => ({
    lambda: Math.sign(values[k]) * gradient[j],
    weight: 1 / norms[j],
  })).sort((a, b) => a.lambda - b.lambda);
  let remaining = votes.reduce((sum, vote) => sum + vote.weight, 0) / 2;
  const median = votes.find((vote) => (remaining -= vote.weight) <= 0);
  return Math.max(0, median?.lambda ?? 0);
}

/** The objective less that of the dual point that the residual gives once it is made feasible. */
function dualityGap(gradient: Float64Array, largest: number, point: Point, lambda: number): number {
  const shrink = largest > lambda ? lambda / largest : 1;
  const { columns, values } = point.solved;
  const aligned = values.reduce((sum, value, k) => sum + value * gradient[columns[k]], 0);
  return Math.max(0, 0.5 * (1 - shrink) ** 2 * point.rss + lambda * point.norm - shrink * aligned);
}

function largestOf(values: Float64Array, divisors?: Float64Array): number {
  let largest = 0;
  for (let j = 0; j < values.length; j++) {
    if (values[j] !== 0) {
      largest = Math.max(largest, Math.abs(values[j]) / (divisors ? divisors[j] : 1));
    }
  }
  return largest;
}

/** Costs one product with X. */
export function conditionsOf(trial: Trial, point: Point, stated?: number): Conditions {
  const { norms } = trial.problem.design;
  const { columns } = point.solved;
  const gradient = trial.gradient(point);
  const largest = largestOf(gradient);
  const flat = FLAT * trial.responseNorm;

  const leastSquares = largestOf(gradient, norms) <= flat;
  // A column in far larger units than the rest has a flat gradient at any λ, yet still the largest.
  const refit =
    !leastSquares &&
    columns.length > 0 &&
    columns.every((j) => Math.abs(gradient[j]) <= Math.min(flat * norms[j], largest / 10));
  const median = columns.length > 0 ? medianActiveGradient(gradient, point, norms) : largest;
  const impliedLambda = leastSquares || refit ? 0 : median;

  const lambda = stated ?? impliedLambda;
  const violations = violationsOf(gradient, point, lambda);
  return {
    impliedLambda,
    disagreement: largestOf(violationsOf(gradient, point, impliedLambda)),
    refit,
    maxViolation: largestOf(violations),
    relativeViolation: largestOf(violations, norms) / trial.responseNorm,
    dualityGap: dualityGap(gradient, largest, point, lambda),
  };
}
