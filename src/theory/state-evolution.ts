/**
 * State evolution (Bayati and Montanari 2012). In the limit, each Lasso coefficient behaves as the
 * true one plus normal noise of size τ, soft-thresholded at ατ.
 */
import type { PriorPoint, TradeoffPoint } from '../model/theory/theory';
import { upperTail } from './normal';
import { initialNoise, ratesAt, signalRisk, type ScaledPrior } from './prior';
import { fallingLogRoot } from './roots';
import { risk, VANISHING_TAIL } from './soft-threshold';

/**
 * The τ of the fixed point δ(1 − σ²/τ²) = (1 − ε)R(α, 0) + εE R(α, Π*∕τ). The left side rises with
 * τ and the right falls, so there is at most one positive root. Without one, τ is infinite (the
 * nulls alone add more noise than they take) or 0 (exact recovery).
 */
function solveNoise(prior: ScaledPrior, alpha: number): number {
  const { delta, epsilon, sigma, atoms } = prior;
  const nullRisk = risk(alpha, 0);
  if (nullRisk >= delta) {
    return Infinity;
  }
  const excess = (tau: number): number =>
    (1 - epsilon) * nullRisk +
    epsilon * signalRisk(prior, alpha, tau) -
    delta * (1 - (sigma / tau) ** 2);

  // Below this every effect is as good as infinite, and only σ could still matter.
  const weakest = Math.min(...atoms.map(({ size }) => size));
  const low = sigma > 0 ? sigma : Math.max(weakest / (alpha + VANISHING_TAIL), Number.MIN_VALUE);
  if (sigma === 0 && excess(low) <= 0) {
    return 0;
  }
  // R(α, x) ≤ R(α, 0) + x².
  return fallingLogRoot(excess, low, initialNoise(prior) / Math.sqrt(1 - nullRisk / delta));
}

/** The mean squared error after one thresholding, in units of τ². */
function meanRisk(prior: ScaledPrior, alpha: number, tau: number): number {
  return (1 - prior.epsilon) * risk(alpha, 0) + prior.epsilon * signalRisk(prior, alpha, tau);
}

/** The estimate that thresholds at ατ, in the user's units. */
export function estimateAt(prior: ScaledPrior, alpha: number, tau: number): Estimate {
  return {
    ...ratesAt(prior, alpha, tau),
    tau: tau * prior.unit,
    mse: tau * (tau * meanRisk(prior, alpha, tau)) * (prior.unit / prior.columnNorm) ** 2,
  };
}

/** 1 − (columns selected)/n. The path ends where it reaches 0. */
export function spareShare({ delta, epsilon }: ScaledPrior, alpha: number, tpp: number): number {
  return 1 - (2 * (1 - epsilon) * upperTail(alpha) + epsilon * tpp) / delta;
}

/** The Lasso whose threshold is α. λ is negative for an α below the end of the path. */
export function fixedPoint(prior: ScaledPrior, alpha: number): PriorPoint {
  const estimate = estimateAt(prior, alpha, solveNoise(prior, alpha));
  const threshold = alpha === 0 ? 0 : alpha * estimate.tau;
  const lambda = threshold * spareShare(prior, alpha, estimate.tpp) * prior.columnNorm;
  return { ...estimate, alpha, lambda };
}

interface Estimate extends TradeoffPoint {
  /** The noise in the vector that is thresholded. */
  tau: number;
  /** The mean squared error for each coefficient. */
  mse: number;
}
