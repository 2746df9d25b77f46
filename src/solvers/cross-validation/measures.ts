/** How predictions for held-out rows are scored. */
import { InputError } from '../../model/core/errors';
import type { ErrorMeasure } from '../../model/path/path';
import { deviance, type FamilyName } from '../family';
import { EXACT } from '../tolerances';

interface Measure {
  family: FamilyName;
  /** Of linear predictors for coded responses. Smaller is better, and zero is perfect. */
  error(responses: Float64Array, predictors: Float64Array): number;
  /** An error below this share of the null model's cannot usefully fall further. */
  negligible: number;
  /** It compares rows of the two classes, and is reported as 1 − error. */
  ranksRows?: true;
}

function meanLoss(loss: (response: number, predictor: number) => number): Measure['error'] {
  return (responses, predictors) => {
    let sum = 0;
    for (let i = 0; i < responses.length; i++) {
      sum += loss(responses[i], predictors[i]);
    }
    return sum / responses.length;
  };
}

/** The share of pairs of a 1 and a 0 in which the 0 has the larger predictor. A tie counts half. */
function misorderedPairs(responses: Float64Array, predictors: Float64Array): number {
  const [zeros, ones] = [0, 1].map((value) =>
    predictors.filter((_, i) => responses[i] === value).sort(),
  );
  let below = 0;
  let notAbove = 0;
  let ordered = 0;
  for (const predictor of ones) {
    while (zeros[below] < predictor) {
      below++;
    }
    while (zeros[notAbove] <= predictor) {
      notAbove++;
    }
    ordered += (below + notAbove) / 2;
  }
  return 1 - ordered / (zeros.length * ones.length);
}

export const MEASURES: Record<ErrorMeasure, Measure> = {
  'squared-error': {
    family: 'gaussian',
    error: meanLoss((response, predictor) => (response - predictor) ** 2),
    negligible: EXACT ** 2,
  },
  deviance: { family: 'binomial', error: meanLoss(deviance), negligible: 1e-4 },
  misclassification: {
    family: 'binomial',
    error: meanLoss((response, logOdds) => Number(logOdds > 0 !== (response === 1))),
    negligible: 0,
  },
  auc: { family: 'binomial', error: misorderedPairs, negligible: 0, ranksRows: true },
};

/** The first is the default. */
export function measuresOf(family: FamilyName): ErrorMeasure[] {
  return (Object.keys(MEASURES) as ErrorMeasure[]).filter(
    (name) => MEASURES[name].family === family,
  );
}

/** The measure asked for, if it suits the family, or else by default the family's own. */
export function measureFor(family: FamilyName, asked?: ErrorMeasure): ErrorMeasure {
  const [own] = measuresOf(family);
  if (asked === undefined || MEASURES[asked].family === family) {
    return asked ?? own;
  }
  const remedy =
    family === 'binomial'
      ? { option: 'measure', value: own, label: 'Measure the deviance' }
      : { option: 'method', value: 'logistic-lasso', label: 'Fit the logistic Lasso' };
  const fits = family === 'binomial' ? 'a linear fit, not a logistic one' : 'a logistic fit';
  throw new InputError(`The measure ${asked} is for ${fits}.`, {
    code: 'bad-measure',
    remedies: [remedy],
  });
}
