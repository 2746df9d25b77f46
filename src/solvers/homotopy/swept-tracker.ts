import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { axpy } from '../../numerics/linear';
import type { Matrix } from '../../numerics/matrix';
import { SweptMatrix } from '../../numerics/swept-matrix';
import { kernels } from '../../numerics/wasm';
import { EveryColumn } from './every-column';
import type { CorrelationTracker, Design, Directions, Segment } from './tracker';

/** A column's squared sine with the others must be above this, or sweeping on it would spoil the matrix. */
const LEAST_PIVOT = 1e-9;

interface Source extends Design {
  readonly products: Matrix;
  correlations(coefficients: SparseVector): Float64Array;
}

/**
 * Tracks all p columns by sweeping XᵀX on the active ones. One column of that gives both the new
 * direction and the new slopes. It is the quicker way once most columns are active, but no bound on
 * its rounding error is known as it goes.
 */
export class SweptTracker extends EveryColumn<Source> implements CorrelationTracker, Directions {
  /** An active column's slot holds minus its direction, which a sweep changes in the same way. */
  readonly slopes: Float64Array;
  readonly directions = this;
  private readonly matrix: SweptMatrix;

  constructor(arena: Arena, design: Source) {
    super(arena, design);
    this.slopes = arena.vector(design.p);
    this.matrix = new SweptMatrix(arena, design.products, design.p);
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

  recompute(coefficients: SparseVector): Float64Array {
    return this.design.correlations(coefficients);
  }
}
