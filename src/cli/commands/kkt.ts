import { kktOptionsSchema } from '../../model/checks';
import { dataOptionsSchema } from '../../model/data-options';
import { answerCheck, checkOutputShape } from '../check-output';
import { defineCommand } from '../command';
import { DATA_ARGUMENT, dataSourceOf } from '../data-flags';

const { intercept, standardize } = dataOptionsSchema.shape;

export const command = defineCommand({
  argument: DATA_ARGUMENT,
  options: kktOptionsSchema.extend({
    ...dataOptionsSchema.shape,
    intercept: intercept.describe('Whether the fit had an intercept (default: inferred)'),
    standardize: standardize.describe('Whether its columns were standardised (default: inferred)'),
    ...checkOutputShape,
  }),
  run({ argument, options, runner, onProgress }) {
    const source = dataSourceOf(argument, options);
    return answerCheck(options, source, [options.coefficients, options.lambdaFile], () =>
      runner.run('checks.kkt', { ...options, source }, { onProgress }),
    );
  },
});
