// The mean and spread of columns, and centring and scaling them. A pointer of 0 means no weights.
import { addProduct, laneSum } from './lanes';
import { multiply, shiftAndScale } from './vector';

/** A spread within this share of the mean is the rounding of a constant. */
const ROUNDING: f64 = 4 * f64.EPSILON;

/** Σ (x − centre) and Σ (x − centre)², as a pair. */
function sumsAbout(x: usize, length: usize, centre: f64): v128 {
  const shift = f64x2.splat(centre);
  let first = f64x2.splat(0);
  let second = first;
  let firstSquares = first;
  let secondSquares = first;
  const end = x + (length << 3);
  for (; x + 32 <= end; x += 32) {
    const low = f64x2.sub(v128.load(x), shift);
    const high = f64x2.sub(v128.load(x, 16), shift);
    first = f64x2.add(first, low);
    second = f64x2.add(second, high);
    firstSquares = addProduct(firstSquares, low, low);
    secondSquares = addProduct(secondSquares, high, high);
  }
  let sum = laneSum(f64x2.add(first, second));
  let squares = laneSum(f64x2.add(firstSquares, secondSquares));
  for (; x < end; x += 8) {
    const difference = load<f64>(x) - centre;
    sum += difference;
    squares += difference * difference;
  }
  return f64x2(sum, squares);
}

/** Σ weights · (x − centre), or Σ weights · (x − centre)² when `squared`. */
export function weightedSumAbout(
  x: usize,
  weights: usize,
  length: usize,
  centre: f64,
  squared: bool,
): f64 {
  const shift = f64x2.splat(centre);
  let first = f64x2.splat(0);
  let second = first;
  const fours = (length >> 2) << 5;
  let at: usize = 0;
  for (; at < fours; at += 32) {
    const low = f64x2.sub(v128.load(x + at), shift);
    const high = f64x2.sub(v128.load(x + at, 16), shift);
    first = addProduct(first, v128.load(weights + at), squared ? f64x2.mul(low, low) : low);
    second = addProduct(
      second,
      v128.load(weights + at, 16),
      squared ? f64x2.mul(high, high) : high,
    );
  }
  let sum = laneSum(f64x2.add(first, second));
  for (; at < length << 3; at += 8) {
    const difference = load<f64>(x + at) - centre;
    sum += load<f64>(weights + at) * (squared ? difference * difference : difference);
  }
  return sum;
}

function meansAbout(x: usize, weights: usize, length: usize, centre: f64): v128 {
  const sums = weights
    ? f64x2(
        weightedSumAbout(x, weights, length, centre, false),
        weightedSumAbout(x, weights, length, centre, true),
      )
    : sumsAbout(x, length, centre);
  return f64x2.div(sums, f64x2.splat(<f64>length));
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
    const mean = f64x2.extract_lane(meansAbout(matrix, weights, length, 0), 0);
    const about = meansAbout(matrix, weights, length, mean);
    const rest = f64x2.extract_lane(about, 0);
    const sd = sqrt(max(f64x2.extract_lane(about, 1) - rest * rest, 0));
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
