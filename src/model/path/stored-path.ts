/**
 * Every coefficient of a path, in a few flat arrays on shared memory. The extension host keeps it
 * and hands it to any worker without copying or reading it. It never goes to a page.
 */
import type { FittedPath, PathShape } from './fit-at';

export interface PathVariable {
  name: string;
  /** With divisor n. */
  deviation: number;
  penalized: boolean;
}

export interface StoredPath {
  shape: PathShape;
  p: number;
  /** By column: only those that the path ever uses. */
  variables: Map<number, PathVariable>;
  positions: Float64Array;
  intercepts: Float64Array;
  /** Point t's entries of `columns` and `values` run from `starts[t]` to `starts[t + 1]`. */
  starts: Int32Array;
  columns: Int32Array;
  values: Float64Array;
}

export function storePath(
  { shape, p, points }: FittedPath,
  describe: (column: number) => PathVariable,
): StoredPath {
  const starts = new Int32Array(points.length + 1);
  points.forEach(({ coefficients }, t) => {
    starts[t + 1] = starts[t] + coefficients.columns.length;
  });
  const total = starts[points.length];
  const columns = new Int32Array(new SharedArrayBuffer(total * Int32Array.BYTES_PER_ELEMENT));
  const values = new Float64Array(new SharedArrayBuffer(total * Float64Array.BYTES_PER_ELEMENT));
  points.forEach(({ coefficients }, t) => {
    columns.set(coefficients.columns, starts[t]);
    values.set(coefficients.values, starts[t]);
  });

  const used = new Uint8Array(p);
  for (let k = 0; k < total; k++) {
    used[columns[k]] = 1;
  }
  const variables = new Map<number, PathVariable>();
  used.forEach((isUsed, column) => isUsed && variables.set(column, describe(column)));

  const positions = Float64Array.from(points, ({ position }) => position);
  const intercepts = Float64Array.from(points, ({ intercept }) => intercept);
  return { shape, p, variables, positions, intercepts, starts, columns, values };
}

/** The path again. Its coefficients are views of the stored arrays. */
export function openPath(path: StoredPath): FittedPath {
  const points = Array.from(path.positions, (position, t) => ({
    position,
    intercept: path.intercepts[t],
    coefficients: {
      columns: path.columns.subarray(path.starts[t], path.starts[t + 1]),
      values: path.values.subarray(path.starts[t], path.starts[t + 1]),
    },
  }));
  return { shape: path.shape, p: path.p, points };
}

export function variableOf(path: StoredPath, column: number): PathVariable {
  return path.variables.get(column) as PathVariable;
}
