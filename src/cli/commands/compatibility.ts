import { compatibilityOptionsSchema } from '../../model/checks';
import { dataOptionsSchema } from '../../model/data-options';
import { answerCheck, checkOutputShape } from '../check-output';
import { defineCommand } from '../command';
import { DATA_ARGUMENT, dataSourceOf } from '../data-flags';

export const command = defineCommand({
  argument: DATA_ARGUMENT,
  options: compatibilityOptionsSchema.extend({ ...dataOptionsSchema.shape, ...checkOutputShape }),
  run({ argument, options, runner, onProgress }) {
    const source = dataSourceOf(argument, options);
    return answerCheck(options, source, [options.truth], () =>
      runner.run('checks.compatibility', { ...options, source }, { onProgress }),
    );
  },
});
