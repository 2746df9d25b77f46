/**
 * Responses like the user's own, but with known signals, for calibration. The design stays as it is.
 * The signals are as many as the Lasso keeps at λ_1se, with the sizes of their least squares refit.
 * They go to random columns, since those that the Lasso found are the ones that it finds easily.
 */
import type { Fit, RegressionData } from '../model/core/regression';
import { withArena } from '../numerics/arena';
import { Cholesky } from '../numerics/cholesky';
import { dot } from '../numerics/linear';
import { sumOfSquares } from '../numerics/moments';
import type { Random } from '../numerics/random';
import { indices } from '../numerics/symmetric';
import { adjustResponse, type Candidates } from './candidates';
import type { LassoList } from './lasso-lists';

export interface Planting {
  /** Coefficients on columns of unit norm, up to a common factor. None under the global null. */
  sizes: Float64Array;
  /** ‖Xβ‖², and its share of the adjusted response's ‖y‖². */
  energy: number;
  explained: number;
  /** The part of the response that the intercept and the covariates fit. */
  baseline: Float64Array;
  residuals: Float64Array;
  /** The lower and upper value of a binary response. */
  levels?: [number, number];
}

function residualsOf({ n, x, y }: RegressionData, { intercept, coefficients }: Fit): Float64Array {
  const residuals = y.map((value) => value - intercept);
  coefficients.columns.forEach((j, k) => {
    for (let i = 0; i < n; i++) {
      residuals[i] -= coefficients.values[k] * x[j * n + i];
    }
  });
  const mean = residuals.reduce((sum, value) => sum + value) / n;
  return residuals.map((value) => value - mean);
}

/** Least squares of an adjusted response on those of the design's columns that are candidates. */
export function refit(
  { n, x, columns }: Pick<Candidates, 'n' | 'x' | 'columns'>,
  support: Int32Array,
  response: Float64Array,
): Float64Array {
  const places = Array.from(support, (j) => columns.indexOf(j)).filter((place) => place >= 0);
  return withArena((arena) => {
    const y = arena.copyOf(response);
    const kept = places.map((place) => arena.copyOf(x.subarray(place * n, (place + 1) * n)));
    const factor = new Cholesky(arena);
    for (const column of kept) {
      const earlier = kept.slice(0, factor.size);
      factor.append(
        earlier.map((other) => dot(other, column)),
        dot(column, column),
      );
    }
    const coefficients = arena.vector(kept.length);
    factor.solve(
      kept.map((column) => dot(column, y)),
      coefficients,
    );
    return coefficients.slice();
  });
}

function freedomLeft({ support }: LassoList, dimensions: number): number {
  return Math.max(1, dimensions - support.length);
}

/** RSS/(n − size) at λ_min (Reid, Tibshirani and Friedman 2016), with `dimensions` for n. */
export function noiseVariance(data: RegressionData, cvMin: LassoList, dimensions: number): number {
  return sumOfSquares(residualsOf(data, cvMin.fit)) / freedomLeft(cvMin, dimensions);
}

export function plantingLike(
  data: RegressionData,
  candidates: Candidates,
  { cvMin, cv1se }: { cvMin: LassoList; cv1se: LassoList },
  isBinary: boolean,
): Planting {
  const { n, dimensions } = candidates;
  const adjusted = withArena((arena) => adjustResponse(arena, candidates, data.y).slice());
  const residuals = residualsOf(data, cvMin.fit);
  const degrees = freedomLeft(cvMin, dimensions);
  const total = sumOfSquares(adjusted);
  const left = total - dimensions * noiseVariance(data, cvMin, dimensions);

  const support = cv1se.support.length > 0 ? cv1se.support : cvMin.support;
  const sizes = left > 0 ? refit(candidates, support, adjusted) : new Float64Array();
  const energy = sizes.length > 0 ? left : 0;
  const [low, high] = [...new Set(data.y)].sort((a, b) => a - b);
  return {
    sizes,
    energy,
    explained: energy > 0 ? energy / total : 0,
    baseline: data.y.map((value, i) => value - adjusted[i]),
    residuals: residuals.map((value) => value * Math.sqrt(n / degrees)),
    levels: isBinary ? [low, high] : undefined,
  };
}

/** A new response, and its true columns of the design. A binary one has the planted mean, clipped. */
export function plantSignals(
  { n, p, x, columns }: Candidates,
  { sizes, energy, baseline, residuals, levels }: Planting,
  random: Random,
): { y: Float64Array; signals: Int32Array } {
  const places = indices(p);
  random.shuffle(places, sizes.length);
  const signal = new Float64Array(n);
  sizes.forEach((size, k) => {
    for (let i = 0; i < n; i++) {
      signal[i] += size * x[places[k] * n + i];
    }
  });
  const scale = energy > 0 ? Math.sqrt(energy / sumOfSquares(signal)) : 0;

  const y = baseline.map((base, i) => {
    const mean = base + scale * signal[i];
    if (!levels) {
      return mean + residuals[random.integer(n)];
    }
    const [low, high] = levels;
    return low + (high - low) * random.uniform() < mean ? high : low;
  });
  return { y, signals: places.slice(0, sizes.length).map((place) => columns[place]) };
}
