/** How predictions for held-out rows are scored. */
import { InputError } from '../../model/core/errors';
import type { ErrorMeasure } from '../../model/path/path';
import { deviance, type FamilyName } from '../family';
import { EXACT } from '../tolerances';

interface Measure {
  family: FamilyName;
  /** Of linear predictors for coded responses. Smaller is better, and zero is perfect. */
  error(responses: Float64Array, predictors: Float64Array, weights?: Float64Array): number;
  /** An error below this share of the null model's cannot usefully fall further. */
  negligible: number;
  /** It compares rows of the two classes, and is reported as 1 − error. */
  ranksRows?: true;
}

function meanLoss(loss: (response: number, predictor: number) => number): Measure['error'] {
  return (responses, predictors, weights) => {
    let sum = 0;
    let total = 0;
    for (let i = 0; i < responses.length; i++) {
      const weight = weights ? weights[i] : 1;
      sum += weight * loss(responses[i], predictors[i]);
      total += weight;
    }
    return sum / total;
  };
}

/**
 * The share of pairs of a 1 and a 0 in which the 0 has the larger predictor. A tie counts half, and
 * a pair weighs the product of its rows' weights.
 */
function misorderedPairs(
  responses: Float64Array,
  predictors: Float64Array,
  weights?: Float64Array,
): number {
  const order = Array.from(responses.keys()).sort((a, b) => predictors[a] - predictors[b]);
  let zeros = 0;
  let ones = 0;
  let ordered = 0;
  for (let at = 0; at < order.length;) {
    const level = predictors[order[at]];
    const tied = [0, 0];
    do {
      const row = order[at++];
      tied[responses[row]] += weights ? weights[row] : 1;
    } while (predictors[order[at]] === level);
    ordered += tied[1] * (zeros + tied[0] / 2);
    zeros += tied[0];
    ones += tied[1];
  }
  return 1 - ordered / (zeros * ones);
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
