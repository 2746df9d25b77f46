/** The least squares fit of all the candidates, where there are more rows than those. */
import { InputError } from '../model/core/errors';
import { countOf, formatCount } from '../model/core/format';
import type { Monitor } from '../model/core/monitor';
import type { Remedy } from '../model/core/remedy';
import { withArena } from '../numerics/arena';
import { axpy, combineColumns, dot, l2Norm, transposeTimes } from '../numerics/linear';
import { studentTail } from '../numerics/student';
import { definiteFactorOf, indices, inverseOf, toMatrix } from '../numerics/symmetric';
import { adjustResponse, type Candidates } from './candidates';

/** Noise below this share of ‖y‖ is taken to be that large, lest rounding error pass for a signal. */
const LEAST_NOISE = 1e-9;

const MODEL_X: Remedy = {
  option: 'procedure',
  value: 'model-x',
  label: 'Select by model-X knockoffs, which need fewer',
};

/** The part that needs no response. */
export interface Covariance {
  /** Σ = XᵀX */
  gram: Float64Array;
  /** Σ⁻¹ */
  inverse: Float64Array;
}

export interface LeastSquares {
  /** Xᵀy */
  products: Float64Array;
  coefficients: Float64Array;
  /** ‖y‖, once adjusted. */
  responseNorm: number;
  rss: number;
  /** The residual degrees of freedom. */
  degrees: number;
}

/** Refuses a design that leaves fewer than `degrees` residual degrees of freedom. */
export function requireDegrees(
  { n, p, dimensions }: Candidates,
  degrees: number,
  subject: string,
  remedies: Remedy[] = [MODEL_X],
): void {
  if (dimensions - p < degrees) {
    const needed = n - dimensions + p + degrees;
    throw new InputError(
      `${subject} needs at least ${formatCount(needed)} rows for ${countOf(p, 'variable')}, and ` +
        `there are ${formatCount(n)}.`,
      { code: 'too-few-rows', remedies },
    );
  }
}

export function covarianceOf(gram: Float64Array | undefined, monitor: Monitor): Covariance {
  if (!gram) {
    throw new Error('Least squares needs more rows than columns.');
  }
  return withArena((arena) => ({
    gram,
    inverse: inverseOf(definiteFactorOf(arena, gram, monitor), monitor),
  }));
}

export function fitLeastSquares(
  candidates: Candidates,
  { inverse }: Covariance,
  response: Float64Array,
): LeastSquares {
  const { n, p, dimensions } = candidates;
  return withArena((arena) => {
    const x = toMatrix(arena, candidates.x, n);
    const solver = toMatrix(arena, inverse, p);
    const residual = adjustResponse(arena, candidates, response);
    const responseNorm = l2Norm(residual);
    const correlations = arena.vector(p);
    const change = arena.vector(p);
    const coefficients = arena.vector(p);
    const fitted = arena.vector(n);

    transposeTimes(x, residual, correlations);
    const products = correlations.slice();
    // Fitting the residual again wins back the digits that the normal equations lose.
    for (let pass = 0; pass < 3; pass++) {
      transposeTimes(solver, correlations, change);
      axpy(1, change, coefficients);
      combineColumns(x, indices(p), change, fitted);
      axpy(-1, fitted, residual);
      transposeTimes(x, residual, correlations);
    }

    const degrees = dimensions - p;
    const rss = Math.max(dot(residual, residual), degrees * (LEAST_NOISE * responseNorm) ** 2);
    return { products, coefficients: coefficients.slice(), responseNorm, rss, degrees };
  });
}

/** The t statistic of each coefficient, and its two-sided p-value. */
export function tTests(
  { inverse }: Covariance,
  { coefficients, rss, degrees }: LeastSquares,
): { statistics: Float64Array; pValues: Float64Array } {
  const p = coefficients.length;
  const statistics = coefficients.map((value, j) =>
    rss > 0 ? value / Math.sqrt((inverse[j * p + j] * rss) / degrees) : 0,
  );
  return { statistics, pValues: statistics.map((t) => 2 * studentTail(Math.abs(t), degrees)) };
}
