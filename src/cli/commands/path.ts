import { availableParallelism } from 'node:os';
import * as z from 'zod';
import { declareOutputs } from '../../export/outputs';
import { render } from '../../export/render';
import { runFolds, validatePath } from '../../jobs/path/cross-validate';
import {
  dataOptionsSchema,
  filesOfSource,
  truthOptionsSchema,
} from '../../model/data/data-options';
import { InputError } from '../../model/core/errors';
import { parseMethod } from '../../methods/spec';
import { METHOD_NAMES, METHODS } from '../../methods';
import { foldOptionsSchema, pathOptionsSchema } from '../../model/path/path';
import { defineCommand } from '../command';
import { DATA_ARGUMENT, dataSourceOf } from '../data-flags';
import { after, foldWorkers } from './path/fold-runners';
import { pathOutputs, pathOutputSchema } from './path/outputs';
import { pathJson, pathText } from './path/print';
import { answerQuestions, checkQuestions, questionsSchema } from './path/questions';
import { atValidatedGamma, type PathRun } from './path/run';

const optionsSchema = z.object({
  lambda: z
    .array(z.number().min(0))
    .optional()
    .describe('Give the exact fit at each of these λ, on the mean scale')
    .meta({ valueName: 'λ,…' }),
  ...pathOptionsSchema.shape,
  ...truthOptionsSchema.pick({ truth: true, support: true }).shape,
  method: z
    .string()
    .optional()
    .describe(`One of ${METHOD_NAMES.join(', ')}; with options, as in mcp:gamma=2 (default: lasso)`)
    .meta({ valueName: 'M' }),
  ...foldOptionsSchema.shape,
  ...questionsSchema.shape,
  ...pathOutputSchema.shape,
  ...dataOptionsSchema.shape,
});

export const command = defineCommand({
  argument: DATA_ARGUMENT,
  options: optionsSchema,

  async run(invocation) {
    const { argument, options, runner, onProgress } = invocation;
    const { lambda: lambdas, minRatio, seed, cv, folds, measure, truth, support } = options;
    const source = dataSourceOf(argument, options);
    const choice = { source, method: parseMethod(options.method ?? 'lasso'), minRatio, seed };
    if (cv !== undefined && folds !== undefined) {
      throw new InputError('Give --cv for random folds or --folds for your own, not both.');
    }
    const validates = cv !== undefined || folds !== undefined;
    if (measure !== undefined && !validates) {
      throw new InputError(
        '--measure says what cross-validation scores. Give --cv or --folds too.',
      );
    }
    if (options.predictionsOut !== undefined && options.predict === undefined) {
      throw new InputError('--predictions-out saves the predictions of --predict. Give that too.');
    }
    const outputs = pathOutputs(runner, options, {
      tradeoff: (truth ?? support) !== undefined,
      cv: validates,
      fdr: options.estimateFdr ?? false,
    });
    const inputs = [...filesOfSource(source), truth, folds, options.predict];
    const save = await declareOutputs(outputs, { render, inputs, force: options.force });

    const started = performance.now();
    const store = validates || outputs.length > 0;
    const cores = validates ? 1 : availableParallelism();
    const request = { ...choice, lambdas, truth, support, store, cores };
    const workersFor = validates ? await foldWorkers(invocation) : undefined;
    const plan = validates
      ? await runner.run('path.planFolds', { ...choice, cv, folds, measure }, { onProgress })
      : undefined;
    const hasNoLambda = METHODS[choice.method.name].shape === 'sizes';
    await checkQuestions(invocation, choice, validates || lambdas !== undefined || hasNoLambda);
    // The workers start on the folds while this thread solves, and then it joins them.
    const solving = runner.run('path.solve', request, { onProgress });
    const [solved, result] = await Promise.all([
      solving,
      plan &&
        workersFor &&
        runFolds(runner, [...workersFor(plan), after(solving, runner)], plan, { onProgress }),
    ]);
    const readSeconds = solved.readSeconds + (plan?.readSeconds ?? 0);
    let run: PathRun = { ...solved, method: choice.method };

    if (result) {
      const validated = await validatePath(runner, request, solved, result, { onProgress });
      run = atValidatedGamma({ ...run, ...validated.solved, validation: validated.validation });
    }
    run = await answerQuestions(invocation, choice, run);
    const written = await save(run);
    const solveSeconds = (performance.now() - started) / 1000 - readSeconds;

    return {
      json: {
        ...pathJson(run),
        outputs: written.files,
        timings: { read: readSeconds, solve: solveSeconds },
      },
      text: () => pathText(run),
      written,
      notices: [
        ...solved.readNotices,
        ...run.outline.notices,
        ...(plan?.notices ?? []),
        ...(run.validation?.notices ?? []),
        ...(run.predictions?.notices ?? []),
      ],
    };
  },
});
