/** The mean and spread of a column, and the one way in which columns are centred and scaled. */
import { type Arena, withArena } from './arena';
import { kernels } from './wasm';

/** A spread within this share of the mean is the rounding of a constant. */
const ROUNDING = 4 * Number.EPSILON;

export interface Moments {
  mean: number;
  /** The true mean less `mean`: what matters when the mean dwarfs the spread. */
  meanRest: number;
  /** With divisor n. Exactly zero for a constant. */
  sd: number;
}

/** The weights of a column's rows, in WebAssembly memory. */
export interface RowWeights {
  /** Their mean is 1. */
  values: Float64Array;
  roots: Float64Array;
}

/** From positive weights on any scale. Without them, all rows count alike. */
export function rowWeights(arena: Arena, given: Float64Array | undefined): RowWeights | undefined {
  if (!given) {
    return undefined;
  }
  const mean = given.reduce((sum, weight) => sum + weight, 0) / given.length;
  const values = arena.vector(given.length);
  const roots = arena.vector(given.length);
  for (let i = 0; i < given.length; i++) {
    values[i] = given[i] / mean;
    // Not the root of the quotient, which could underflow to zero.
    roots[i] = Math.sqrt(given[i]) / Math.sqrt(mean);
  }
  return { values, roots };
}

/** The moments of `length` entries at a pointer into WebAssembly memory. */
export function momentsAt(pointer: number, length: number, weights?: RowWeights): Moments {
  const meanAbout = (centre: number, squared: boolean): number =>
    (weights
      ? kernels.weightedSumAbout(pointer, weights.values.byteOffset, length, centre, squared)
      : kernels.sumAbout(pointer, length, centre, squared)) / length;
  const mean = meanAbout(0, false);
  const meanRest = meanAbout(mean, false);
  const variance = meanAbout(mean, true) - meanRest * meanRest;
  const sd = Math.sqrt(Math.max(variance, 0));
  return { mean, meanRest, sd: sd <= ROUNDING * Math.abs(mean) ? 0 : sd };
}

/** The same for values that lie anywhere. */
export function momentsOf(values: Float64Array, weights?: Float64Array): Moments {
  return withArena((arena) =>
    momentsAt(arena.copyOf(values).byteOffset, values.length, rowWeights(arena, weights)),
  );
}

/**
 * Subtracts the mean of `centre`, if given, and divides by `divisor`, in place. A constant that is
 * centred becomes exactly zero, as does anything divided by infinity. With `weights`, each row is
 * then multiplied by the root of its own, which makes weighted least squares ordinary.
 */
export function centreAndScale(
  pointer: number,
  length: number,
  centre: Moments | undefined,
  divisor = 1,
  weights?: RowWeights,
): void {
  if (centre || divisor !== 1) {
    const multiplier = centre?.sd === 0 ? 0 : 1 / divisor;
    kernels.shiftAndScale(pointer, length, centre?.mean ?? 0, centre?.meanRest ?? 0, multiplier);
  }
  if (weights) {
    kernels.multiply(pointer, weights.roots.byteOffset, length);
  }
}

/** For a vector anywhere, whereas `dot` needs one in the kernels' memory. */
export function sumOfSquares(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value * value, 0);
}
