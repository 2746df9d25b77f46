// How near correlations c(λ − t) = c − t · slope are to the boundary ±λ. These kernels work in whole
// pairs: with an odd count they read and write one entry more, which does not affect their result.

function smallerLane(pair: v128): f64 {
  return min(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
}

/** The running minimum, ignoring the second lane of `pair` where it lies past the end. */
function lower(least: v128, pair: v128, at: usize, count: usize): v128 {
  return f64x2.pmin(least, at + 8 < count << 3 ? pair : f64x2.splat(f64x2.extract_lane(pair, 0)));
}

/** c_j(0), for a pair of columns. */
function atZero(now: v128, slopes: usize, lambdas: v128): v128 {
  return f64x2.sub(now, f64x2.mul(lambdas, v128.load(slopes)));
}

/** From c_j to the boundary that it is heading for, which has the sign of c_j(0). */
function gapOf(now: v128, end: v128, lambdas: v128): v128 {
  return f64x2.sub(lambdas, v128.xor(now, v128.and(end, f64x2.splat(-0.0))));
}

/**
 * The least gap / |c_j(0)| among columns whose |c_j(0)| exceeds `significant` · norm, so that the next
 * to meet the boundary does so at λ / (1 + that). A gap within `tie` · norm counts as 0.
 */
export function leastEntryRatio(
  correlations: usize,
  slopes: usize,
  norms: usize,
  count: usize,
  lambda: f64,
  significant: f64,
  tie: f64,
): f64 {
  const lambdas = f64x2.splat(lambda);
  const significants = f64x2.splat(significant);
  const ties = f64x2.splat(tie);
  const never = f64x2.splat(Infinity);
  let least = never;
  for (let at: usize = 0; at < count << 3; at += 16) {
    const now = v128.load(correlations + at);
    const norm = v128.load(norms + at);
    const end = atZero(now, slopes + at, lambdas);
    const size = f64x2.abs(end);
    const gap = gapOf(now, end, lambdas);
    const room = v128.and(gap, f64x2.gt(gap, f64x2.mul(ties, norm)));
    const counts = f64x2.gt(size, f64x2.mul(significants, norm));
    // Few columns are a new least, so few need the division.
    if (v128.any_true(v128.and(counts, f64x2.lt(room, f64x2.mul(least, size))))) {
      least = lower(least, v128.bitselect(f64x2.div(room, size), never, counts), at, count);
      least = f64x2.splat(smallerLane(least));
    }
  }
  return smallerLane(least);
}

/** Of the positions whose ratio is 0, the one with the lowest entry of `columns`; or −1. */
export function lowestTied(
  correlations: usize,
  slopes: usize,
  norms: usize,
  columns: usize,
  count: usize,
  lambda: f64,
  significant: f64,
  tie: f64,
): isize {
  const lambdas = f64x2.splat(lambda);
  const ties = f64x2.splat(tie);
  let lowest: isize = -1;
  let lowestColumn = u32.MAX_VALUE;
  for (let at: usize = 0; at < count << 3; at += 16) {
    const now = v128.load(correlations + at);
    const norm = v128.load(norms + at);
    const slack = f64x2.mul(ties, norm);
    const isNear = f64x2.le(f64x2.sub(lambdas, f64x2.abs(now)), slack);
    if (v128.any_true(v128.and(isNear, f64x2.lt(norm, f64x2.splat(Infinity))))) {
      const end = atZero(now, slopes + at, lambdas);
      const counts = f64x2.gt(f64x2.abs(end), f64x2.mul(f64x2.splat(significant), norm));
      let lanes = i64x2.bitmask(v128.and(counts, f64x2.le(gapOf(now, end, lambdas), slack)));
      for (let position = at >> 3; lanes !== 0 && position < count; position++, lanes >>= 1) {
        const column = load<u32>(columns + (position << 2));
        if (lanes & 1 && column < lowestColumn) {
          lowest = position;
          lowestColumn = column;
        }
      }
    }
  }
  return lowest;
}

/** out[j] = (lambda − |c_j − step · slope_j|) · weight_j + offset_j. Returns the least. */
export function boundaryMargins(
  correlations: usize,
  slopes: usize,
  weights: usize,
  offsets: usize,
  count: usize,
  lambda: f64,
  step: f64,
  out: usize,
): f64 {
  const lambdas = f64x2.splat(lambda);
  const steps = f64x2.splat(step);
  let least = f64x2.splat(Infinity);
  for (let at: usize = 0; at < count << 3; at += 16) {
    const moved = f64x2.sub(v128.load(correlations + at), f64x2.mul(steps, v128.load(slopes + at)));
    const gap = f64x2.sub(lambdas, f64x2.abs(moved));
    const result = f64x2.add(f64x2.mul(gap, v128.load(weights + at)), v128.load(offsets + at));
    v128.store(out + at, result);
    least = lower(least, result, at, count);
  }
  return smallerLane(least);
}

/**
 * The least of (a coefficient's size) / (how far past zero it would be at λ = 0), among those for
 * which the latter times norm exceeds `significant`.
 */
export function leastExitRatio(
  values: usize,
  direction: usize,
  signs: usize,
  norms: usize,
  count: usize,
  lambda: f64,
  significant: f64,
): f64 {
  const lambdas = f64x2.splat(lambda);
  const significants = f64x2.splat(significant);
  const never = f64x2.splat(Infinity);
  let least = never;
  for (let at: usize = 0; at < count << 3; at += 16) {
    const sign = v128.load(signs + at);
    const size = f64x2.mul(sign, v128.load(values + at));
    const growth = f64x2.mul(f64x2.mul(sign, lambdas), v128.load(direction + at));
    const overshoot = f64x2.neg(f64x2.add(size, growth));
    const counts = f64x2.gt(f64x2.mul(overshoot, v128.load(norms + at)), significants);
    if (v128.any_true(counts)) {
      least = lower(least, v128.bitselect(f64x2.div(size, overshoot), never, counts), at, count);
    }
  }
  return smallerLane(least);
}

/** The last position before `count` whose sign · value · norm is at most `zero`; or −1. */
export function lastAtZero(
  values: usize,
  signs: usize,
  norms: usize,
  count: usize,
  zero: f64,
): isize {
  for (let at = count << 3; at > 0;) {
    at -= 8;
    if (load<f64>(signs + at) * load<f64>(values + at) * load<f64>(norms + at) <= zero) {
      return at >> 3;
    }
  }
  return -1;
}

/** out[j] = the greater |c_j| / λ of a step's two ends, or infinity if that is not below `limit`. */
export function boundaryShares(
  correlations: usize,
  slopes: usize,
  count: usize,
  lambda: f64,
  step: f64,
  nextLambda: f64,
  limit: f64,
  out: usize,
): void {
  for (let at: usize = 0; at < count << 3; at += 8) {
    const now = load<f64>(correlations + at);
    const share = max(abs(now) / lambda, abs(now - step * load<f64>(slopes + at)) / nextLambda);
    store<f64>(out + at, share < limit ? share : Infinity);
  }
}

/** The greatest (|c_j| − λ) / norm_j that is above zero, or else zero. NaN if any c_j is. */
export function largestExcess(correlations: usize, norms: usize, count: usize, lambda: f64): f64 {
  let worst: f64 = 0;
  for (let at: usize = 0; at < count << 3; at += 8) {
    const excess = abs(load<f64>(correlations + at)) - lambda;
    if (!(excess <= 0)) {
      worst = max(worst, excess / load<f64>(norms + at));
    }
  }
  return worst;
}
