import type { Arena } from './arena';
import { Matrix } from './matrix';
import { kernels } from './wasm';

/** Sweeps that are applied in one pass over the matrix. */
const BATCH = 32;
const BLOCK_BYTES = 32 * BATCH;

/**
 * A symmetric matrix G under the sweep operator. Swept on a set A, with I the rest,
 * it holds −G_AA⁻¹, G_AA⁻¹G_AI and the Schur complement G_II − G_IA G_AA⁻¹ G_AI.
 *
 * A sweep takes size²/2 products, but in batches those run at the processor's speed, where a triangular
 * solve runs at the memory's. Its rounding errors stay in the matrix, so whatever it gives must be checked.
 */
export class SweptMatrix {
  private readonly entries: Float64Array;
  private readonly layout: [number, number, number, number, number, number];
  private waiting = 0;

  /** Starts from the first `size` rows and columns of `source`. */
  constructor(
    arena: Arena,
    source: Matrix,
    private readonly size: number,
  ) {
    const padded = 4 * Math.ceil(size / 4);
    const base = new Matrix(arena, padded, padded);
    for (let j = 0; j < size; j++) {
      base.column(j).set(source.column(j).subarray(j, size), j);
    }
    const [left, right] = [0, 1].map(() => arena.dirtyVector(padded * BATCH).byteOffset);
    this.layout = [base.pointer(0), 8 * base.stride, padded, left, right, BLOCK_BYTES];
    this.entries = arena.dirtyVector(padded);
  }

  /** Sweeps on j, or with `sign` −1 undoes that. Gives column j as it was, until the next call. */
  sweep(j: number, sign: 1 | -1): Float64Array {
    const { layout, entries } = this;
    kernels.sweptColumn(...layout, this.waiting, j, entries.byteOffset);
    kernels.addSweep(...layout, this.waiting, j, entries.byteOffset, sign);
    if (++this.waiting === BATCH) {
      kernels.subtractTerms(...layout);
      this.waiting = 0;
    }
    return entries.subarray(0, this.size);
  }
}
