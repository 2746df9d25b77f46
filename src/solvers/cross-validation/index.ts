/**
 * K-fold cross-validation. Each fold repeats the whole method, centring and scaling included. It
 * goes in rounds, each further down than the last, until the least error is behind it.
 */
import { InputError } from '../../model/core/errors';
import { stepMonitor, UNMONITORED } from '../../model/core/monitor';
import type { Fit, RegressionData } from '../../model/core/regression';
import { fitAt } from '../../model/path/fit-at';
import type { CrossValidation, ErrorMeasure, ValidationEnd } from '../../model/path/path';
import type { Arena } from '../../numerics/arena';
import type { Random } from '../../numerics/random';
import { type DataPath, type DataPathOptions, fitPath } from '../data-path';
import type { Settled, Solvable } from '../estimator';
import { FAMILIES } from '../family';
import { gridPoints, lambdaGrid } from '../lambda-grid';
import { LASSO } from '../lasso';
import { mapPredictors } from '../predict';
import type { FitSettings } from '../problem';
import { entriesAt, weightsOf } from '../rows';
import {
  bestOf,
  certifiablePoints,
  type Curve,
  curvesOf,
  type FoldErrors,
  lowerEnvelope,
  type SearchRange,
  settle,
} from './curve';
import { assignFolds, checkClasses, foldCount, splitRows } from './folds';
import { repaysSweeping, solvableWithout, squaredErrors } from './from-products';
import { measureFor, MEASURES } from './measures';
import { type SharedProducts, shareProducts, type Sharing, sharingFor } from './products';

export type { FoldErrors } from './curve';
export { assignFolds, foldCount } from './folds';

/** A grid that ends at this share of its start, or below, takes in most columns of a tall design. */
const LONG_GRID = 0.01;

export interface ValidationOptions extends Pick<
  DataPathOptions,
  'estimator' | 'minRatio' | 'seed' | 'monitor'
> {
  /** Each row's fold. */
  folds: Int32Array;
  /** The family's own by default. */
  measure?: ErrorMeasure;
}

/** Plain data, so that the folds of a round can go to any thread. */
export interface ValidationRound extends SearchRange {
  /** The falling λ at which this round compares the folds. */
  lambdas: number[];
  /** The blends of a relaxed fit, which it compares too. */
  gammas?: readonly number[];
  /** The user set the grid's end. */
  hasFloor: boolean;
  /** The rest of a path costs no more than its start, so a second round may take all of it. */
  endsCheaply: boolean;
  /** Whether the folds share XᵀX, which `withProducts` then forms. */
  sharing?: Sharing;
  products?: SharedProducts;
  /** The folds first try sweeping those products. */
  sweeps: boolean;
  settled?: Settled;
}

/** Random folds, stratified by class for a logistic fit. */
export function drawFolds(
  data: RegressionData,
  count: number,
  random: Random,
  { family } = LASSO,
): Int32Array {
  const classes = family === 'binomial' ? FAMILIES[family].code(data).y : undefined;
  return assignFolds(data.n, count, random, classes);
}

/** Refuses whatever would stop the folds, before any is fitted. */
export function firstRound(
  data: RegressionData,
  settings: FitSettings,
  { folds, measure: asked, minRatio, estimator = LASSO, seed, monitor }: ValidationOptions,
): ValidationRound {
  const { family, shape } = estimator;
  const measure = measureFor(family, asked);
  if (family === 'binomial') {
    checkClasses(folds, FAMILIES[family].code(data).y, MEASURES[measure].ranksRows ?? false);
  }
  const start = fitPath(data, settings, { estimator, seed, monitor, minRatio: 1 });
  const grid = lambdaGrid(start.lambdaMax ?? 0, data, minRatio, estimator.grid);
  const sharesProducts = estimator.needsOnlyProducts && grid.ratio <= LONG_GRID;
  return {
    measure,
    grid,
    n: data.n,
    leastScale: start.leastScale,
    lambdas: gridPoints(grid),
    gammas: estimator.gammas,
    hasFloor: Boolean(minRatio || estimator.grid?.minRatio),
    endsCheaply: shape === 'knots' && start.maxSize <= data.n,
    sharing: sharesProducts ? sharingFor(data, settings, foldCount(folds)) : undefined,
    sweeps: repaysSweeping(data, grid.ratio),
    settled: start.settled,
  };
}

export function withProducts(
  round: ValidationRound,
  data: RegressionData,
  { folds, monitor }: Pick<ValidationOptions, 'folds' | 'monitor'>,
): ValidationRound {
  const { sharing, products } = round;
  return {
    ...round,
    products: products ?? (sharing && shareProducts(data, sharing, folds, monitor)),
  };
}

