/** What a model takes its response to be. */
import { InputError } from '../model/core/errors';
import { countOf } from '../model/core/format';
import type { Notice } from '../model/core/notice';
import type { RegressionData } from '../model/core/regression';

interface Family {
  /** The response as the model fits it. */
  code(data: RegressionData): { y: Float64Array; notices: Notice[] };
  /** The expected response at a linear predictor. */
  mean(predictor: number): number;
}

const gaussian: Family = {
  mean: (predictor) => predictor,
  code({ y, binary }) {
    const notice = {
      code: 'binary-response',
      message:
        'The response has two values, and is fitted here by squared error, so coefficients are not ' +
        'log-odds and fitted values are not probabilities.',
      remedies: [{ option: 'method', value: 'logistic-lasso', label: 'Fit the logistic Lasso' }],
    };
    return { y, notices: binary ? [notice] : [] };
  },
};

const binomial: Family = {
  mean: (logOdds) => 1 / (1 + Math.exp(-logOdds)),
  /** The modelled value becomes 1, and the other 0. */
  code(data) {
    const { modelled, labels } = data.binary ?? twoValuesOf(data.y);
    const [baseline, event] = labels;
    const message = `Coefficients are the log-odds of the response ${event} against ${baseline}.`;
    return {
      y: data.y.map((value) => Number(value === modelled)),
      notices: [{ code: 'log-odds', message }],
    };
  },
};

/** −2 log of the probability that the log-odds give to a response of 0 or 1. */
export function deviance(response: number, logOdds: number): number {
  const against = response === 1 ? -logOdds : logOdds;
  return 2 * (Math.max(against, 0) + Math.log1p(Math.exp(-Math.abs(against))));
}

/** For data that did not come from a file. The larger value is modelled. */
function twoValuesOf(y: Float64Array): NonNullable<RegressionData['binary']> {
  const values = [...new Set(y)].sort((a, b) => a - b);
  if (values.length !== 2) {
    throw new InputError(
      'A logistic model needs a response with two values, and this one has ' +
        `${countOf(values.length, 'value')}. Choose another response or another method.`,
      { code: 'method-not-applicable' },
    );
  }
  return { modelled: values[1], labels: [String(values[0]), String(values[1])] };
}

export const FAMILIES = { gaussian, binomial };

export type FamilyName = keyof typeof FAMILIES;
