/** `run --check`: whether an experiment's outputs are up to date. */
import type { ExperimentPlan } from '../experiments/run/plan';
import { checkOutputs } from '../jobs/experiment/outputs';
import { InputError } from '../model/core/errors';
import { outdatedAmong, outputSentence, outputsSummary } from '../model/experiment/outputs';
import type { Answer } from './command';
import type { FileOptions } from './experiment-files';

const EXIT_OUT_OF_DATE = 3;

export async function checkAnswer(plan: ExperimentPlan, options: FileOptions): Promise<Answer> {
  const { out, replicatesOut, dataOut } = options;
  if (!options.outputs || (out ?? replicatesOut ?? dataOut) !== undefined) {
    throw new InputError(
      '--check looks at the "outputs" of plots and tables, and writes nothing. Leave out --out, --replicates-out, --data-out and --no-outputs.',
    );
  }
  const outputs = await checkOutputs(plan, process.cwd());
  if (outputs.length === 0) {
    throw new InputError(
      'No plot or table names a file to check. Give a plot "outputs": ["figures/name.pdf"].',
      { code: 'no-outputs' },
    );
  }

  const upToDate = outdatedAmong(outputs).length === 0;
  const advice = upToDate ? '' : ' Run without --check to update.';
  return {
    json: { upToDate, outputs },
    text: () => `${outputsSummary(outputs)}.${advice}\n\n${outputs.map(outputSentence).join('\n')}`,
    notices: [],
    exitCode: upToDate ? 0 : EXIT_OUT_OF_DATE,
  };
}
