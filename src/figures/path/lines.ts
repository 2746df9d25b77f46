/** Each variable's line along a path, with only the points that a plot needs. */
import { fitAt, type PathPoint } from '../../model/path/fit-at';
import { openPath, type StoredPath, variableOf } from '../../model/path/stored-path';
import { power } from '../../model/core/power';

/** Lines straight in λ are curved on its logarithm, so they are also sampled this many times. */
const CURVE_POINTS = 240;
/** A relaxed path jumps at a knot, so it is drawn this share of λ above and below. */
const BESIDE_KNOT = 1e-7;
const POINT_BUDGET = 30_000;
/** How far a line may stray, as a share of its own height. */
const FINEST = 1e-4;
/** The same as a share of the tallest line's height, tried in turn until the budget is kept. */
const COARSER = [0, 1e-4, 3e-4, 1e-3, 3e-3];
/** The share of a path's knots that its plot always covers. */
const EARLY_KNOTS = 0.9;
/** A change of less than this share of the tallest line cannot be seen. */
const UNSEEN = 0.02;

export interface PathLine {
  column: number;
  x: number[];
  y: number[];
}

/** The points of a path down to about `floor`, in the path's order. */
export function plottedPoints(path: StoredPath, floor = 0): PathPoint[] {
  const fitted = openPath(path);
  const all = fitted.points.filter((point, t) => point.position !== path.positions[t - 1]);
  if (path.shape === 'sizes') {
    return all;
  }
  const points = all.filter(({ position }) => position > 0);
  if (path.shape === 'grid' || points.length === 0) {
    return points.filter(({ position }) => position >= floor);
  }

  const first = points[0].position;
  const last = points[points.length - 1].position;
  // A logarithmic axis cannot show λ = 0: go far enough for the lines to level out.
  const end = points.length < all.length ? Math.min(last / 4, first / 100) : last;
  const lowest = Math.max(floor || end, path.positions[path.positions.length - 1]);
  const taken = new Set(path.positions);
  const between = Array.from(
    { length: CURVE_POINTS },
    (_, k) => first * power(lowest / first, 1 - k / CURVE_POINTS),
  ).filter((lambda) => !taken.has(lambda) && lambda > path.positions[path.positions.length - 1]);
  const knots = points.filter(({ position }) => position >= lowest);
  const bothSides = ({ position }: PathPoint): PathPoint[] =>
    [1 + BESIDE_KNOT, 1 - BESIDE_KNOT].map((side) => fitAt(fitted, side * position));
  return [
    ...(path.relaxation ? knots.flatMap(bothSides) : knots),
    ...between.map((lambda) => fitAt(fitted, lambda)),
  ].sort((a, b) => b.position - a.position);
}

/**
 * The λ below which little happens: nearly all knots are above it, and no standardised coefficient
 * moves by more than a line's width. A few late knots would otherwise take up half of the axis.
 */
export function settledLambda(path: StoredPath): number {
  const fitted = openPath(path);
  const { points } = fitted;
  const sizesOf = ({ coefficients: { columns, values } }: PathPoint): Map<number, number> =>
    new Map(Array.from(columns, (j, k) => [j, values[k] * variableOf(path, j).deviation]));
  const last = sizesOf(fitAt(fitted, 0));
  const tallest = [...last.values()].reduce((most, size) => Math.max(most, Math.abs(size)), 0);
  const isSettled = (point: PathPoint): boolean => {
    const sizes = sizesOf(point);
    return [...sizes.keys(), ...last.keys()].every(
      (j) => Math.abs((sizes.get(j) ?? 0) - (last.get(j) ?? 0)) <= UNSEEN * tallest,
    );
  };
  let lambda = points[Math.max(Math.floor(EARLY_KNOTS * (points.length - 2)), 0)].position;
  while (!isSettled(fitAt(fitted, lambda))) {
    lambda *= 0.8;
  }
  return lambda;
}

/**
 * One line for each variable that is ever nonzero, from just before it first is. Every point kept
 * is on the path, and every entry and exit is kept. Takes a few passes over the coefficients.
 */
