// The mean and spread of columns, and centring and scaling them. A pointer of 0 means no weights.
import { multiply, shiftAndScale, sumAbout, weightedSumAbout } from './vector';

/** A spread within this share of the mean is the rounding of a constant. */
const ROUNDING: f64 = 4 * f64.EPSILON;

function meanAbout(x: usize, weights: usize, length: usize, centre: f64, squared: bool): f64 {
  const sum = weights
    ? weightedSumAbout(x, weights, length, centre, squared)
    : sumAbout(x, length, centre, squared);
  return sum / <f64>length;
}

/** Writes three numbers for each column: its mean, the rest of that, and its standard deviation. */
export function columnMoments(
  matrix: usize,
  stride: usize,
  count: usize,
  length: usize,
  weights: usize,
  out: usize,
): void {
  for (const end = out + 24 * count; out < end; out += 24, matrix += stride) {
    const mean = meanAbout(matrix, weights, length, 0, false);
    const rest = meanAbout(matrix, weights, length, mean, false);
    const sd = sqrt(max(meanAbout(matrix, weights, length, mean, true) - rest * rest, 0));
    store<f64>(out, mean);
    store<f64>(out, rest, 8);
    store<f64>(out, sd <= ROUNDING * abs(mean) ? 0 : sd, 16);
  }
}

/** Centres each column by its `moments`, if `centres`, divides it, and multiplies its rows by `roots`. */
export function scaleColumns(
  matrix: usize,
  stride: usize,
  count: usize,
  length: usize,
  moments: usize,
  centres: bool,
  divisors: usize,
  roots: usize,
): void {
  for (let j: usize = 0; j < count; j++, matrix += stride, moments += 24) {
    const divisor = load<f64>(divisors + (j << 3));
    if (centres) {
      const factor = load<f64>(moments, 16) === 0 ? 0 : 1 / divisor;
      shiftAndScale(matrix, length, load<f64>(moments), load<f64>(moments, 8), factor);
    } else if (divisor !== 1) {
      shiftAndScale(matrix, length, 0, 0, 1 / divisor);
    }
    if (roots) {
      multiply(matrix, roots, length);
    }
  }
}

/**
 * Turns sums of products over rows of total `weight` into those of `n` rows whose columns are less
 * their `offsets` (their means), plus `restored`, and times `factors`.
 */
export function recentreProducts(
  matrix: usize,
  stride: usize,
  size: usize,
  weight: f64,
  offsets: usize,
  restored: usize,
  n: f64,
  factors: usize,
): void {
  for (let b: usize = 0; b < size << 3; b += 8, matrix += stride) {
    const offset = load<f64>(offsets + b);
    const mean = load<f64>(restored + b);
    const factor = load<f64>(factors + b);
    for (let a: usize = 0; a < size << 3; a += 8) {
      const covariance = load<f64>(matrix + a) / weight - load<f64>(offsets + a) * offset;
      const product = covariance + load<f64>(restored + a) * mean;
      store<f64>(matrix + a, n * product * (load<f64>(factors + a) * factor));
    }
  }
}
