/** The steps of cross-validation, each a job. cross-validate.ts runs them. */
import { loadDataset } from '../../data/dataset';
import { loadFolds } from '../../data/vectors';
import type { DataSource } from '../../model/data-options';
import {
  type CrossValidation,
  DEFAULT_FOLD_COUNT,
  DEFAULT_SEED,
  type FoldOptions,
  type MethodChoice,
} from '../../model/path';
import type { RegressionData } from '../../model/regression';
import { Random } from '../../numerics/random';
import {
  assignFolds,
  foldCount,
  type FoldErrors,
  foldErrors,
  summariseFolds,
} from '../../solvers/cross-validation';
import type { FitSettings } from '../../solvers/problem';
import type { JobContext } from '../job';

export interface ValidationRequest extends MethodChoice, FoldOptions {
  source: DataSource;
}

/** All that a fold needs. The design is on shared memory, so no worker reads or copies it. */
export interface FoldPlan extends MethodChoice {
  measure: CrossValidation['measure'];
  /** Without the names, which are slow to send and which no fold reports. */
  data: Omit<RegressionData, 'names'>;
  settings: FitSettings;
  folds: Int32Array;
  count: number;
  lambdas: Float64Array;
}

export async function planFolds(
  request: ValidationRequest,
  context: JobContext,
): Promise<FoldPlan> {
  const { source, method, cv = DEFAULT_FOLD_COUNT, seed = DEFAULT_SEED, minRatio } = request;
  const dataset = await loadDataset(source, context.monitor);
  const { data, settings } = dataset;
  const folds = request.folds
    ? await loadFolds(request.folds, dataset)
    : assignFolds(data.n, cv, new Random(seed, 'folds'));
  const { validationGrid } = await import('../../solvers/methods/validation');
  const grid = validationGrid(method, data, settings, { minRatio, seed, monitor: context.monitor });
  const { n, p, x, y } = data;
  return { method, seed, data: { n, p, x, y }, settings, folds, count: foldCount(folds), ...grid };
}

export async function fitFold(
  { plan, fold }: { plan: FoldPlan; fold: number },
  { monitor }: JobContext,
): Promise<FoldErrors> {
  const { method, seed, settings, folds, lambdas } = plan;
  const data = { ...plan.data, names: new Array<string>(plan.data.p).fill('a column') };
  if (method.name === 'lasso') {
    return foldErrors(data, settings, folds, fold, lambdas, { monitor });
  }
  const { methodFoldErrors } = await import('../../solvers/methods/validation');
  return methodFoldErrors(method, data, settings, folds, fold, lambdas, { seed, monitor });
}

export function combineFolds({
  plan,
  errors,
}: {
  plan: FoldPlan;
  errors: FoldErrors[];
}): CrossValidation {
  const { lambdas, mean, se, ...chosen } = summariseFolds(plan.lambdas, errors);
  return {
    measure: plan.measure,
    folds: plan.count,
    cutShort: lambdas.length < plan.lambdas.length,
    ...chosen,
    lambdas: [...lambdas],
    mean: [...mean],
    se: [...se],
  };
}
