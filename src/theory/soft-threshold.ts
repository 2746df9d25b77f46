/** What soft thresholding at α does to x + Z, with Z standard normal. */
import { normalDensity, upperTail } from './normal';

/** This many standard deviations out, normal tails and densities are 0 in floating point. */
export const VANISHING_TAIL = 40;

/** The chance that x + Z survives the threshold. */
export function selectionRate(alpha: number, x: number): number {
  return upperTail(alpha - x) + upperTail(alpha + x);
}

/**
 * The mean squared error R(α, x), for x ≥ 0. It rises with x to 1 + α². The terms are grouped so
 * that none of order 1 cancel when the threshold is far out.
 */
export function risk(alpha: number, x: number): number {
  if (x > alpha + VANISHING_TAIL) {
    return 1 + alpha * alpha;
  }
  const nearTail = upperTail(Math.abs(alpha - x));
  const above = x > alpha ? 1 - nearTail : nearTail;
  const below = upperTail(alpha + x);
  const zeroed = (x > alpha ? nearTail : 1 - nearTail) - below;
  return (
    (1 + alpha * alpha) * (above + below) +
    x * x * zeroed -
    (alpha - x) * normalDensity(alpha + x) -
    (alpha + x) * normalDensity(alpha - x)
  );
}

/** The FDP when the nulls are thresholded at α and a share `tpp` of the signals is found. */
export function fdpAtThreshold(epsilon: number, alpha: number, tpp: number): number {
  const falseShare = 2 * (1 - epsilon) * upperTail(alpha);
  return falseShare === 0 ? 0 : falseShare / (falseShare + epsilon * tpp);
}
