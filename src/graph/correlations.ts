/** The matrix that the graphical Lasso starts from. */
import type { Monitor } from '../model/core/monitor';
import { withArena } from '../numerics/arena';
import { Matrix } from '../numerics/matrix';
import { centreAndScale, momentsAt, rowWeights } from '../numerics/moments';
import { gramOf } from '../numerics/symmetric';
import type { Correlations } from './blocks';

/** Of columns that vary. Weights are positive, and act as numbers of repeats. */
export function correlationsOf(
  columns: Float64Array[],
  weights: Float64Array | undefined,
  monitor: Monitor,
): Correlations {
  const [n, p] = [columns[0].length, columns.length];
  const entries = withArena((arena) => {
    const x = new Matrix(arena, n, p, 'dirty');
    const rows = rowWeights(arena, weights);
    columns.forEach((values, j) => {
      monitor();
      x.column(j).set(values);
      const moments = momentsAt(x.pointer(j), n, rows);
      centreAndScale(x.pointer(j), n, moments, moments.sd * Math.sqrt(n), rows);
    });
    return gramOf(x, monitor);
  });
  for (let j = 0; j < p; j++) {
    entries[j * p + j] = 1;
  }
  return { p, entries };
}
