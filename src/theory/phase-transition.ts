/** The Donoho–Tanner phase transition, and the limit that it puts on the Lasso's power. */
import type { Regime } from '../model/theory/theory';
import { normalDensity, upperTail } from './normal';
import { checkRegime } from './regime';
import { fallingLogRoot } from './roots';
import { VANISHING_TAIL } from './soft-threshold';

/** Stands for a threshold of 0, where the formulas are 0/0. */
const SMALLEST_THRESHOLD = 1e-9;

/**
 * The lowest threshold on the boundary q*. For δ < 1 it is the t that attains ε*(δ), the root of
 * (1 − δ)/δ = t(1 − 2Φ(−t))/(2φ(t)); in logarithms that holds its precision for any δ.
 */
export function criticalThreshold(delta: number): number {
  if (delta >= 1) {
    return SMALLEST_THRESHOLD;
  }
  const level = Math.log1p(-delta) - Math.log(delta) + Math.log(2 * normalDensity(0));
  const gap = (t: number): number => level - Math.log(t * (1 - 2 * upperTail(t))) - 0.5 * t * t;
  return fallingLogRoot(gap, SMALLEST_THRESHOLD, VANISHING_TAIL);
}

/** ε*(δ): the largest share of signals that basis pursuit recovers exactly. It is 1 for δ ≥ 1. */
export function criticalEpsilon(delta: number): number {
  if (delta >= 1) {
    return 1;
  }
  const t = criticalThreshold(delta);
  const meanExcess = 2 * (normalDensity(t) - t * upperTail(t));
  return meanExcess / (t + meanExcess);
}

/**
 * u*: the largest TPP that the Lasso reaches at any λ. Past the transition it finds a share ε* / ε
 * of the signals for their strength, and the others no more often than it finds nulls.
 */
export function maxTpp(regime: Regime): number {
  checkRegime(regime);
  const strongShare = criticalEpsilon(regime.delta) / regime.epsilon;
  if (strongShare >= 1) {
    return 1;
  }
  const byChance = 2 * upperTail(criticalThreshold(regime.delta));
  return byChance + (1 - byChance) * strongShare;
}
