/** What a fit's own gradient c = Xᵀr says, with no solver involved. On the sum scale. */
import type { Objective, Point } from './objective';

/** A gradient below this share of ‖x_j‖‖y‖ is zero. */
const FLAT = 1e-7;

/** One selected column. At a Lasso solution every `pull` equals λ. */
export interface Selected {
  column: number;
  /** |b_j| as solved. */
  size: number;
  /** sgn(b_j)·c_j */
  pull: number;
  /** ‖x_j‖, which the error of a gradient grows with. */
  norm: number;
}

export interface Conditions {
  selected: Selected[];
  /** The largest |c_j| among the columns that are not selected. */
  largestOutside: number;
  /** The λ that the gradients point to. */
  impliedLambda: number;
  /** The largest violation at that λ, which is how much the gradients disagree on it. */
  disagreement: number;
  /** The active gradients vanish and another does not: an unpenalised fit on some of the columns. */
  refit: boolean;
  /** The rest are at the stated λ, or else at the implied one. */
  maxViolation: number;
  /** The largest violation over its column's ‖x_j‖, among all, the selected and the others. */
  scaledViolation: number;
  scaledInside: number;
  scaledOutside: number;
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

/** The median of the pulls, weighted by 1/‖x_j‖. */
function medianPull(selected: Selected[]): number {
  let remaining = selected.reduce((sum, { norm }) => sum + 1 / norm, 0) / 2;
  const rising = selected.toSorted((a, b) => a.pull - b.pull);
  const median = rising.find(({ norm }) => (remaining -= 1 / norm) <= 0);
  return Math.max(0, median?.pull ?? 0);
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

export function conditionsOf(
  objective: Objective,
  point: Point,
  gradient: Float64Array,
  stated?: number,
): Conditions {
  const { norms } = objective.problem.design;
  const { columns, values } = point.solved;
  const selected = Array.from(columns, (column, k) => ({
    column,
    size: Math.abs(values[k]),
    pull: Math.sign(values[k]) * gradient[column],
    norm: norms[column],
  }));
  const outside = (all: Float64Array): Float64Array => {
    const others = all.slice();
    columns.forEach((j) => (others[j] = 0));
    return others;
  };
  const largest = largestOf(gradient);
  const flat = FLAT * objective.responseNorm;

  const leastSquares = largestOf(gradient, norms) <= flat;
  // A column in far larger units than the rest has a flat gradient at any λ, yet still the largest.
  const refit =
    !leastSquares &&
    selected.length > 0 &&
    selected.every(({ pull, norm }) => Math.abs(pull) <= Math.min(flat * norm, largest / 10));
  const median = selected.length > 0 ? medianPull(selected) : largest;
  const impliedLambda = leastSquares || refit ? 0 : median;

  const lambda = stated ?? impliedLambda;
  const violations = violationsOf(gradient, point, lambda);
  // The residual, shrunk until no gradient exceeds λ, is a feasible point of the dual problem.
  const shrink = largest > lambda ? lambda / largest : 1;
  const aligned = selected.reduce((sum, { size, pull }) => sum + size * pull, 0);
  const gap = objective.lossGap(point, shrink) + lambda * point.norm - shrink * aligned;
  return {
    selected,
    largestOutside: largestOf(outside(gradient)),
    impliedLambda,
    disagreement: largestOf(violationsOf(gradient, point, impliedLambda)),
    refit,
    maxViolation: largestOf(violations),
    scaledViolation: largestOf(violations, norms),
    scaledInside: selected.reduce(
      (most, { column, norm }) => Math.max(most, violations[column] / norm),
      0,
    ),
    scaledOutside: largestOf(outside(violations), norms),
    dualityGap: Math.max(0, gap),
  };
}
