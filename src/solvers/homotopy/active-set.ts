import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { IN_PANELS } from '../../numerics/triangle';
import { kernels } from '../../numerics/wasm';
import type { Design, Segment, CorrelationTracker } from './tracker';

/** A column whose squared sine with the active span is below this lies in the span. */
const IN_SPAN = 1e-12;

/** The active columns in order of entry, with the direction (X_AᵀX_A)⁻¹·rates of their coefficients. */
export class ActiveSet implements Segment {
  lambda = 0;
  size = 0;
  speed = 0;
  travelled = 0;
  readonly columns: Int32Array;
  readonly signs: Float64Array;
  readonly rates: Float64Array;
  readonly values: Float64Array;
  readonly direction: Float64Array;
  readonly norms: Float64Array;
  private readonly factor: Cholesky;
  /** L⁻¹·rates, kept up to date so that a direction takes one triangular solve. */
  private readonly halfSolved: Float64Array;
  private readonly products: Float64Array;

  constructor(
    arena: Arena,
    private readonly design: Design,
    private readonly tracker: CorrelationTracker,
  ) {
    const capacity = design.maxRank;
    this.columns = arena.indices(capacity);
    this.signs = arena.vector(capacity);
    this.rates = arena.vector(capacity);
    this.values = arena.vector(capacity);
    this.direction = arena.vector(capacity);
    this.norms = arena.vector(capacity);
    this.halfSolved = arena.vector(capacity);
    this.products = arena.vector(capacity);
    this.factor = new Cholesky(arena, IN_PANELS);
  }

  /** Appends a column at zero, standing still until `solveDirection`. */
  add(column: number, sign: number, correlation: number): void {
    const squaredNorm = this.tracker.gram(column, this, this.products);
    this.factor.append(this.products, squaredNorm);
    const position = this.size++;
    this.rates[position] = correlation / this.lambda;
    this.factor.extendHalfSolved(this.halfSolved, this.rates[position]);
    this.columns[position] = column;
    this.signs[position] = sign;
    this.values[position] = 0;
    this.direction[position] = 0;
    this.norms[position] = this.design.norms[column];
    this.tracker.activate(column);
  }

  remove(position: number): void {
    const { columns, signs, rates, values, direction, norms } = this;
    this.tracker.deactivate(columns[position], rates[position] * this.lambda);
    this.factor.remove(position, this.halfSolved);
    for (const array of [columns, signs, rates, values, direction, norms]) {
      array.copyWithin(position, position + 1, this.size);
    }
    this.size--;
  }

  solveDirection(): void {
    this.direction.set(this.halfSolved.subarray(0, this.size));
    this.factor.finishSolve(this.direction);
    this.speed = kernels.weightedSize(this.direction.byteOffset, this.norms.byteOffset, this.size);
  }

  /** The coefficients after a step of the given length, as a copy. */
  coefficients(length = 0): SparseVector {
    const values = new Float64Array(this.size);
    for (let k = 0; k < values.length; k++) {
      values[k] = this.values[k] + length * this.direction[k];
    }
    return { columns: this.columns.slice(0, this.size), values };
  }

  /** The active columns of which a tracked column is a linear combination; none if it is not one. */
  representatives(column: number): number[] {
    const { factor, products, size } = this;
    const squaredNorm = this.tracker.gram(column, this, products);
    const squaredDistance = factor.append(products, squaredNorm);
    factor.remove(size);
    if (squaredDistance > IN_SPAN * squaredNorm) {
      return [];
    }
    factor.solve(products, products);
    const least = Math.sqrt(IN_SPAN * squaredNorm);
    return Array.from(this.columns.subarray(0, size)).filter(
      (_, k) => Math.abs(products[k]) * this.norms[k] > least,
    );
  }
}
