/** The lists that the cross-validated Lasso gives, against which a procedure's is set. */
import type { Monitor } from '../model/core/monitor';
import type { RegressionData } from '../model/core/regression';
import type { PathPoint } from '../model/path/fit-at';
import { crossValidate } from '../solvers/cross-validation';
import { fitPath } from '../solvers/data-path';
import type { FitSettings } from '../solvers/problem';

export interface LassoList {
  fit: PathPoint;
  /** The penalised columns of the fit. */
  support: Int32Array;
}

export function lassoLists(
  data: RegressionData,
  settings: FitSettings,
  folds: Int32Array,
  monitor: Monitor,
): { cvMin: LassoList; cv1se: LassoList } {
  const { lambdaMin, lambda1se } = crossValidate(data, settings, { folds, monitor });
  const lambdas = [lambdaMin, lambda1se];
  const { fits } = fitPath(data, settings, { lambdas, minRatio: 1, monitor: () => monitor() });
  const [cvMin, cv1se] = fits.map((fit) => ({
    fit,
    support: fit.coefficients.columns.filter((j) => settings.penaltyFactors?.[j] !== 0),
  }));
  return { cvMin, cv1se };
}
