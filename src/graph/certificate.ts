/** The graphical Lasso's optimality conditions, checked on the matrix that is reported. */
import { withArena } from '../numerics/arena';
import { combineColumns } from '../numerics/linear';
import type { Matrix } from '../numerics/matrix';

/** The nonzeros of a column of Θ, its diagonal among them. */
export interface SparseColumn {
  rows: number[];
  values: number[];
}

/**
 * Θ is optimal when Θ⁻¹ − S is 0 on the diagonal, λ·sign(Θ) on the edges and within ±λ elsewhere.
 * This bounds the largest departure from that without inverting Θ, given a positive definite W near
 * its inverse with a unit diagonal. If r < 1 is the largest absolute row sum of I − WΘ, then Θ is
 * positive definite too, and no entry of Θ⁻¹ is further than r / (1 − r) from W's.
 */
export function violationOf(theta: SparseColumn[], w: Matrix, s: Matrix, lambda: number): number {
  const { rows: size, stride } = w;
  const [fitted, sample] = [w.data, s.data];
  return withArena((arena) => {
    const product = arena.vector(size);
    const rowSums = new Float64Array(size);
    let widestGap = 0;
    let worst = 0;
    for (let j = 0; j < size; j++) {
      const { rows, values } = theta[j];
      combineColumns(w, rows, values, product);
      product[j] -= 1;
      for (let k = 0, at = j * stride; k < size; k++, at++) {
        rowSums[k] += Math.abs(product[k]);
        const gap = Math.abs(fitted[at] - sample[at]);
        widestGap = gap > widestGap ? gap : widestGap;
      }
      for (let k = 0; k < rows.length; k++) {
        const at = j * stride + rows[k];
        const wanted = rows[k] === j ? 0 : lambda * Math.sign(values[k]);
        worst = Math.max(worst, Math.abs(fitted[at] - sample[at] - wanted));
      }
    }
    const r = rowSums.reduce((most, sum) => Math.max(most, sum));
    return r < 1 ? Math.max(worst, widestGap - lambda) + r / (1 - r) : Infinity;
  });
}
