/** How far any fit is from the truth, on one replicate's own design. */
import type { Fit, RegressionData, SparseVector } from '../../model/core/regression';
import { FAMILIES } from '../../solvers/family';
import { mapPredictors } from '../../solvers/predict';
import type { ResponseForm } from '../sampling/designs';

export interface Truth {
  data: Pick<RegressionData, 'n' | 'p' | 'x'>;
  beta: SparseVector;
  /** Of the response that was fitted. */
  form: ResponseForm;
  /** Column j of X has been divided by this, and so its coefficient multiplied. */
  penaltyFactors?: readonly number[];
}

export interface FitErrors {
  /** ‖X(b − β)‖²/n or, for a binary response, the mean squared error of the probabilities. */
  predictionError: number;
  /** ‖b − β‖₁. Absent for a linear fit to a binary response, whose b does not estimate log-odds. */
  l1Error?: number;
}

const probability = FAMILIES.binomial.mean;

/** The expected response at a fit's linear predictor. */
const FITTED_MEANS: Record<ResponseForm, (predictor: number) => number> = {
  linear: (predictor) => predictor,
  binary: probability,
  centred: (predictor) => Math.min(1, Math.max(0, 0.5 + predictor)),
};

function l1Distance({ data, beta, penaltyFactors }: Truth, { coefficients }: Fit): number {
  const gaps = new Float64Array(data.p);
  beta.columns.forEach((j, at) => (gaps[j] = beta.values[at]));
  coefficients.columns.forEach((j, at) => (gaps[j] -= coefficients.values[at]));
  return gaps.reduce((sum, gap, j) => sum + Math.abs(gap) / (penaltyFactors?.[j] ?? 1), 0);
}

export function fitErrors(truth: Truth, fit: Fit): FitErrors {
  const { data, beta, form } = truth;
  const rows = new Int32Array(data.n).map((_, i) => i);
  const fits = [fit, { intercept: 0, coefficients: beta }];
  const [fitted, actual] = mapPredictors(data, rows, fits, (predictors) => predictors.slice());
  const trueMean = form === 'linear' ? FITTED_MEANS.linear : probability;
  const squares = fitted.reduce(
    (sum, predictor, i) => sum + (FITTED_MEANS[form](predictor) - trueMean(actual[i])) ** 2,
    0,
  );
  return {
    predictionError: squares / data.n,
    ...(form !== 'centred' && { l1Error: l1Distance(truth, fit) }),
  };
}
