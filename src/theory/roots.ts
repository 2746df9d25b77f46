type RealFunction = (x: number) => number;

/** Far more than bisection alone needs to exhaust a double's digits. */
const MOST_STEPS = 200;

/**
 * Where a function that is positive at `low` and negative at `high` crosses zero, to the last
 * digits. When it does not cross, the answer is the end nearer to the crossing, so that a root which
 * rounding has pushed just outside its bracket is still found.
 *
 * Chandrupatla's method: inverse quadratic interpolation where the last three values show it to be
 * safe, and bisection elsewhere. About ten evaluations on a smooth function.
 */
export function fallingRoot(f: RealFunction, low: number, high: number): number {
  let [a, fa] = [low, f(low)];
  if (fa <= 0) {
    return low;
  }
  let [b, fb] = [high, f(high)];
  if (fb >= 0) {
    return high;
  }

  // The root lies between a, the newest point, and b; c is the point that was last given up.
  let share = 0.5;
  for (let step = 0; step < MOST_STEPS; step++) {
    const x = a + share * (b - a);
    const fx = f(x);
    const keepsB = fx > 0 === fa > 0;
    const c = keepsB ? a : b;
    const fc = keepsB ? fa : fb;
    if (!keepsB) {
      b = a;
      fb = fa;
    }
    a = x;
    fa = fx;

    const margin = (Number.EPSILON * Math.max(Math.abs(a), 0.5)) / Math.abs(b - a);
    if (fa === 0 || margin > 0.5) {
      break;
    }
    const position = (a - b) / (c - b);
    const level = (fa - fb) / (fc - fb);
    const isSmooth = level * level < position && (1 - level) ** 2 < 1 - position;
    share = isSmooth
      ? ((fa / (fb - fa)) * fc) / (fb - fc) +
        ((((c - a) / (b - a)) * fa) / (fc - fa)) * (fb / (fc - fb))
      : 0.5;
    share = Math.min(Math.max(share, margin), 1 - margin);
  }
  return Math.abs(fa) < Math.abs(fb) ? a : b;
}

/** `fallingRoot` for a positive bracket that may span many orders of magnitude. */
export function fallingLogRoot(f: RealFunction, low: number, high: number): number {
  return Math.exp(fallingRoot((x) => f(Math.exp(x)), Math.log(low), Math.log(high)));
}

/** `fallingRoot` with no upper end given: steps that double look for one. */
export function fallingRootAbove(f: RealFunction, low: number): number {
  let from = low;
  let stride = 1;
  while (f(from + stride) > 0 && Number.isFinite(from + 4 * stride)) {
    from += stride;
    stride *= 2;
  }
  return fallingRoot(f, from, from + stride);
}

const GOLDEN_SHARE = (3 - Math.sqrt(5)) / 2;
const GOLDEN_STEPS = 40;

/** Where a function with one peak between `low` and `high` has it, by golden-section search. */
export function peakBetween(f: RealFunction, low: number, high: number): number {
  let [near, far] = [low, high];
  let best = near + GOLDEN_SHARE * (far - near);
  let bestValue = f(best);
  for (let step = 0; step < GOLDEN_STEPS; step++) {
    const trial = best + GOLDEN_SHARE * (far - best);
    const value = f(trial);
    if (value > bestValue) {
      [near, best, bestValue] = [best, trial, value];
    } else {
      [near, far] = [trial, near];
    }
  }
  return best;
}
