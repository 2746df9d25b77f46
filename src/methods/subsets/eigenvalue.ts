import { withArena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import type { DenseDesign } from '../../solvers/design';

const HALVINGS = 12;

/**
 * A lower bound on the least eigenvalue of the columns' correlation matrix, within 2⁻¹² of it: the
 * largest shift of the diagonal found by bisection that leaves a Cholesky factor.
 */
export function leastEigenvalue(design: DenseDesign, columns: readonly number[]): number {
  const size = columns.length;
  return withArena((arena) => {
    const gram = arena.vector(size * size);
    design.gram(Int32Array.from(columns), size, gram, size);
    let bound = 0;
    for (let halving = 1; halving <= HALVINGS; halving++) {
      const shift = bound + 2 ** -halving;
      const factor = new Cholesky(arena);
      const isDefinite = columns.every(
        (_, k) => factor.append(gram.subarray(k * size), (1 - shift) * gram[k * size + k]) > 0,
      );
      bound = isDefinite ? shift : bound;
    }
    return bound;
  });
}
