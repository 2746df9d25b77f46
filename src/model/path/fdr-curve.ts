import type { FdrCurve } from './path';
import { bracket } from './fit-at';

/** The estimate at any λ: straight between the curve's falling λ, and level past its ends. */
export function fdrNear({ lambdas, estimate }: FdrCurve, lambda: number): number {
  const within = Math.max(lambda, lambdas[lambdas.length - 1]);
  const { upper, lower, share } = bracket([...lambdas.keys()], (k) => lambdas[k], within);
  return estimate[lower] + share * (estimate[upper] - estimate[lower]);
}
