/** A design known only by XᵀX, Xᵀy and ‖y‖, which is all that the Lasso needs. */
import type { SparseVector } from '../model/core/regression';
import type { Arena } from '../numerics/arena';
import { combineColumns } from '../numerics/linear';
import type { Matrix } from '../numerics/matrix';
import { kernels } from '../numerics/wasm';
import { SweptTracker } from './homotopy/swept-tracker';
import type { CorrelationTracker, Design, Segment } from './homotopy/tracker';
import { WorkingSet } from './homotopy/working-set';

interface Options {
  /** A column that stays at zero. */
  leftOut?: number;
  maxRank?: number;
  productError?: number;
  /** Follows paths by `SweptTracker`. No column can then be left out. */
  isRough?: boolean;
}

export class GramDesign implements Design {
  readonly p: number;
  readonly maxRank: number;
  readonly norms: Float64Array;
  readonly leftOut: number;
  readonly productError?: number;
  readonly isRough: boolean;
  private readonly fitted: Float64Array;

  /** `products` may have further rows and columns, which are ignored. */
  constructor(
    arena: Arena,
    readonly products: Matrix,
    readonly responseProducts: Float64Array,
    readonly responseNorm: number,
    { leftOut = -1, maxRank = Infinity, productError, isRough = false }: Options = {},
  ) {
    this.p = responseProducts.length;
    this.maxRank = Math.min(maxRank, this.p);
    this.leftOut = leftOut;
    this.productError = productError;
    this.isRough = isRough;
    this.fitted = arena.dirtyVector(products.rows);
    this.norms = arena.copyOf(
      responseProducts.map((_, j) => Math.sqrt(products.data[j * products.stride + j])),
    );
    this.responseProducts = responseProducts.map((value, j) => (j === leftOut ? 0 : value));
  }

  track(arena: Arena): CorrelationTracker {
    return this.isRough ? new SweptTracker(arena, this) : new FullTracker(arena, this);
  }

  /** Xᵀ(y − Xb). Valid until the next call. */
  correlations({ columns, values }: SparseVector): Float64Array {
    const { p, products, responseProducts, leftOut, fitted } = this;
    combineColumns(products, columns, values, fitted);
    for (let j = 0; j < p; j++) {
      fitted[j] = j === leftOut ? 0 : responseProducts[j] - fitted[j];
    }
    return fitted.subarray(0, p);
  }

  /** Writes the Gram matrix of `columns`, which are in an arena. */
  extendGram(out: Matrix, columns: Int32Array): void {
    const { byteOffset, length } = columns;
    columns.forEach((column, b) => {
      kernels.gather(this.products.pointer(column), byteOffset, length, out.pointer(b));
    });
  }
}

/** With the Gram matrix at hand, screening would save nothing. */
class FullTracker extends WorkingSet<GramDesign> implements CorrelationTracker {
  covers(segment: Segment): boolean {
    const { norms, leftOut } = this.design;
    if (this.last > 0) {
      return true;
    }
    const columns = Array.from(norms.keys()).filter((j) => j !== leftOut && norms[j] > 0);
    this.admit(columns, segment);
    return false;
  }

  recompute(coefficients: SparseVector): Float64Array {
    return this.design.correlations(coefficients);
  }
}
