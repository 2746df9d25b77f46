/** Some of a dataset's rows. */
import type { RegressionData } from '../model/core/regression';

/** Copies the given rows, or all `n`, of columns that lie end to end. In `out` they are `stride` apart. */
export function copyColumns(
  columns: Float64Array,
  n: number,
  rows: Int32Array | undefined,
  out: Float64Array,
  stride: number,
): void {
  for (let from = 0, to = 0; from < columns.length; from += n, to += stride) {
    if (rows) {
      for (let i = 0; i < rows.length; i++) {
        out[to + i] = columns[from + rows[i]];
      }
    } else {
      out.set(columns.subarray(from, from + n), to);
    }
  }
}

/** The same for one column. */
export function copyRows(
  column: Float64Array,
  rows: Int32Array | undefined,
  out: Float64Array,
): void {
  copyColumns(column, column.length, rows, out, 0);
}

export function entriesAt(column: Float64Array, rows: Int32Array): Float64Array {
  const out = new Float64Array(rows.length);
  copyRows(column, rows, out);
  return out;
}

/** The weights of some rows, or of all. */
export function weightsOf(
  { weights }: Pick<RegressionData, 'weights'>,
  rows?: Int32Array,
): Float64Array | undefined {
  return weights && rows ? entriesAt(weights, rows) : weights;
}

export function rowsOf(data: RegressionData, rows: Int32Array): RegressionData {
  const { n, p, y, names } = data;
  const x = new Float64Array(rows.length * p);
  copyColumns(data.x.subarray(0, n * p), n, rows, x, rows.length);
  return { n: rows.length, p, names, x, y: entriesAt(y, rows), weights: weightsOf(data, rows) };
}
