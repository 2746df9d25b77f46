import type { Arena } from './arena';
import type { Matrix } from './matrix';
import { shareColumns } from './second-core';
import { kernels } from './wasm';

/** Vectors are scaled to this norm, so entries fit in 16 bits and products in 32. */
const NORM = 32_000;

/**
 * A matrix rounded to 16 bits. Its products take a quarter of the time and of the memory traffic, and
 * are off by a known amount at most.
 */
export class Sketch {
  private readonly bytes: number;
  private readonly columns: number;
  private readonly vectors: number;
  private readonly scales: Float64Array;

  /** A product with x_j and v errs by no more than this times ‖x_j‖‖v‖. */
  static error(rows: number): number {
    // Each entry is off by at most a half. The factor covers the rounding of doubles.
    const each = (1.001 * Math.sqrt(rows)) / (2 * NORM);
    return each * (2 + each);
  }

  /** `norms` are those of the columns, or anything larger. */
  constructor(
    arena: Arena,
    private readonly x: Matrix,
    private readonly norms: Float64Array,
  ) {
    this.bytes = 16 * Math.ceil(x.rows / 8);
    // The kernel works on four columns at a time.
    this.columns = arena.dirtyVector(((x.columns + 3) * this.bytes) / 8).byteOffset;
    this.vectors = arena.dirtyVector(this.bytes / 4).byteOffset;
    this.scales = arena.dirtyVector(2);
    this.round(x, norms, this.columns);
  }

  /** Writes about Xᵀu and Xᵀv, for the two columns of `pair`, whose norms are given. */
  multiply(
    pair: Matrix,
    pairNorms: readonly number[],
    outU: Float64Array,
    outV: Float64Array,
  ): void {
    const { bytes, scales, vectors, x } = this;
    scales.set(pairNorms);
    this.round(pair, scales, vectors);
    pairNorms.forEach((norm, k) => (scales[k] = norm / (NORM * NORM)));
    shareColumns('shortProducts', x.columns, x.rows / 2, (from, count) => [
      this.columns + from * bytes,
      bytes,
      count,
      vectors,
      this.norms.byteOffset + 8 * from,
      scales.byteOffset,
      outU.byteOffset + 8 * from,
      outV.byteOffset + 8 * from,
    ]);
  }

  private round(from: Matrix, norms: Float64Array, to: number): void {
    const { stride, columns, rows } = from;
    const start = from.pointer(0);
    kernels.roundColumns(start, 8 * stride, columns, rows, norms.byteOffset, NORM, to, this.bytes);
  }
}