export function foldErrors(
  data: RegressionData,
  settings: FitSettings,
  fold: number,
  { lambdas, measure, products, sweeps, settled }: ValidationRound,
  { folds, estimator = LASSO, seed, monitor }: ValidationOptions,
): FoldErrors {
  const { heldOut, rows } = splitRows(folds, fold);
  const options = { estimator, rows, lambdas, minRatio: 1, onlyFits: true, settled, seed, monitor };
  // Among nearly dependent columns, each slower way certifies more of a path. The last is the rows'.
  const follow = (isRough: boolean): DataPath => {
    let given: Solvable | undefined;
    const solvable = (arena: Arena): Solvable | undefined =>
      (given =
        products && solvableWithout(arena, data, settings, products, fold, heldOut, isRough));
    const path = fitPath(data, settings, { ...options, solvable });
    if (!given || path.end.reason !== 'uncertified') {
      return path;
    }
    return isRough ? follow(false) : fitPath(data, settings, options);
  };
  const path = follow(sweeps);

  const weights = weightsOf(data, heldOut);
  const fromRows = (fits: readonly Fit[]): Float64Array => {
    const responses = entriesAt(FAMILIES[estimator.family].code(data).y, heldOut);
    const { error } = MEASURES[measure];
    return Float64Array.from(
      mapPredictors(data, heldOut, fits, (predictors) => error(responses, predictors, weights)),
    );
  };
  const blends = estimator.gammas?.map((gamma) =>
    path.fits.map(({ position }) => fitAt(path, position, gamma)),
  );
  const shared = measure === 'squared-error' ? products : undefined;
  const errors = (blends ?? [path.fits]).map(
    (fits) => (shared && squaredErrors(shared, fold, fits)) ?? fromRows(fits),
  );
  return { size: weights?.reduce((sum, weight) => sum + weight) ?? heldOut.length, errors };
}

/** The result, or the round that must come next. */
export function concludeRound(
  round: ValidationRound,
  folds: readonly FoldErrors[],
): { cv: CrossValidation } | { next: ValidationRound } {
  const { grid, lambdas } = round;
  const curves = curvesOf(folds);
  const curve = lowerEnvelope(curves);
  const reached = curve.mean.length;
  if (reached === 0) {
    throw new InputError('A fold could not be fitted at any λ. Try other folds.', {
      code: 'fold-fit',
    });
  }
  const ended = (end: ValidationEnd, length = reached): { cv: CrossValidation } => ({
    cv: summarise(round, curves, length, end, folds.length),
  });

  const settled = reached >= grid.points && settle(curve, round);
  if (settled) {
    return ended(settled.end, settled.length);
  }
  if (reached < lambdas.length) {
    return ended('cut-short');
  }
  if (round.hasFloor) {
    return ended('floor');
  }
  const most = certifiablePoints(round);
  if (reached >= most) {
    return ended('precision');
  }
  const doubled = 2 * reached - Math.floor(grid.points / 2);
  const count = round.endsCheaply ? most : Math.min(doubled, most);
  return { next: { ...round, lambdas: gridPoints(grid, count) } };
}

/** Each rule takes the largest λ that meets it, and there the largest γ, as glmnet does. */
function summarise(
  { measure, lambdas, gammas }: ValidationRound,
  curves: Curve[],
  length: number,
  end: ValidationEnd,
  folds: number,
): CrossValidation {
  const envelope = lowerEnvelope(curves);
  const best = bestOf(envelope, length);
  const bound = envelope.mean[best] + envelope.se[best];
  const simplest = envelope.mean.findIndex((error) => error <= bound);
  const bestCurve = curves.findLastIndex(({ mean }) => mean[best] <= envelope.mean[best]);
  const simplestCurve = curves.findLastIndex(({ mean }) => mean[simplest] <= bound);
  const reported = curves.map(({ mean, se }) => ({
    mean: mean.slice(0, length).map((error) => (MEASURES[measure].ranksRows ? 1 - error : error)),
    se: se.slice(0, length),
  }));
  return {
    measure,
    folds,
    end,
    cutShort: end === 'cut-short',
    lambdaMin: lambdas[best],
    lambda1se: lambdas[simplest],
    lambdas: lambdas.slice(0, length),
    ...reported[bestCurve],
    ...(gammas && {
      gammaMin: gammas[bestCurve],
      gamma1se: gammas[simplestCurve],
      byGamma: gammas.map((gamma, index) => ({ gamma, ...reported[index] })),
    }),
  };
}

/** Every fold of every round in turn, in this thread. */
export function crossValidate(
  data: RegressionData,
  settings: FitSettings,
  options: ValidationOptions,
  planned = firstRound(data, settings, options),
): CrossValidation {
  const round = withProducts(planned, data, options);
  const count = foldCount(options.folds);
  const errors = Array.from({ length: count }, (_, fold) => {
    const monitor = stepMonitor(options.monitor ?? UNMONITORED, fold, count);
    return foldErrors(data, settings, fold, round, { ...options, monitor });
  });
  const outcome = concludeRound(round, errors);
  return 'cv' in outcome ? outcome.cv : crossValidate(data, settings, options, outcome.next);
}
