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

/** Room that is never written to takes no memory, and each move to more room leaves a copy behind. */
const ROOM_TO_GROW = 4;

/** Stores a list of points that only grows. Each is copied once, unless the room runs out. */
class PointStore {
  private readonly starts = [0];
  private columns = new Int32Array(new SharedArrayBuffer(0));
  private values = new Float64Array(new SharedArrayBuffer(0));

  /** `spare` is the room to make, if any is needed, as a multiple of what these points take. */
  store(points: readonly PathPoint[], spare: number): StoredPoints {
    const { starts } = this;
    const known = starts.length - 1;
    for (let t = known; t < points.length; t++) {
      starts.push(starts[t] + points[t].coefficients.columns.length);
    }
    const total = starts[points.length];
    if (total > this.columns.length) {
      this.move(starts[known], spare * total);
    }
    for (let t = known; t < points.length; t++) {
      this.columns.set(points[t].coefficients.columns, starts[t]);
      this.values.set(points[t].coefficients.values, starts[t]);
    }
    return {
      positions: Float64Array.from(points, ({ position }) => position),
      intercepts: Float64Array.from(points, ({ intercept }) => intercept),
      starts: Int32Array.from(starts),
      columns: this.columns.subarray(0, total),
      values: this.values.subarray(0, total),
    };
  }

  private move(filled: number, room: number): void {
    const { columns, values } = this;
    this.columns = new Int32Array(new SharedArrayBuffer(room * Int32Array.BYTES_PER_ELEMENT));
    this.values = new Float64Array(new SharedArrayBuffer(room * Float64Array.BYTES_PER_ELEMENT));
    this.columns.set(columns.subarray(0, filled));
    this.values.set(values.subarray(0, filled));
  }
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

/** Stores one path, or ever longer starts of it, which then share their memory. */
export class PathStore {
  private readonly points = new PointStore();
  private readonly refits = new PointStore();

  store(
    { shape, p, points, relaxation }: FittedPath,
    describe: (column: number) => PathVariable,
    isGrowing = false,
  ): StoredPath {
    const spare = isGrowing ? ROOM_TO_GROW : 1;
    const stored = this.points.store(points, spare);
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
      relaxation: relaxation && {
        ...relaxation,
        refits: this.refits.store(relaxation.refits, spare),
      },
    };
  }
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
