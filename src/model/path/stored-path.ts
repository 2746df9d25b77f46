/**
 * Every coefficient of a path, in a few flat arrays on shared memory. The extension host keeps it
 * and hands it to any worker without copying or reading it. It never goes to a page.
 */
import type { FittedPath, PathPoint, PathShape } from './fit-at';

export interface PathVariable {
  name: string;
  /** With divisor n. */
  deviation: number;
  penalized: boolean;
  /** Of a penalised variable, if the method selects groups. */
  group?: string;
}

interface StoredPoints {
  positions: Float64Array;
  intercepts: Float64Array;
  /** Point t's entries of `columns` and `values` run from `starts[t]` to `starts[t + 1]`. */
  starts: Int32Array;
  columns: Int32Array;
  values: Float64Array;
}

export interface StoredPath extends StoredPoints {
  shape: PathShape;
  p: number;
  /** By column: only those that the path ever uses. */
  variables: Map<number, PathVariable>;
  relaxation?: { gamma: number; refits: StoredPoints };
}

function storePoints(points: readonly PathPoint[]): StoredPoints {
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
  const positions = Float64Array.from(points, ({ position }) => position);
  const intercepts = Float64Array.from(points, ({ intercept }) => intercept);
  return { positions, intercepts, starts, columns, values };
}

function openPoints({ positions, intercepts, starts, columns, values }: StoredPoints): PathPoint[] {
  return Array.from(positions, (position, t) => ({
    position,
    intercept: intercepts[t],
    coefficients: {
      columns: columns.subarray(starts[t], starts[t + 1]),
      values: values.subarray(starts[t], starts[t + 1]),
    },
  }));
}

export function storePath(
  { shape, p, points, relaxation }: FittedPath,
  describe: (column: number) => PathVariable,
): StoredPath {
  const stored = storePoints(points);
  const { columns } = stored;
  const used = new Uint8Array(p);
  for (let k = 0; k < columns.length; k++) {
    used[columns[k]] = 1;
  }
  const variables = new Map<number, PathVariable>();
  used.forEach((isUsed, column) => isUsed && variables.set(column, describe(column)));
  return {
    ...stored,
    shape,
    p,
    variables,
    relaxation: relaxation && { ...relaxation, refits: storePoints(relaxation.refits) },
  };
}

/** The path again. Its coefficients are views of the stored arrays. */
export function openPath(path: StoredPath): FittedPath {
  const { shape, p, relaxation } = path;
  return {
    shape,
    p,
    points: openPoints(path),
    relaxation: relaxation && { ...relaxation, refits: openPoints(relaxation.refits) },
  };
}

/** A relaxed path at another blend, if one is given. Any other path stays as it is. */
export function withGamma(path: StoredPath, gamma: number | undefined): StoredPath {
  const { relaxation } = path;
  return relaxation && gamma !== undefined
    ? { ...path, relaxation: { ...relaxation, gamma } }
    : path;
}

export function variableOf(path: StoredPath, column: number): PathVariable {
  return path.variables.get(column) as PathVariable;
}
