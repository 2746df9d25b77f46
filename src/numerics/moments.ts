/** The mean and spread of a column, and the one way in which columns are centred and scaled. */
import { withArena } from './arena';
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

/** The moments of `length` entries at a pointer into WebAssembly memory. */
export function momentsAt(pointer: number, length: number): Moments {
  const mean = kernels.sumAbout(pointer, length, 0, false) / length;
  const meanRest = kernels.sumAbout(pointer, length, mean, false) / length;
  const variance = kernels.sumAbout(pointer, length, mean, true) / length - meanRest * meanRest;
  const sd = Math.sqrt(Math.max(variance, 0));
  return { mean, meanRest, sd: sd <= ROUNDING * Math.abs(mean) ? 0 : sd };
}

/** The same for values that lie anywhere. */
export function momentsOf(values: Float64Array): Moments {
  return withArena((arena) => momentsAt(arena.copyOf(values).byteOffset, values.length));
}

/**
 * Subtracts the mean of `centre`, if given, and divides by `divisor`, in place. A constant that is
 * centred becomes exactly zero, as does anything divided by infinity.
 */
export function centreAndScale(
  pointer: number,
  length: number,
  centre: Moments | undefined,
  divisor = 1,
): void {
  if (centre || divisor !== 1) {
    const multiplier = centre?.sd === 0 ? 0 : 1 / divisor;
    kernels.shiftAndScale(pointer, length, centre?.mean ?? 0, centre?.meanRest ?? 0, multiplier);
  }
}

/** For a vector anywhere, whereas `dot` needs one in the kernels' memory. */
export function sumOfSquares(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value * value, 0);
}
