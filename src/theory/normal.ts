import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';

const DENSITY_AT_ZERO = 1 / Math.sqrt(2 * Math.PI);

/** φ(x). */
export function normalDensity(x: number): number {
  return DENSITY_AT_ZERO * Math.exp(-0.5 * x * x);
}

/** Φ(−x), to full relative precision however far out x is. */
export function upperTail(x: number): number {
  return 0.5 * erfc(x * Math.SQRT1_2);
}

/** The x at which Φ(−x) is `probability`. */
export function upperQuantile(probability: number): number {
  return Math.SQRT2 * erfcinv(2 * probability);
}
