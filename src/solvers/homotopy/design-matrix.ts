import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { axpy, combineColumns, gramColumns, l2Norm, transposeTimes } from '../../numerics/linear';
import type { Matrix } from '../../numerics/matrix';
import { kernels } from '../../numerics/wasm';

interface Options {
  /** A known limit on the rank of X, such as n − 1 after centring. */
  maxRank?: number;
  /** Adds (ridge/2)‖b‖² to the objective, as rows √ridge·I under X would. */
  ridge?: number;
}

/** X and y as they are solved, with the products that solvers ask of them. */
export class DesignMatrix {
  readonly p: number;
  readonly ridge: number;
  readonly maxRank: number;
  readonly responseNorm: number;
  readonly norms: Float64Array;
  readonly responseProducts: Float64Array;
  /** Copies of earlier columns. The homotopy leaves them at zero without tracking them. */
  readonly redundant: number[] = [];

  constructor(
    arena: Arena,
    readonly x: Matrix,
    readonly y: Float64Array,
    { maxRank = x.rows, ridge = 0 }: Options = {},
  ) {
    this.p = x.columns;
    this.ridge = ridge;
    this.maxRank = ridge > 0 ? this.p : Math.min(maxRank, this.p);
    this.responseNorm = l2Norm(y);
    this.norms = arena.dirtyVector(this.p);
    this.responseProducts = arena.dirtyVector(this.p);
    kernels.normsAndProducts(
      x.pointer(0),
      8 * x.stride,
      this.p,
      y.byteOffset,
      x.rows,
      ridge,
      this.norms.byteOffset,
      this.responseProducts.byteOffset,
    );
  }

  /** out = y − Xb */
  residual({ columns, values }: SparseVector, out: Float64Array): void {
    combineColumns(this.x, columns, values, out);
    kernels.shiftAndScale(out.byteOffset, out.length, 0, 0, -1);
    axpy(1, this.y, out);
  }

  /** out = Xᵀ(y − Xb) − ridge·b. `residual` is room for n entries. */
  correlations(coefficients: SparseVector, residual: Float64Array, out: Float64Array): void {
    this.residual(coefficients, residual);
    transposeTimes(this.x, residual, out);
    if (this.ridge > 0) {
      coefficients.columns.forEach((j, k) => (out[j] -= this.ridge * coefficients.values[k]));
    }
  }

  /** Gram entries of `columns` with each of its last `count`, laid out as by `crossProducts`. */
  gram(columns: Int32Array, count: number, out: Float64Array, outStride: number): void {
    const first = columns.length - count;
    gramColumns(this.x, columns, count, out, outStride);
    for (let k = 0; k < count; k++) {
      out[k * outStride + first + k] += this.ridge;
    }
  }

  /** Extends the Gram matrix of the first `known` of `columns` to all of them. */
  extendGram(gram: Matrix, columns: Int32Array, known: number): void {
    const { data, stride } = gram;
    const added = columns.length - known;
    this.gram(columns, added, data.subarray(known * stride), stride);
    const rows = data.byteOffset + 8 * known;
    kernels.transposeInto(gram.pointer(known), 8 * stride, known, added, false, rows);
  }
}
