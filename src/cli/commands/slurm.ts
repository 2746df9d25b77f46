import path from 'node:path';
import * as z from 'zod';
import { declareOutputs } from '../../export/outputs';
import { render } from '../../export/render';
import { planExperiment } from '../../jobs/experiment/run';
import { InputError } from '../../model/core/errors';
import { defineCommand } from '../command';
import { experimentSource } from '../experiment-source';
import { storeFolder, storeOptions } from '../store/options';
import { figureOutputShape } from '../figure-output';
import {
  checkJob,
  MOST_TASKS,
  slurmCommands,
  slurmScript,
  suggestedShards,
} from '../store/slurm-script';

export const command = defineCommand({
  argument: { name: 'experiment', description: 'a .lasso.json file, or a preset such as figure-2' },
  options: z.object({
    store: storeOptions.shape.store
      .describe('the folder that the tasks share (default: the file’s "store")')
      .meta({ valueName: 'DIR' }),
    shards: z
      .int()
      .min(1)
      .max(MOST_TASKS)
      .optional()
      .describe('tasks in the array (default: one for each ten minutes of work, from 2 to 100)')
      .meta({ valueName: 'N' }),
    out: z
      .string()
      .min(1, 'must name a file.')
      .optional()
      .describe('the script to write (default: NAME.sbatch, beside the experiment)')
      .meta({ valueName: 'FILE' }),
    force: figureOutputShape.force,
  }),

  async run({ argument, options, runner, onProgress }) {
    const source = await experimentSource(argument);
    const plan = await planExperiment(runner, source, { onProgress });
    const store = storeFolder(plan, options.store);
    if (store === undefined) {
      throw new InputError('The tasks need a folder to share. Add --store DIR.');
    }
    const script = options.out ?? `${argument.replace(/(\.lasso)?\.json$/i, '')}.sbatch`;
    const job = {
      plan,
      store,
      experiment: source.file === undefined ? { preset: argument } : { file: source.file },
      script: path.resolve(script),
      shards: options.shards ?? suggestedShards(plan),
      program: process.argv.slice(0, 2),
    };
    await checkJob(job);
    const text = slurmScript(job);
    const save = await declareOutputs([{ path: script, format: 'sbatch', text: () => text }], {
      render,
      inputs: [source.file, ...plan.inputs],
      force: options.force,
    });

    const { submit, merge } = slurmCommands(job, process.cwd());
    return {
      json: { shards: job.shards, store, submit, merge },
      text: () =>
        `Submit the job array:\n  ${submit}\nWhen its tasks have ended, merge them:\n  ${merge}`,
      notices: [],
      written: await save(undefined),
    };
  },
});
