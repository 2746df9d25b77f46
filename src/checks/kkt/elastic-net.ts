/**
 * Recognises an elastic net. There each selected column has sgn(b_j)·c_j = λ₁ + λ₂|b_j|, and no other
 * has |c_j| above λ₁. So the two weights are the line through the selected columns' gradients.
 */
import type { ElasticNet } from '../../model/checks/check-results';
import type { Conditions, Selected } from './conditions';
import type { Objective } from './objective';

/** Any two points lie on a line. */
const FEWEST_SELECTED = 3;
/** A ridge term that moves no gradient by this share of the ℓ1 weight is none. */
const LEAST_RIDGE = 0.002;
/** A ridge fit's ℓ1 weight is within this many standard errors of zero. */
const STANDARD_ERRORS = 4;

export interface Mixture {
  l1: number;
  l2: number;
  /** The gradients' scatter about the line, as a share of their scatter about the Lasso's one λ. */
  scatter: number;
}

/** By least squares with weights 1/‖x_j‖². `sizeOf` is what the ridge term multiplies. */
function fitLine(
  { selected, largestOutside }: Conditions,
  sizeOf: (entry: Selected) => number,
): Mixture {
  const sum = (term: (entry: Selected) => number): number =>
    selected.reduce((total, entry) => total + term(entry) / entry.norm ** 2, 0);
  const weight = sum(() => 1);
  const meanSize = sum(sizeOf) / weight;
  const meanPull = sum(({ pull }) => pull) / weight;
  const spread = sum((entry) => (sizeOf(entry) - meanSize) ** 2);
  const l2 = sum((entry) => (sizeOf(entry) - meanSize) * (entry.pull - meanPull)) / spread;
  const l1 = meanPull - l2 * meanSize;

  const unexplained = sum((entry) => (entry.pull - l1 - l2 * sizeOf(entry)) ** 2);
  const beyond = (Math.max(0, largestOutside - Math.max(0, l1)) ** 2 * weight) / selected.length;
  const scatter = Math.sqrt((unexplained + beyond) / sum(({ pull }) => (pull - meanPull) ** 2));

  const variance = (unexplained / (selected.length - 2)) * (1 / weight + meanSize ** 2 / spread);
  const error = Math.max(STANDARD_ERRORS * Math.sqrt(variance), 1e-4 * meanPull);
  if (largestOutside === 0 && Math.abs(l1) <= error) {
    const slope = sum((entry) => sizeOf(entry) * entry.pull) / sum((entry) => sizeOf(entry) ** 2);
    return { l1: 0, l2: slope, scatter };
  }
  return { l1, l2, scatter };
}

/** The elastic net that suits the gradients best, if any has weights that are not negative. */
export function bestMixture({ settings }: Objective, conditions: Conditions): Mixture | undefined {
  if (conditions.selected.length < FEWEST_SELECTED) {
    return undefined;
  }
  // glmnet's ridge term takes a penalty factor once, where one on the columns as solved takes it twice.
  const factors = settings.penaltyFactors;
  const lines = [fitLine(conditions, ({ size }) => size)];
  if (factors) {
    lines.push(fitLine(conditions, ({ size, column }) => size / factors[column]));
  }
  const largest = conditions.selected.reduce((most, { size }) => Math.max(most, size), 0);
  return lines
    .filter(({ l1, l2 }) => l1 >= 0 && l2 * largest > LEAST_RIDGE * l1)
    .sort((a, b) => a.scatter - b.scatter)[0];
}

/** `responseScale` is what glmnet divides the response by, and so the ridge weight too. */
export function elasticNetOf({ l1, l2 }: Mixture, n: number, responseScale: number): ElasticNet {
  const lambda = l1 + l2 * responseScale;
  return {
    l1: l1 / n,
    l2: l2 / n,
    glmnet: { alpha: l1 / lambda, lambda: lambda / n },
    scikitLearn: { alpha: (l1 + l2) / n, l1Ratio: l1 / (l1 + l2) },
  };
}
