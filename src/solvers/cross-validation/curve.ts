/** The curve of held-out error against λ, and whether it has been followed far enough. */
import type { ErrorMeasure, ValidationEnd } from '../../model/path/path';
import { gridPoint, type LambdaGrid } from '../lambda-grid';
import { EXACT } from '../tolerances';
import { MEASURES } from './measures';

/** Errors that differ by less than this share of a standard error are level. */
const LEVEL = 1e-3;

export interface FoldErrors {
  /** How many rows were held out or, if they have weights, the sum of those. */
  size: number;
  /** Their error at each λ, as far down the grid as the fit reached. A relaxed fit has one list for each γ. */
  errors: Float64Array[];
}

export interface Curve {
  mean: number[];
  se: number[];
}

export interface SearchRange {
  measure: ErrorMeasure;
  /** On the mean scale. */
  grid: LambdaGrid;
  n: number;
  /** See `DataPath`. */
  leastScale: number;
}

/** Means and standard errors over the folds, weighted by their sizes, at the λ that all reached. */
export function curvesOf(folds: readonly FoldErrors[]): Curve[] {
  return folds[0].errors.map((_, index) =>
    curveOf(folds.map(({ size, errors }) => ({ size, errors: errors[index] }))),
  );
}

function curveOf(folds: readonly { size: number; errors: Float64Array }[]): Curve {
  const length = folds.reduce((least, { errors }) => Math.min(least, errors.length), Infinity);
  const n = folds.reduce((sum, { size }) => sum + size, 0);
  const average = (value: (fold: (typeof folds)[number]) => number): number =>
    folds.reduce((sum, fold) => sum + fold.size * value(fold), 0) / n;

  const mean = Array.from({ length }, (_, k) => average(({ errors }) => errors[k]));
  const se = mean.map((centre, k) =>
    Math.sqrt(average(({ errors }) => (errors[k] - centre) ** 2) / (folds.length - 1)),
  );
  return { mean, se };
}

/** At each λ, the curve of least error there: the last of them, in a tie. */
export function lowerEnvelope(curves: readonly Curve[]): Curve {
  const least = curves[0].mean.map((_, k) =>
    curves.reduce((best, curve) => (curve.mean[k] <= best.mean[k] ? curve : best)),
  );
  return { mean: least.map(({ mean }, k) => mean[k]), se: least.map(({ se }, k) => se[k]) };
}

/** The first of the least among the first `length` errors. */
export function bestOf({ mean }: Curve, length = mean.length): number {
  let best = 0;
  for (let k = 1; k < length; k++) {
    best = mean[k] < mean[best] ? k : best;
  }
  return best;
}

/** How many points of the grid lie above the λ at which no solution can be told from λ = 0's. */
export function certifiablePoints({ grid, leastScale }: SearchRange): number {
  let count = grid.points;
  while (gridPoint(grid, count) > EXACT * leastScale) {
    count++;
  }
  return count;
}

/**
 * How much of a curve answers the question, and why; undefined while it must go further down.
 * That is the grid's own length or, in steps of a tenth of it, the least that will do.
 */
export function settle(
  curve: Curve,
  range: SearchRange,
): { length: number; end: ValidationEnd } | undefined {
  const { mean, se } = curve;
  const tenth = Math.ceil(range.grid.points / 10);
  const least = bestOf(curve);
  for (let wanted = range.grid.points; wanted < mean.length + tenth; wanted += tenth) {
    const length = Math.min(wanted, mean.length);
    const holdsLeast = mean[bestOf(curve, length)] <= mean[least] + LEVEL * se[least];
    const end = holdsLeast && endAt(curve, length - 1, tenth, range);
    if (end) {
      return { length, end };
    }
  }
  return undefined;
}

function endAt(
  curve: Curve,
  last: number,
  tenth: number,
  { measure, grid, n, leastScale }: SearchRange,
): ValidationEnd | undefined {
  const { mean, se } = curve;
  const best = bestOf(curve, last + 1);
  if (grid.lambdaMax === 0 || mean[best] <= MEASURES[measure].negligible * mean[0]) {
    return 'level';
  }
  // While λ is above the noise, signals may be waiting behind a plateau that a larger one left.
  const noise = leastScale * Math.sqrt(mean[last] / mean[0] / n);
  if (gridPoint(grid, last) > noise && mean[last] <= mean[best] + se[best]) {
    return undefined;
  }
  if (best < last - tenth) {
    return 'past-minimum';
  }
  const stretch = mean.slice(Math.max(last - tenth, 0), last + 1);
  return Math.max(...stretch) - mean[best] <= LEVEL * se[best] ? 'level' : undefined;
}
