import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { axpy } from '../../numerics/linear';
import type { Matrix } from '../../numerics/matrix';
import { SweptMatrix } from '../../numerics/swept-matrix';
import { kernels } from '../../numerics/wasm';
import type { CorrelationTracker, Design, Directions, Segment } from './tracker';

/** A column's squared sine with the others must be above this, or sweeping on it would spoil the matrix. */
const LEAST_PIVOT = 1e-9;

interface Source extends Design {
  readonly products: Matrix;
  correlations(coefficients: SparseVector): Float64Array;
}

/**
 * Tracks all p columns, each in the slot of its own number, by sweeping XᵀX on the active ones. One
 * column of that gives both the new direction and the new slopes. It is the quicker way once most
 * columns are active, but no bound on its rounding error is known as it goes.
 */
export class SweptTracker implements CorrelationTracker, Directions {
  readonly first = 0;
  readonly last: number;
  readonly columns: Int32Array;
  readonly correlations: Float64Array;
  /** An active column's slot holds minus its direction, which a sweep changes in the same way. */
  readonly slopes: Float64Array;
  readonly norms: Float64Array;
  readonly directions = this;
  private readonly matrix: SweptMatrix;

  constructor(
    arena: Arena,
    private readonly design: Source,
  ) {
    const { p } = design;
    this.last = p;
    this.columns = arena.indices(p);
    this.columns.forEach((_, j) => (this.columns[j] = j));
    this.correlations = arena.copyOf(design.responseProducts);
    this.slopes = arena.vector(p);
    this.norms = arena.copyOf(design.norms.map((norm) => norm || Infinity));
    this.matrix = new SweptMatrix(arena, design.products, p);
  }

  add(column: number, rate: number): void {
    const entries = this.matrix.sweep(column, 1);
    const isSound = entries[column] > LEAST_PIVOT * this.design.norms[column] ** 2;
    // No audit passes a direction that is not a number.
    const speed = isSound ? (rate - this.slopes[column]) / entries[column] : NaN;
    axpy(speed, entries, this.slopes);
    this.slopes[column] = -speed;
  }

  remove(position: number, { columns, rates }: Segment): void {
    const column = columns[position];
    const entries = this.matrix.sweep(column, -1);
    const change = -this.slopes[column] / entries[column];
    axpy(change, entries, this.slopes);
    this.slopes[column] = rates[position] + change;
  }

  solve({ columns, size, direction }: Segment): void {
    kernels.gather(this.slopes.byteOffset, columns.byteOffset, size, direction.byteOffset);
    kernels.shiftAndScale(direction.byteOffset, size, 0, 0, -1);
  }

  activate(column: number): void {
    this.norms[column] = Infinity;
  }

  deactivate(column: number, correlation: number): void {
    this.norms[column] = this.design.norms[column];
    this.correlations[column] = correlation;
  }

  covers(): boolean {
    return true;
  }

  recompute(coefficients: SparseVector): Float64Array {
    return this.design.correlations(coefficients);
  }
}
