import type { Figure } from '../model/figure';
import { formatNumber } from '../model/format';
import type { CrossValidation } from '../model/path';
import { LAMBDA_AXIS } from './path-coefficients';

const MEASURES = { 'squared-error': 'Mean squared error', deviance: 'Mean deviance' };

/** The held-out error against λ, with one standard error either side. */
export function validationFigure(cv: CrossValidation): Figure {
  const { lambdas, mean, se, lambdaMin, lambda1se } = cv;
  const measure = MEASURES[cv.measure];
  return {
    id: 'cv',
    description:
      `${measure} of ${cv.folds}-fold cross-validation against λ (mean scale), with a band of one ` +
      `standard error. It is least at λ = ${formatNumber(lambdaMin)}, and within one standard ` +
      `error of that up to λ = ${formatNumber(lambda1se)}.`,
    panels: [
      {
        x: { ...LAMBDA_AXIS, min: lambdas.at(-1), max: lambdas[0] },
        y: { label: measure },
        series: [
          {
            kind: 'band',
            name: 'One standard error',
            legend: [{ math: '\\pm' }, ' one standard error'],
            colour: 0,
            x: lambdas,
            low: mean.map((error, k) => error - se[k]),
            high: mean.map((error, k) => error + se[k]),
          },
          { kind: 'line', name: measure, colour: 0, x: lambdas, y: mean },
        ],
        rules: [
          {
            axis: 'x',
            value: lambda1se,
            legend: [{ math: '\\lambda_{\\mathrm{1se}}' }],
            colour: 'ink',
            dash: 'dashed',
          },
          {
            axis: 'x',
            value: lambdaMin,
            legend: [{ math: '\\lambda_{\\min}' }],
            colour: 'ink',
            dash: 'dotted',
          },
        ],
      },
    ],
  };
}
