/** Cross-validation of any method that has a λ. The folds are independent, so workers can share them. */
import type { MethodValidation } from '../../model/method-path';
import { METHODS, type MethodSpec } from '../../model/methods';
import type { RegressionData } from '../../model/regression';
import { type Fitter, type FoldErrors, foldErrors, lambdaGrid } from '../cross-validation';
import { copyRows, type FitSettings } from '../problem';
import { codeResponse, fitMethod, requireLambda } from './data-method';
import { gridFor } from './grid';
import { type TraceOptions, tracePath } from './trace';

/** A method on a grid is validated on its own; an exact path, on the Lasso's usual one. */
export function validationGrid(
  method: MethodSpec,
  data: RegressionData,
  settings: FitSettings,
  { minRatio, ...options }: Pick<TraceOptions, 'minRatio' | 'seed' | 'monitor'> = {},
): { lambdas: Float64Array; measure: MethodValidation['measure'] } {
  requireLambda(method, 'cross-validate');
  const lambdaMax = fitMethod(method, data, settings, { ...options, minRatio: 1 }).lambdaMax ?? 0;
  const lambdas =
    'points' in method
      ? Float64Array.from(gridFor({ data, minRatio, lambdas: [] }, method, lambdaMax))
      : lambdaGrid(lambdaMax, data, minRatio);
  return { lambdas, measure: METHODS[method.name].binary ? 'deviance' : 'squared-error' };
}

/** Repeats the whole method on the fold's training rows, first estimates and all. */
export function methodFoldErrors(
  method: MethodSpec,
  given: RegressionData,
  settings: FitSettings,
  folds: Int32Array,
  fold: number,
  lambdas: Float64Array,
  { seed, monitor }: Pick<TraceOptions, 'seed' | 'monitor'> = {},
): FoldErrors {
  const { data } = codeResponse(method, given);
  const grid = [...lambdas];
  const options = { lambdas: grid, grid, minRatio: 1, seed, monitor };
  const fitter: Fitter = (rows) => tracePath(method, rowsOf(data, rows), settings, options).fits;
  const loss = METHODS[method.name].binary && deviance;
  return foldErrors(data, settings, folds, fold, lambdas, { fitter, loss });
}

/** −2 log of the probability that the log-odds give to a response of 0 or 1. */
function deviance(response: number, logOdds: number): number {
  const against = response === 1 ? -logOdds : logOdds;
  return 2 * (Math.max(against, 0) + Math.log1p(Math.exp(-Math.abs(against))));
}

function rowsOf({ n, p, x, y, names }: RegressionData, rows: Int32Array): RegressionData {
  const kept = { n: rows.length, p, names, x: new Float64Array(rows.length * p) };
  names.forEach((_, j) => copyRows(x.subarray(j * n, (j + 1) * n), rows, kept.x, j * kept.n));
  return { ...kept, y: Float64Array.from(rows, (i) => y[i]) };
}
