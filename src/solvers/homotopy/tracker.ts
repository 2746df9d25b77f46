/** What the homotopy needs to know of a design. */
import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';

export interface Design {
  readonly p: number;
  /** The most columns that can be active at once. */
  readonly maxRank: number;
  /** ‖y‖ */
  readonly responseNorm: number;
  /** ‖x_j‖, in an arena. */
  readonly norms: Float64Array;
  /** Xᵀy */
  readonly responseProducts: Float64Array;
  /** How far x_jᵀx_k may be off, over ‖x_j‖‖x_k‖, if that is more than the rounding of a product. */
  readonly productError?: number;
  /** Its tracker's rounding error has no bound, so its path is certified only where the caller asks. */
  readonly isRough?: boolean;
  /** Starts following one path. `isDeep` says that it will run to a λ near zero, for speed alone. */
  track(arena: Arena, isDeep?: boolean): CorrelationTracker;
}

/** The solution at `lambda`, and its course from there: b(lambda − t) = values + t · direction. */
export interface Segment {
  readonly lambda: number;
  /** How many entries of the arrays are in use. */
  readonly size: number;
  readonly columns: Int32Array;
  /**
   * An active correlation is rate · λ. The rate is the coefficient's sign, but for the tolerance
   * within which the column entered; keeping that lets the error fade with λ.
   */
  readonly rates: Float64Array;
  readonly values: Float64Array;
  readonly direction: Float64Array;
  readonly norms: Float64Array;
  /** Σ |direction_k|·‖x_k‖, and its sum over the path so far: what rounding error grows with. */
  readonly speed: number;
  readonly travelled: number;
}

/** A move down a segment. Both numbers are kept, since either may be lost in the other's rounding. */
export interface Move {
  length: number;
  lambda: number;
}

/** Finds the direction (X_AᵀX_A)⁻¹·rates as columns come and go. It is told before the segment changes. */
export interface Directions {
  add(column: number, rate: number, segment: Segment): void;
  remove(position: number, segment: Segment): void;
  /** Writes the segment's `direction`. */
  solve(segment: Segment): void;
  /** The active columns of which a tracked column is a linear combination; none if it is not one. */
  representatives?(column: number, segment: Segment): number[];
}

export interface GramColumns {
  /** Writes a tracked column's products with the active columns, and returns its squared norm. */
  gram(column: number, segment: Segment, out: Float64Array): number;
}

/**
 * Follows the correlations c_j = x_jᵀ(y − Xb) of the columns that might enter next. Slots `first` to
 * `last` − 1 of its arrays describe them, with c_j(lambda − t) = correlation − t · slope.
 */
export interface CorrelationTracker {
  readonly first: number;
  readonly last: number;
  readonly columns: Int32Array;
  readonly correlations: Float64Array;
  readonly slopes: Float64Array;
  /** ‖x_j‖, or infinity for a slot to pass over. */
  readonly norms: Float64Array;
  readonly directions: Directions;

  activate(column: number): void;
  deactivate(column: number, correlation: number): void;
  /** Brings the slopes in line with a new direction, unless `directions` has. */
  redirect?(segment: Segment): void;
  /**
   * True if it has proved that no untracked column reaches the boundary within the step. Otherwise
   * it now tracks more columns, and the step must be chosen again.
   */
  covers(segment: Segment, step: Move): boolean;
  /** All p correlations, from the data and not from running sums. Valid until the next call. */
  recompute(coefficients: SparseVector): Float64Array;
}
