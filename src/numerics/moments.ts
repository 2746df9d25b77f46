/** The mean and spread of a column, and the one way in which columns are centred and scaled. */
import { Arena, withArena } from './arena';
import type { Matrix } from './matrix';
import { kernels } from './wasm';

/** One column's three moments, and its divisor. */
const single = new Arena().vector(4);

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
  kernels.columnMoments(pointer, 0, 1, length, weights?.values.byteOffset ?? 0, single.byteOffset);
  const [mean, meanRest, sd] = single;
  return { mean, meanRest, sd };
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
  single.set([centre?.mean ?? 0, centre?.meanRest ?? 0, centre?.sd ?? 0, divisor]);
  const { byteOffset } = single;
  const roots = weights?.roots.byteOffset ?? 0;
  kernels.scaleColumns(pointer, 0, 1, length, byteOffset, Boolean(centre), byteOffset + 24, roots);
}

/** `momentsAt` and `centreAndScale` for many columns of a matrix at once. */
export class ColumnMoments {
  /** By column, for the caller to set before `scale`. */
  readonly divisors: Float64Array;
  private readonly moments: Float64Array;

  constructor(
    arena: Arena,
    private readonly x: Matrix,
    private readonly weights?: RowWeights,
  ) {
    this.divisors = arena.dirtyVector(x.columns);
    this.moments = arena.dirtyVector(3 * x.columns);
  }

  measure(from: number, to: number): void {
    const { x, weights, moments } = this;
    kernels.columnMoments(
      x.pointer(from),
      8 * x.stride,
      to - from,
      x.rows,
      weights?.values.byteOffset ?? 0,
      moments.byteOffset + 24 * from,
    );
  }

  /** With its rest. */
  mean(j: number): number {
    return this.moments[3 * j] + this.moments[3 * j + 1];
  }

  sd(j: number): number {
    return this.moments[3 * j + 2];
  }

  scale(from: number, to: number, centres: boolean): void {
    const { x, weights, moments, divisors } = this;
    kernels.scaleColumns(
      x.pointer(from),
      8 * x.stride,
      to - from,
      x.rows,
      moments.byteOffset + 24 * from,
      centres,
      divisors.byteOffset + 8 * from,
      weights?.roots.byteOffset ?? 0,
    );
  }
}

/** For a vector anywhere, whereas `dot` needs one in the kernels' memory. */
export function sumOfSquares(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value * value, 0);
}
