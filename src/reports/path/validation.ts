/** What cross-validation chose, and what stood in its way. */
import { formatCount, formatNumber } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { pastEndError } from '../../model/path/fit-at';
import type {
  CrossValidation,
  ErrorMeasure,
  PathEnd,
  Validation,
  ValidationEnd,
} from '../../model/path/path';
import { describeSize } from '../../model/path/selected';
import type { StoredPath } from '../../model/path/stored-path';
import { EXACT } from '../../solvers/tolerances';
import { fitAtPlace } from './fits';

/** A measure's name on an axis, and what is said of its best value. */
export const MEASURE_WORDS: Record<ErrorMeasure, { axis: string; best: string }> = {
  'squared-error': { axis: 'Mean squared error', best: 'the error is least' },
  deviance: { axis: 'Mean deviance', best: 'the deviance is least' },
  misclassification: { axis: 'Share misclassified', best: 'the fewest are misclassified' },
  auc: { axis: 'Area under the ROC curve', best: 'the AUC is greatest' },
};

const OBSTACLES: Partial<Record<ValidationEnd, string>> = {
  floor: 'the floor that you set',
  'cut-short': 'below which a fold could not be fitted',
  precision: 'the limit of double precision',
};

/** What follows a relaxed fit's λ in a sentence or a label. */
export function blendOf({ gamma }: { gamma?: number }): string {
  return gamma === undefined ? '' : `, γ = ${formatNumber(gamma)}`;
}

export function validationOf({
  path,
  end,
  cv,
}: {
  path: StoredPath;
  end: PathEnd;
  cv: CrossValidation;
}): Validation {
  if ((end.lambda ?? 0) > cv.lambdaMin * (1 + EXACT)) {
    throw pastEndError(cv.lambdaMin, end.lambda ?? 0, end.reason);
  }
  const [fitMin, fit1se] = [
    { position: cv.lambdaMin, gamma: cv.gammaMin },
    { position: cv.lambda1se, gamma: cv.gamma1se },
  ].map((place) => fitAtPlace({ path, place }));
  const scope = cv.end in OBSTACLES ? ', among the λ that were tried,' : '';
  const level =
    cv.end === 'level' && cv.lambdaMin < cv.lambdas[0] ? '; no smaller λ does better' : '';
  const headline =
    `Over ${formatCount(cv.folds)} folds${scope} ${MEASURE_WORDS[cv.measure].best} at ` +
    `λ_min = ${formatNumber(cv.lambdaMin)}${blendOf(fitMin)} (${describeSize(fitMin)}${level}), and within one standard error ` +
    `of that at λ_1se = ${formatNumber(cv.lambda1se)}${blendOf(fit1se)} (${describeSize(fit1se)}).`;
  return { cv, fitMin, fit1se, headline, notices: obstacleNotices(cv) };
}

function obstacleNotices({ end, lambdas }: CrossValidation): Notice[] {
  const lowest = formatNumber(lambdas[lambdas.length - 1]);
  const message = `Cross-validation stopped at λ = ${lowest}, ${OBSTACLES[end]}. A smaller λ may do better.`;
  const remedies =
    end === 'floor' ? [{ option: 'minRatio', value: 0, label: 'Remove the floor' }] : undefined;
  return end in OBSTACLES ? [{ code: `validation-${end}`, message, remedies }] : [];
}
