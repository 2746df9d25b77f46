import type { Fit, RegressionData } from '../model/core/regression';
import { withArena } from '../numerics/arena';
import { combineColumns } from '../numerics/linear';
import { Matrix } from '../numerics/matrix';
import { kernels } from '../numerics/wasm';
import { copyRows } from './problem';

/** Calls `use` with each fit's linear predictors for some rows, in an array that is then reused. */
export function mapPredictors<Result>(
  { n, p, x }: Pick<RegressionData, 'n' | 'p' | 'x'>,
  rows: Int32Array,
  fits: readonly Fit[],
  use: (predictors: Float64Array) => Result,
): Result[] {
  const places = new Int32Array(p).fill(-1);
  const used: number[] = [];
  for (const { coefficients } of fits) {
    for (const j of coefficients.columns) {
      if (places[j] < 0) {
        places[j] = used.push(j) - 1;
      }
    }
  }
  return withArena((arena) => {
    const kept = new Matrix(arena, rows.length, used.length, 'dirty');
    used.forEach((j, place) => {
      copyRows(x.subarray(j * n, (j + 1) * n), rows, kept.data, place * kept.stride);
    });
    const predictors = arena.vector(rows.length);
    return fits.map(({ intercept, coefficients: { columns, values } }) => {
      const keptColumns = columns.map((j) => places[j]);
      combineColumns(kept, keptColumns, values, predictors);
      kernels.shiftAndScale(predictors.byteOffset, rows.length, -intercept, 0, 1);
      return use(predictors);
    });
  });
}
