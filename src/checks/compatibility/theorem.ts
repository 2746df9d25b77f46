/** Theorem 2 of Shah (2012) and the rates that it is compared with, for columns with ‖x_j‖² = n. */
import type { TheoremResult } from '../../model/checks/check-results';
import { power } from '../../model/core/power';
import type { ColumnSpan } from '../support/span';

interface TheoremInputs {
  n: number;
  p: number;
  s: number;
  sigma: number;
  A: number;
  /** A proved lower bound, with the cone constant 4. */
  phiSquared: number;
}

type TheoremBound = Pick<TheoremResult, 'lambda' | 'bound' | 'probability' | 'vacuous'>;

export function theoremBound({ n, p, s, sigma, A, phiSquared }: TheoremInputs): TheoremBound {
  const lambda = A * sigma * Math.sqrt(Math.log(p) / n);
  if (phiSquared === 0) {
    return { lambda, bound: null, probability: null, vacuous: true };
  }
  const failure = power(p, 1 - A ** 2 / 8) + power(p, (-5 * s * A ** 2) / (2 * phiSquared));
  return {
    lambda,
    bound: (25 * lambda ** 2 * s) / phiSquared,
    probability: Math.max(0, 1 - failure),
    vacuous: failure >= 1,
  };
}

/** The expected errors (2.4) and (2.5) of least squares on the true support. */
export function oracleRates(span: ColumnSpan, sigma: number): { prediction: number; l1: number } {
  const deviations = span.columns.map((_, k) => sigma * Math.sqrt(span.inverseColumn(k)[k]));
  return {
    prediction: (sigma ** 2 * span.size) / span.x.rows,
    l1: Math.sqrt(2 / Math.PI) * deviations.reduce((sum, value) => sum + value, 0),
  };
}
