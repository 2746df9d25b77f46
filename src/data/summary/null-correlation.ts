/**
 * The sample correlation r of two independent Gaussian columns of n ≥ 3 rows. Its density is
 * proportional to (1 − r²)^((n − 4)/2), so that of θ = asin r is proportional to cos^(n − 3) θ.
 */
import { fallingRoot } from '../../theory/roots';
import { power } from '../../model/core/power';

const PANELS = 200;

/** ∫ cos^(n − 3) θ dθ from `start` up, by Simpson's rule, as far as the integrand matters. */
function weightAbove(start: number, n: number): number {
  const end = Math.min(Math.PI / 2, start + 9 / Math.sqrt(n - 3));
  const step = (end - start) / (2 * PANELS);
  let sum = 0;
  for (let k = 0; k <= 2 * PANELS; k++) {
    const weight = k === 0 || k === 2 * PANELS ? 1 : 2 + 2 * (k % 2);
    sum += weight * power(Math.abs(Math.cos(start + k * step)), n - 3);
  }
  return (sum * step) / 3;
}

/** P(|r| > size) */
export function exceedance(size: number, n: number): number {
  return weightAbove(Math.asin(Math.min(size, 1)), n) / weightAbove(0, n);
}

/** The median of the largest |r| among this many pairs, taken as independent. */
export function typicalLargest(pairs: number, n: number): number {
  const probability = -Math.expm1(-Math.LN2 / pairs);
  return fallingRoot((size) => exceedance(size, n) - probability, 0, 1);
}
