/** K-fold cross-validation of squared error. Each fold centres and scales its own training rows. */
import { InputError } from '../model/errors';
import { formatCount } from '../model/format';
import { type Monitor, stepMonitor, UNMONITORED } from '../model/monitor';
import type { Fit, RegressionData } from '../model/regression';
import { withArena } from '../numerics/arena';
import { combineColumns } from '../numerics/linear';
import { Matrix } from '../numerics/matrix';
import type { Random } from '../numerics/random';
import { fitAt, fitPath } from './data-path';
import { copyRows, type FitSettings } from './problem';

const GRID_POINTS = 100;

export interface FoldErrors {
  /** How many rows were held out. */
  size: number;
  /** Their mean loss at each λ, as far down the grid as the fit reached. */
  errors: Float64Array;
}

export interface CrossValidation {
  /** Falling, on the mean scale. */
  lambdas: Float64Array;
  mean: Float64Array;
  se: Float64Array;
  lambdaMin: number;
  /** The largest λ whose error is within one standard error of the least. */
  lambda1se: number;
}

/** Fits the given rows at each falling λ, as far as it can. */
export type Fitter = (rows: Int32Array, lambdas: Float64Array, monitor: Monitor) => Fit[];

/** The loss of a linear predictor for one response. */
export type Loss = (response: number, predictor: number) => number;

export interface FoldOptions {
  /** The exact Lasso by default. */
  fitter?: Fitter;
  /** Squared error by default. */
  loss?: Loss;
  monitor?: Monitor;
}

/** Each row's fold, from 0 to `count` − 1, with sizes as equal as can be. */
export function assignFolds(n: number, count: number, random: Random): Int32Array {
  if (!Number.isInteger(count) || count < 2 || count > n) {
    throw new InputError(
      `Cross-validation on ${formatCount(n)} rows takes from 2 to ${formatCount(n)} folds, not ${count}.`,
      { code: 'fold-count' },
    );
  }
  const folds = Int32Array.from({ length: n }, (_, i) => i % count);
  random.shuffle(folds);
  return folds;
}

export function foldCount(folds: Int32Array): number {
  return folds.reduce((most, fold) => Math.max(most, fold), -1) + 1;
}

/** Evenly spaced in log λ, by default over glmnet's range: down to 1e-2 if n < p, else to 1e-4. */
export function lambdaGrid(
  lambdaMax: number,
  { n, p }: { n: number; p: number },
  minRatio = 0,
): Float64Array {
  const ratio = minRatio > 0 ? minRatio : n < p ? 1e-2 : 1e-4;
  return Float64Array.from(
    { length: GRID_POINTS },
    (_, k) => lambdaMax * ratio ** (k / (GRID_POINTS - 1)),
  );
}

function lassoFitter(data: RegressionData, settings: FitSettings): Fitter {
  return (rows, lambdas, monitor) => {
    const path = fitPath(data, settings, { rows, monitor, minLambda: lambdas.at(-1) });
    const reached = Array.from(lambdas).filter((lambda) => lambda >= path.end.lambda);
    return reached.map((lambda) => fitAt(path, lambda));
  };
}

export function foldErrors(
  data: RegressionData,
  settings: FitSettings,
  folds: Int32Array,
  fold: number,
  lambdas: Float64Array,
  {
    fitter = lassoFitter(data, settings),
    loss = squaredError,
    monitor = UNMONITORED,
  }: FoldOptions = {},
): FoldErrors {
  const rows = folds.map((_, i) => i);
  const heldOut = rows.filter((i) => folds[i] === fold);
  const training = rows.filter((i) => folds[i] !== fold);
  const fits = fitter(training, lambdas, monitor);
  return { size: heldOut.length, errors: meanLosses(data, heldOut, fits, loss) };
}

function squaredError(response: number, predictor: number): number {
  return (response - predictor) ** 2;
}

function meanLosses(data: RegressionData, rows: Int32Array, fits: Fit[], loss: Loss): Float64Array {
  const places = new Int32Array(data.p).fill(-1);
  const used: number[] = [];
  for (const { coefficients } of fits) {
    for (const j of coefficients.columns) {
      if (places[j] < 0) {
        places[j] = used.push(j) - 1;
      }
    }
  }
  return withArena((arena) => {
    const x = new Matrix(arena, rows.length, used.length, 'dirty');
    used.forEach((j, place) => {
      copyRows(data.x.subarray(j * data.n, (j + 1) * data.n), rows, x.data, place * x.stride);
    });
    const predicted = arena.vector(rows.length);
    return Float64Array.from(fits, ({ intercept, coefficients: { columns, values } }) => {
      combineColumns(
        x,
        columns.map((j) => places[j]),
        values,
        predicted,
      );
      let sum = 0;
      for (let i = 0; i < rows.length; i++) {
        sum += loss(data.y[rows[i]], intercept + predicted[i]);
      }
      return sum / rows.length;
    });
  });
}

/** Means and standard errors over the folds, weighted by their sizes, at the λ that all reached. */
export function summariseFolds(grid: Float64Array, folds: readonly FoldErrors[]): CrossValidation {
  const reached = folds.reduce((least, { errors }) => Math.min(least, errors.length), grid.length);
  if (reached === 0) {
    throw new InputError('A fold could not be fitted at any λ. Try other folds.', {
      code: 'fold-fit',
    });
  }
  const n = folds.reduce((sum, { size }) => sum + size, 0);
  const average = (value: (fold: FoldErrors) => number): number =>
    folds.reduce((sum, fold) => sum + fold.size * value(fold), 0) / n;

  const lambdas = grid.slice(0, reached);
  const mean = lambdas.map((_, k) => average(({ errors }) => errors[k]));
  const se = mean.map((centre, k) =>
    Math.sqrt(average(({ errors }) => (errors[k] - centre) ** 2) / (folds.length - 1)),
  );
  const best = mean.indexOf(Math.min(...mean));
  const simplest = mean.findIndex((error) => error <= mean[best] + se[best]);
  return { lambdas, mean, se, lambdaMin: lambdas[best], lambda1se: lambdas[simplest] };
}

/** Every fold in turn, in this thread. */
export function crossValidate(
  data: RegressionData,
  settings: FitSettings,
  { folds, lambdas, ...options }: FoldOptions & { folds: Int32Array; lambdas?: Float64Array },
): CrossValidation {
  const grid = lambdas ?? lambdaGrid(fitPath(data, settings, { minRatio: 1 }).lambdaMax, data);
  const count = foldCount(folds);
  const errors = Array.from({ length: count }, (_, fold) => {
    const monitor = stepMonitor(options.monitor ?? UNMONITORED, fold, count);
    return foldErrors(data, settings, folds, fold, grid, { ...options, monitor });
  });
  return summariseFolds(grid, errors);
}
