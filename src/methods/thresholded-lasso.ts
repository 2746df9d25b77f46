import * as z from 'zod';
import { formatNumber } from '../model/core/format';
import { defineMethod } from './method';
import { lassoAt, validatedLasso } from './shared/first-lasso';
import { orderedSteps } from './shared/ordering';

export const thresholdedLasso = defineMethod({
  label: 'Thresholded Lasso',
  summary: 'The variables of one Lasso fit, in order of the size of their coefficients.',
  shape: 'sizes',
  options: z.strictObject({
    lambda: z
      .number()
      .min(0)
      .optional()
      .describe(
        'The fit’s λ: on the sum scale in an experiment, the mean scale on data. Default: by 10-fold cross-validation.',
      ),
  }),

  steps(context, options) {
    const problem = context.prepare();
    const { lambda, estimates } =
      options.lambda === undefined
        ? validatedLasso(context, problem.design)
        : lassoAt(context, problem.design, options.lambda * context.lambdaUnit);
    if (options.lambda === undefined && !context.isOneOfMany) {
      const chosen = formatNumber(lambda / context.lambdaUnit, 6);
      const message = `Cross-validation chose the Lasso at λ = ${chosen} (mean scale).`;
      context.notices.push({ code: 'validated-lambda', message });
    }
    return orderedSteps(context, problem, estimates);
  },
});
