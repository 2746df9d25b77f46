/**
 * Every coefficient of a path, in a few flat arrays on shared memory. The extension host keeps it
 * and hands it to any worker without copying or reading it. It never goes to a page.
 */
import type { PathShape } from './methods';
import type { Fit } from './regression';

/** A fit at its λ, or at its number of variables where the method has no λ. */
export interface PathPoint extends Fit {
  position: number;
}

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
  /** One for each step, and then the end's. */
  positions: Float64Array;
  intercepts: Float64Array;
  /** Point t's entries of `columns` and `values` run from `starts[t]` to `starts[t + 1]`. */
  starts: Int32Array;
  columns: Int32Array;
  values: Float64Array;
}

export function storePath(
  { shape, p }: Pick<StoredPath, 'shape' | 'p'>,
  points: readonly PathPoint[],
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

/** The points again, as views of the stored arrays. They may list coefficients that are zero. */
export function pointsOf(path: StoredPath): PathPoint[] {
  return Array.from(path.positions, (position, t) => ({
    position,
    intercept: path.intercepts[t],
    coefficients: {
      columns: path.columns.subarray(path.starts[t], path.starts[t + 1]),
      values: path.values.subarray(path.starts[t], path.starts[t + 1]),
    },
  }));
}

export function variableOf(path: StoredPath, column: number): PathVariable {
  return path.variables.get(column) as PathVariable;
}