export function pathLines(
  path: StoredPath,
  points: readonly PathPoint[],
  scaleOf: (column: number) => number,
): PathLine[] {
  const heights = new Float64Array(path.p);
  for (const { coefficients } of points) {
    const { columns, values } = coefficients;
    for (let k = 0; k < columns.length; k++) {
      heights[columns[k]] = Math.max(heights[columns[k]], Math.abs(values[k]));
    }
  }
  const drawn = [...path.variables.keys()].filter((j) => heights[j] * scaleOf(j) > 0);
  const tallest = drawn.reduce((most, j) => Math.max(most, heights[j] * scaleOf(j)), 0);
  const along = points.map(({ position }) =>
    path.shape === 'sizes' ? position : -Math.log(position),
  );

  let thinners: Thinner[] = [];
  for (const share of COARSER) {
    thinners = drawn.map((j) => {
      const tolerance = Math.max(FINEST * heights[j], (share * tallest) / scaleOf(j));
      return new Thinner(j, along, tolerance);
    });
    follow(points, thinners, path.p);
    if (thinners.reduce((sum, { kept }) => sum + kept.length, 0) <= POINT_BUDGET) {
      break;
    }
  }
  return thinners.map(({ column, kept, values }) => ({
    column,
    x: kept.map((t) => points[t].position),
    y: values.map((value) => value * scaleOf(column)),
  }));
}

function follow(points: readonly PathPoint[], thinners: readonly Thinner[], p: number): void {
  const byColumn = new Array<Thinner | undefined>(p);
  for (const thinner of thinners) {
    byColumn[thinner.column] = thinner;
  }
  points.forEach(({ coefficients: { columns, values } }, t) => {
    for (let k = 0; k < columns.length; k++) {
      if (values[k] !== 0) {
        byColumn[columns[k]]?.add(t, values[k]);
      }
    }
  });
  for (const thinner of thinners) {
    thinner.finish();
  }
}

/**
 * Thins a line as its points arrive, in constant space. It holds the range of slopes from the last
 * point kept that pass within `tolerance` of all the points since, and keeps a point when the next
 * one falls outside that range.
 */
class Thinner {
  /** Indices into `along`. */
  readonly kept: number[] = [];
  readonly values: number[] = [];
  private last = -1;
  private lastValue = 0;
  private lowSlope = -Infinity;
  private highSlope = Infinity;

  constructor(
    readonly column: number,
    private readonly along: readonly number[],
    private readonly tolerance: number,
  ) {}

  /** The line is zero at every point that is not added. */
  add(t: number, value: number): void {
    if (this.last < 0 || this.last < t - 1) {
      this.finish();
      this.keep(Math.max(t - 1, 0), t === 0 ? value : 0);
    }
    if (t > 0) {
      this.extend(t, value);
    }
  }

  /** Ends a run of nonzero values. */
  finish(): void {
    if (this.last < 0) {
      return;
    }
    if (this.last + 1 < this.along.length) {
      this.extend(this.last + 1, 0);
    }
    this.keep(this.last, this.lastValue);
  }

  private extend(t: number, value: number): void {
    const slope = this.slopeTo(t, value);
    if (!(slope >= this.lowSlope && slope <= this.highSlope)) {
      this.keep(this.last, this.lastValue);
    }
    this.lowSlope = Math.max(this.lowSlope, this.slopeTo(t, value - this.tolerance));
    this.highSlope = Math.min(this.highSlope, this.slopeTo(t, value + this.tolerance));
    this.last = t;
    this.lastValue = value;
  }

  private slopeTo(t: number, value: number): number {
    const anchor = this.kept.length - 1;
    return (value - this.values[anchor]) / (this.along[t] - this.along[this.kept[anchor]]);
  }

  private keep(t: number, value: number): void {
    if (this.kept.at(-1) !== t) {
      this.kept.push(t);
      this.values.push(value);
    }
    this.last = t;
    this.lastValue = value;
    this.lowSlope = -Infinity;
    this.highSlope = Infinity;
  }
}
