/**
 * The gap s_j = 1 − corr(x_j, x̃_j) between a column and its knockoff. With D = diag(s), the two
 * have the joint covariance [[Σ, Σ − D], [Σ − D, Σ]], whose entropy s is chosen to maximise
 * (Spector and Janson 2022). Any s with 0 ≺ D ≺ 2Σ gives valid knockoffs: the choice bears on power.
 */
import type { Monitor } from '../../model/core/monitor';
import { withArena } from '../../numerics/arena';
import {
  definiteFactorOf,
  factorOf,
  inverseOf,
  logDeterminant,
  sharedVector,
} from '../../numerics/symmetric';
import type { Covariance } from '../least-squares';

const MOST_STEPS = 50;
const MOST_HALVINGS = 40;
/** Newton's method ends with a step that promises less than this. */
const CONVERGED = 1e-7;

export interface KnockoffLaw extends Covariance {
  gaps: Float64Array;
  /** Row by row, the lower triangular L with LLᵀ = 2D − DΣ⁻¹D: the covariance of x̃ given x. */
  noiseFactor: Float64Array;
}

/** log det(2Σ − D) + Σ log s_j, or −∞ where s is not allowed. */
function entropy(gram: Float64Array, gaps: Float64Array, monitor: Monitor): number {
  if (!gaps.every((gap) => gap > 0)) {
    return -Infinity;
  }
  return withArena((arena) => {
    const factor = factorOf(arena, gram, monitor, 2, (j) => -gaps[j]);
    const logGaps = gaps.reduce((sum, gap) => sum + Math.log(gap), 0);
    return factor ? logDeterminant(factor) + logGaps : -Infinity;
  });
}

/** With A = (2Σ − D)⁻¹ the gradient is 1/s − diag A, and the Hessian is −(diag(1/s²) + A∘A). */
function newtonStep(
  gram: Float64Array,
  gaps: Float64Array,
  monitor: Monitor,
): { step: Float64Array; slope: number } {
  const p = gaps.length;
  return withArena((arena) => {
    const inverse = inverseOf(
      definiteFactorOf(arena, gram, monitor, 2, (j) => -gaps[j]),
      monitor,
    );
    const gradient = gaps.map((gap, j) => 1 / gap - inverse[j * p + j]);
    const squares = inverse.map((entry) => entry * entry);
    const step = arena.vector(p);
    definiteFactorOf(arena, squares, monitor, 1, (j) => 1 / gaps[j] ** 2).solve(gradient, step);
    const slope = gradient.reduce((sum, entry, j) => sum + entry * step[j], 0);
    return { step: step.slice(), slope };
  });
}

/** By damped Newton steps of O(p³), about eight of them. */
export function maximumEntropyGaps({ gram, inverse }: Covariance, monitor: Monitor): Float64Array {
  const p = Math.sqrt(gram.length);
  // Each column's variance given the others: the answer if they are independent.
  let gaps = Float64Array.from({ length: p }, (_, j) => 1 / inverse[j * p + j]);
  let value = entropy(gram, gaps, monitor);
  for (let halvings = 0; value === -Infinity && halvings < MOST_HALVINGS; halvings++) {
    gaps = gaps.map((gap) => gap / 2);
    value = entropy(gram, gaps, monitor);
  }

  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { step, slope } = newtonStep(gram, gaps, monitor);
    const before = value;
    for (let halvings = 0; value === before && halvings < MOST_HALVINGS; halvings++) {
      const length = 2 ** -halvings;
      const moved = gaps.map((gap, j) => gap + length * step[j]);
      const reached = entropy(gram, moved, monitor);
      if (reached >= before + 0.1 * length * slope) {
        [gaps, value] = [moved, reached];
        break;
      }
    }
    if (slope < CONVERGED || value === before) {
      break;
    }
  }
  return gaps;
}

export function knockoffLaw(covariance: Covariance, monitor: Monitor): KnockoffLaw {
  const gaps = maximumEntropyGaps(covariance, monitor);
  const p = gaps.length;
  const scaled = covariance.inverse.map(
    (entry, at) => gaps[at % p] * entry * gaps[Math.floor(at / p)],
  );
  const noiseFactor = sharedVector(p * p);
  withArena((arena) => {
    const factor = definiteFactorOf(arena, scaled, monitor, -1, (j) => 2 * gaps[j]);
    gaps.forEach((_, j) => noiseFactor.set(factor.row(j), j * p));
  });
  return { ...covariance, gaps, noiseFactor };
}
