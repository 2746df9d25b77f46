import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { kernels } from '../../numerics/wasm';
import type { Design, Segment, CorrelationTracker } from './tracker';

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
  }

  /** Appends a column at zero, standing still until `solveDirection`. */
  add(column: number, sign: number, correlation: number): void {
    const rate = correlation / this.lambda;
    this.tracker.directions.add(column, rate, this);
    const position = this.size++;
    this.rates[position] = rate;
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
    this.tracker.directions.remove(position, this);
    for (const array of [columns, signs, rates, values, direction, norms]) {
      array.copyWithin(position, position + 1, this.size);
    }
    this.size--;
  }

  solveDirection(): void {
    this.tracker.directions.solve(this);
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
}
