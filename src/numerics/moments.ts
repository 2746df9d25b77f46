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
  const mean = kernels.sumAbout(pointer, length, 0, 0) / length;
  const meanRest = kernels.sumAbout(pointer, length, mean, 0) / length;
  const variance = kernels.sumAbout(pointer, length, mean, 1) / length - meanRest * meanRest;
  const sd = Math.sqrt(Math.max(variance, 0));
  return { mean, meanRest, sd: sd <= ROUNDING * Math.abs(mean) ? 0 : sd };
}
