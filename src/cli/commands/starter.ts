import path from 'node:path';
import * as z from 'zod';
import { starterFor } from '../../experiments/external/starter';
import { parseExperiment } from '../../experiments/spec/parse';
import { writeStarter } from '../../jobs/experiment/external';
import { InputError } from '../../model/core/errors';
import { STARTER_LANGUAGES, type StarterLanguage } from '../../model/experiment/external';
import { defineCommand } from '../command';
import { allDataCommand } from '../experiment-data';
import { experimentSource } from '../experiment-source';

export const command = defineCommand({
  argument: { name: 'experiment', description: 'a .lasso.json file' },
  options: z.object({
    language: z
      .enum(Object.keys(STARTER_LANGUAGES) as StarterLanguage[])
      .default('r')
      .describe('the language of the script'),
    method: z
      .string()
      .optional()
      .describe('which external method it is for, if there are several')
      .meta({ valueName: 'LABEL' }),
  }),

  async run({ argument, options: { language, method } }) {
    const source = await experimentSource(argument);
    const { file } = source;
    if (file === undefined) {
      throw new InputError(`"${argument}" is a preset. A script goes beside an experiment file.`);
    }
    const starter = starterFor(parseExperiment(source), { file, language, label: method });
    const files = await writeStarter(starter);

    const { dataFolder, results, program, methodToAdd } = starter;
    const steps = [
      `Write the data: ${allDataCommand(file)}`,
      `Put your method in ${path.basename(starter.path)}, and run it with ${program} from its folder.`,
      ...(methodToAdd ? [`Add ${methodToAdd} to the experiment's "methods".`] : []),
      'Run the experiment.',
    ];
    return {
      json: { script: starter.path, data: dataFolder, results },
      text: () => steps.map((step, at) => `${at + 1}. ${step}`).join('\n'),
      notices: [],
      written: { files, notices: [] },
    };
  },
});
