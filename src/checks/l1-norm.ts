import type { Design } from '../solvers/design';
import type { Knot, LassoPath } from '../solvers/path';

export function l1Norm(values: Float64Array): number {
  let sum = 0;
  for (const value of values) {
    sum += Math.abs(value);
  }
  return sum;
}

/** ‖y − Xb‖² at a knot. There bᵀXᵀ(y − Xb) = λ‖b‖₁, so it needs no residual. */
export function rssAtKnot({ responseNorm, responseProducts }: Design, knot: Knot): number {
  const { columns, values } = knot.coefficients;
  const explained = values.reduce((sum, value, k) => sum + value * responseProducts[columns[k]], 0);
  return responseNorm ** 2 - explained - knot.lambda * l1Norm(values);
}

/**
 * The λ at which the path's ℓ1 norm is `norm`, or the path's end if it never gets there. The norm
 * rises as λ falls and is linear between knots, so this bisects the knots and interpolates.
 */
export function lambdaAtNorm(path: LassoPath, norm: number): number {
  const points = [...path.knots, path.end];
  const normAt = (index: number): number => l1Norm(points[index].coefficients.values);
  let below = 0;
  let above = points.length - 1;
  if (norm >= normAt(above)) {
    return path.end.lambda;
  }
  while (above - below > 1) {
    const middle = (below + above) >> 1;
    if (normAt(middle) <= norm) {
      below = middle;
    } else {
      above = middle;
    }
  }
  const share = (normAt(above) - norm) / (normAt(above) - normAt(below));
  return points[above].lambda + share * (points[below].lambda - points[above].lambda);
}
