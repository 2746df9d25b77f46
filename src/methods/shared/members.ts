import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { Matrix } from '../../numerics/matrix';
import type { DenseDesign } from '../../solvers/design';

/** The columns that have ever wanted to enter, by slot, with their Gram matrix. */
export class Members {
  size = 0;
  gram: Matrix;
  readonly columns: Int32Array;
  /** By column. */
  readonly has: Uint8Array;
  readonly squaredNorms: Float64Array;
  readonly values: Float64Array;
  /** x_jᵀ(y − Xb) */
  readonly correlations: Float64Array;

  constructor(
    private readonly arena: Arena,
    readonly design: DenseDesign,
  ) {
    const { p } = design;
    this.gram = new Matrix(arena, 0, 0);
    this.columns = arena.indices(p);
    this.has = new Uint8Array(p);
    this.squaredNorms = new Float64Array(p);
    this.values = new Float64Array(p);
    this.correlations = arena.vector(p);
  }

  /** Their correlations are left for the caller to measure. */
  admit(newcomers: readonly number[]): void {
    const from = this.size;
    this.columns.set(newcomers, from);
    this.size += newcomers.length;
    newcomers.forEach((j) => (this.has[j] = 1));
    this.extendGram(from);
  }

  coefficients(): SparseVector {
    const columns = new Int32Array(this.size);
    const values = new Float64Array(this.size);
    let count = 0;
    for (let slot = 0; slot < this.size; slot++) {
      if (this.values[slot] !== 0) {
        columns[count] = this.columns[slot];
        values[count++] = this.values[slot];
      }
    }
    return { columns: columns.subarray(0, count), values: values.subarray(0, count) };
  }

  /** Returns a way back to the present members and coefficients. */
  checkpoint(): () => void {
    const { size } = this;
    const values = this.values.slice(0, size);
    return () => {
      this.columns.subarray(size, this.size).forEach((j) => (this.has[j] = 0));
      this.values.fill(0).set(values);
      this.size = size;
    };
  }

  protected extendGram(from: number): void {
    const { size } = this;
    if (size > this.gram.columns) {
      this.gram = this.gram.grown(this.arena, Math.min(this.design.p, 2 * size + 64), 'dirty');
    }
    this.design.extendGram(this.gram, this.columns.subarray(0, size), from);
    for (let slot = from; slot < size; slot++) {
      this.squaredNorms[slot] = this.gram.column(slot)[slot];
    }
  }
}
