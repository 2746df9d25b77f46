/** The irrepresentable condition and the limits on λ of Theorem 1 (Shah 2012, section 2.1). */
import type { Monitor } from '../../model/core/monitor';
import type { ColumnSpan } from '../support/span';

/** |θ| within this of 1 counts as 1. */
export const BORDERLINE = 1e-9;

export interface SignDirection {
  /** v = Σ_SS⁻¹ sgn(β_S), parallel to the support. */
  v: Float64Array;
  /** Σ_·S v for every column: θ outside the support, and the signs on it. */
  theta: Float64Array;
}

/**
 * On the support θ must give the signs back. One step of iterative refinement on that identity
 * recovers the digits that the normal equations lose. It costs two products with X.
 */
export function signDirection(span: ColumnSpan, signs: ArrayLike<number>): SignDirection {
  const first = span.solve(signs);
  const rough = span.gramTimes(first);
  const correction = span.solve(span.columns.map((j, k) => signs[k] - rough[j]));
  const refined = first.map((value, k) => value + correction[k]);
  return { v: refined.map((value) => value * span.x.rows), theta: span.gramTimes(refined) };
}

/** Each column's largest |θ| over all signs: the absolute row sums of Σ_·S Σ_SS⁻¹. */
export function worstCaseTheta(span: ColumnSpan, monitor: Monitor): Float64Array {
  const theta = new Float64Array(span.x.columns);
  for (let k = 0; k < span.size; k++) {
    monitor(k / span.size);
    span.gramTimes(span.inverseColumn(k)).forEach((value, j) => (theta[j] += Math.abs(value)));
  }
  return theta;
}

/**
 * The λ (mean scale) below which the noiseless solution β_S − λv keeps the signs of β_S. Theorem 1
 * asks this of |v_j| for every j, but only the coefficients that shrink can reach zero.
 */
export function recoveryLimits(
  beta: Float64Array,
  v: Float64Array,
): { exact: number; sufficient: number } {
  let exact = Infinity;
  let sufficient = Infinity;
  beta.forEach((value, k) => {
    const limit = Math.abs(value / v[k]);
    sufficient = Math.min(sufficient, limit);
    if (value * v[k] > 0) {
      exact = Math.min(exact, limit);
    }
  });
  return { exact, sufficient };
}

interface Representer {
  column: number;
  /** Its term of θ_j: its coefficient in the regression of column j on the support, times its sign. */
  share: number;
}

/** The support columns that make up θ_j, those that push it furthest from zero first. */
export function representers(
  span: ColumnSpan,
  j: number,
  signs: ArrayLike<number> | undefined,
): Representer[] {
  const terms = Array.from(span.regress(span.x.column(j)), (weight, k) => ({
    column: span.columns[k],
    share: signs ? weight * signs[k] : Math.abs(weight),
  }));
  const side = Math.sign(terms.reduce((sum, term) => sum + term.share, 0));
  return terms
    .filter((term) => side * term.share > BORDERLINE)
    .sort((a, b) => side * (b.share - a.share));
}
