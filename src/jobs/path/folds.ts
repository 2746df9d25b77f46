/** The jobs before and after the folds of cross-validation. cross-validate.ts runs them. */
import { loadDataset } from '../../data/dataset';
import { readFolds } from '../../data/side-files/vectors';
import type { Notice } from '../../model/core/notice';
import type { DataSource } from '../../model/data/data-options';
import {
  DEFAULT_FOLD_COUNT,
  DEFAULT_SEED,
  type FoldOptions,
  type MethodChoice,
} from '../../model/path/path';
import { checkMethod, estimatorOf } from '../../methods/spec';
import { requireLambda } from '../../methods/on-data';
import { Random } from '../../numerics/random';
import {
  concludeRound,
  drawFolds,
  firstRound,
  foldCount,
  type FoldErrors,
  type ValidationRound,
  withProducts,
} from '../../solvers/cross-validation';
import type { FoldWork } from '../folds';
import type { JobContext } from '../job';

export interface ValidationRequest extends MethodChoice, FoldOptions {
  source: DataSource;
}

export interface FoldPlan extends FoldWork {
  readSeconds: number;
  /** From reading the folds' file. */
  notices: Notice[];
}

export async function planFolds(
  request: ValidationRequest,
  context: JobContext,
): Promise<FoldPlan> {
  const method = checkMethod(request.method);
  requireLambda(method, 'cross-validate');
  const { source, cv = DEFAULT_FOLD_COUNT, seed = DEFAULT_SEED, minRatio, measure } = request;
  const started = performance.now();
  context.stage('Reading');
  const dataset = await loadDataset(source, context.monitor);
  const readSeconds = (performance.now() - started) / 1000;
  const estimator = estimatorOf(method);
  const { data, settings } = dataset;
  const { folds, notices } = request.folds
    ? await readFolds(request.folds, dataset)
    : { folds: drawFolds(data, cv, new Random(seed, 'folds'), estimator), notices: [] };
  const options = { folds, measure, estimator, minRatio, seed, monitor: context.monitor };
  const first = firstRound(data, settings, options);
  // On a tall table the products take as long as the whole data's path, so they are left to run beside it.
  const round = first.sharing === 'by-fold' ? first : withProducts(first, data, options);
  const { n, p, x, y, weights, binary } = data;
  const count = foldCount(folds);
  return {
    method,
    seed,
    data: { n, p, x, y, weights, binary },
    settings,
    folds,
    count,
    round,
    readSeconds,
    notices,
  };
}

export function combineFolds(request: {
  round: ValidationRound;
  errors: FoldErrors[];
}): ReturnType<typeof concludeRound> {
  return concludeRound(request.round, request.errors);
}
