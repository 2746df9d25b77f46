/**
 * Whether the Lasso's support is ever exactly the true one. False variables can still leave after
 * full power, and following the path to its end to find out would cost many times the rest.
 */
import type { Monitor } from '../../model/core/monitor';
import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { dot } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import type { DenseDesign } from '../../solvers/design';
import { SIGNIFICANT } from '../../solvers/tolerances';
import { LambdaInterval } from '../../checks/support/lambda-interval';
import { SampledDesign } from '../sampling/sampled-design';

export interface LastSegment {
  /** The λ at which it starts. */
  knot: number;
  /** Whether part of it, below the λ asked about, solves the Lasso on all the columns. */
  recovers: boolean;
}

/** Least squares on the true support S, and the Lasso solutions that have just that support. */
export class TrueSupport {
  /** In the order of the active set. */
  private readonly columns: Int32Array;
  private readonly factor: Cholesky;
  private readonly leastSquares: Float64Array;

  /** `active` is the path's current active set, which must hold every signal. */
  constructor(
    private readonly arena: Arena,
    private readonly design: DenseDesign | SampledDesign,
    active: Int32Array,
    private readonly isSignal: Uint8Array,
    monitor: Monitor,
  ) {
    const positions = active.map((_, position) => position).filter((at) => isSignal[active[at]]);
    const columns = positions.map((position) => active[position]);
    const products = arena.dirtyVector(columns.length);
    this.columns = columns;
    this.factor = new Cholesky(arena);
    if (design instanceof SampledDesign) {
      design.rows.factorize(positions, this.factor);
    } else {
      const gram = new Matrix(arena, columns.length, columns.length, 'dirty');
      design.gram(columns, columns.length, gram.data, gram.stride);
      for (let k = 0; k < columns.length; k++) {
        monitor();
        this.factor.append(gram.column(k), gram.data[k * gram.stride + k]);
      }
    }
    this.leastSquares = arena.dirtyVector(columns.length);
    columns.forEach((j, k) => (products[k] = design.responseProducts[j]));
    this.factor.solve(products, this.leastSquares);
  }

  /**
   * A solution with support S also solves the Lasso on S alone, whose path ends in the segment
   * b(λ) = b_LS − λ(X_SᵀX_S)⁻¹s, with s the signs of least squares. Along it the correlations are
   * linear in λ, so each KKT condition bounds λ on one side; it is recovery if an interval is left.
   * Below the knot at which that segment starts there is no other candidate.
   */
  lastSegment(lambda: number): LastSegment {
    const { design, leastSquares, arena } = this;
    const shrinkage = arena.dirtyVector(leastSquares.length);
    this.factor.solve(leastSquares.map(Math.sign), shrinkage);
    const atZero = this.correlations(leastSquares);
    const atLambda = this.correlations(leastSquares.map((b, k) => b - lambda * shrinkage[k]));

    const knot = leastSquares.reduce(
      (least, b, k) => Math.min(least, b && Math.abs(b) / Math.max(Math.sign(b) * shrinkage[k], 0)),
      Infinity,
    );
    const interval = new LambdaInterval(Math.min(lambda, knot));
    for (let j = 0; j < design.p && !interval.empty; j++) {
      if (!this.isSignal[j]) {
        const isRounding =
          Math.abs(atZero[j]) <= SIGNIFICANT * design.responseNorm * design.norms[j];
        const start = isRounding ? 0 : atZero[j];
        const slope = (atLambda[j] - start) / lambda;
        interval.require(slope - 1 - SIGNIFICANT, -start);
        interval.require(-slope - 1 - SIGNIFICANT, start);
      }
    }
    return { knot, recovers: !interval.empty };
  }

  /**
   * No fit on S alone keeps every |x_jᵀr| within a λ below this. With g = X_Sᵀr, a null's correlation
   * is c_j + θ_jᵀg, where c_j is its correlation under least squares and θ_j = (X_SᵀX_S)⁻¹X_Sᵀx_j.
   * As ‖g‖∞ ≤ λ, that takes λ ≥ |c_j|/(1 + ‖θ_j‖₁). The null of largest |c_j| is tried.
   */
  leastLambda(): number {
    const { design, columns, arena } = this;
    if (design instanceof SampledDesign || columns.length >= Math.min(design.maxRank, design.p)) {
      return 0;
    }
    const sizes = this.correlations(this.leastSquares).map((c, j) =>
      this.isSignal[j] ? 0 : Math.abs(c),
    );
    const worst = sizes.reduce((best, size, j) => (size > sizes[best] ? j : best), 0);
    const products = Float64Array.from(columns, (j) =>
      dot(design.x.column(j), design.x.column(worst)),
    );
    const theta = arena.dirtyVector(columns.length);
    this.factor.solve(products, theta);
    // Signals that are linearly dependent give NaN, and so no floor.
    return sizes[worst] / theta.reduce((sum, value) => sum + Math.abs(value), 1) || 0;
  }

  private correlations(values: Float64Array): Float64Array {
    const { arena, design, columns } = this;
    const out = arena.dirtyVector(design.p);
    if (design instanceof SampledDesign) {
      design.correlations({ columns, values }, out);
    } else {
      design.correlations({ columns, values }, arena.dirtyVector(design.x.rows), out);
    }
    return out;
  }
}
