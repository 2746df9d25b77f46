/** The files that `run` writes. All are checked before the run, and written only after it. */
import path from 'node:path';
import * as z from 'zod';
import type { Output } from '../export/outputs';
import { chosenSetting } from '../experiments/external/listing';
import type { ExperimentPlan } from '../experiments/run/plan';
import { listedOutputs, type Reported } from '../jobs/experiment/outputs';
import type { Runner } from '../jobs/runner';
import { InputError } from '../model/core/errors';
import type { ExperimentResult } from '../model/experiment/result';
import { chooseFigure, figureOutput, figureOutputShape } from './figure-output';

const numberOrAll = z.union([z.int().min(1), z.literal('all')], {
  error: 'must be a whole number from 1, or "all".',
});

export const fileOptions = z.object({
  outputs: z
    .boolean()
    .default(true)
    .describe('write the files that plots and tables list as "outputs"'),
  replicatesOut: z
    .string()
    .optional()
    .describe("write each replicate's summaries as CSV")
    .meta({ valueName: 'FILE' }),
  dataOut: z
    .string()
    .optional()
    .describe(
      'write one replicate\'s X.csv, y.csv and beta.csv into a folder; with "all", write many and their draws.csv, and run nothing',
    )
    .meta({ valueName: 'DIR' }),
  replicate: numberOrAll
    .optional()
    .describe('which replicate --data-out writes (default: 1)')
    .meta({ valueName: 'N|all' }),
  setting: numberOrAll
    .optional()
    .describe('which case and swept value --data-out writes, counted in order (default: 1)')
    .meta({ valueName: 'N|all' }),
  ...figureOutputShape,
});

export type FileOptions = z.output<typeof fileOptions>;

interface Finished extends Reported {
  result: ExperimentResult;
}

/** What `--out` writes unasked of a sweep that lists no plots: the one that every sweep has. */
function usualPlot({ ownPlots, plots }: ExperimentPlan['experiment']): string | undefined {
  return ownPlots ? undefined : plots.find(({ id }) => id === 'first-false-rank')?.id;
}

export async function experimentOutputs(
  runner: Runner,
  plan: ExperimentPlan,
  options: FileOptions,
): Promise<Output<Finished>[]> {
  const { experiment } = plan;
  const { out, replicatesOut } = options;
  const plot = options.plot ?? usualPlot(experiment);
  const outputs = figureOutput<Finished>(options, ({ figures }) => chooseFigure(figures, plot));
  if (out !== undefined) {
    // A wrong --plot is refused before the run.
    chooseFigure(experiment.plots, plot);
  }

  if (options.outputs) {
    outputs.push(...listedOutputs(plan).map((output) => ({ ...output, root: process.cwd() })));
  }
  outputs.push(...(await dataOutputs(runner, plan, options)));
  if (replicatesOut !== undefined) {
    outputs.push({
      path: replicatesOut,
      format: 'csv',
      text: ({ result }) => runner.run('experiment.replicatesCsv', { experiment, result }),
    });
  }
  return outputs;
}

/** The replicate is drawn now, since some designs have no X to write. */
async function dataOutputs(
  runner: Runner,
  { preparedSettings }: ExperimentPlan,
  options: FileOptions,
): Promise<Output<unknown>[]> {
  const { dataOut, replicate = 1, setting = 1 } = options;
  if (dataOut === undefined) {
    if (options.replicate !== undefined || options.setting !== undefined) {
      throw new InputError(
        '--replicate and --setting pick what --data-out writes. Add --data-out DIR.',
      );
    }
    return [];
  }
  // With "all" there is no run, and so both are numbers here.
  const prepared = chosenSetting(preparedSettings, Number(setting));
  const request = { prepared, replicate: Number(replicate) };
  const files = await runner.run('experiment.replicateData', request);
  return Object.entries(files).map(([stem, text]) => ({
    path: path.join(dataOut, `${stem}.csv`),
    text: () => text,
  }));
}
