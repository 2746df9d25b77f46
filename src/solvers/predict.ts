import type { Fit, RegressionData } from '../model/core/regression';
import { withArena } from '../numerics/arena';
import { combineColumns } from '../numerics/linear';
import { Matrix } from '../numerics/matrix';
import { kernels } from '../numerics/wasm';
import { copyRows } from './rows';

/** Where some columns stand in `used`, which takes in any that are new. `places` is its inverse. */
function placesOf(columns: Int32Array, places: Int32Array, used: number[]): Int32Array {
  const out = new Int32Array(columns.length);
  for (let k = 0; k < columns.length; k++) {
    const j = columns[k];
    if (places[j] < 0) {
      places[j] = used.push(j) - 1;
    }
    out[k] = places[j];
  }
  return out;
}

/** Calls `use` with each fit's linear predictors for some rows, in an array that is then reused. */
export function mapPredictors<Result>(
  { n, p, x }: Pick<RegressionData, 'n' | 'p' | 'x'>,
  rows: Int32Array,
  fits: readonly Fit[],
  use: (predictors: Float64Array) => Result,
): Result[] {
  const places = new Int32Array(p).fill(-1);
  const used: number[] = [];
  const listed = fits.map(({ coefficients }) => placesOf(coefficients.columns, places, used));
  return withArena((arena) => {
    const kept = new Matrix(arena, rows.length, used.length, 'dirty');
    used.forEach((j, place) => {
      copyRows(x.subarray(j * n, (j + 1) * n), rows, kept.column(place));
    });
    const predictors = arena.vector(rows.length);
    return fits.map(({ intercept, coefficients }, k) => {
      combineColumns(kept, listed[k], coefficients.values, predictors);
      kernels.shiftAndScale(predictors.byteOffset, rows.length, -intercept, 0, 1);
      return use(predictors);
    });
  });
}
