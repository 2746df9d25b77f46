import { availableParallelism } from 'node:os';
import * as z from 'zod';
import { crossValidate } from '../../jobs/path/cross-validate';
import type { FoldPlan } from '../../jobs/path/folds';
import { dataOptionsSchema, truthOptionsSchema } from '../../model/data-options';
import { InputError } from '../../model/errors';
import { parseMethod } from '../../model/method-options';
import { METHOD_NAMES } from '../../model/methods';
import { foldOptionsSchema, pathOptionsSchema } from '../../model/path';
import { defineCommand } from '../command';
import { DATA_ARGUMENT, dataSourceOf } from '../data-flags';
import { figureOutputShape } from '../figure-output';
import { checkPathOutputs, writePathOutputs } from './path/outputs';
import { pathJson, type PathRun, pathText } from './path/print';

/** Folds of fewer cells than this, all told, are done before a worker would have started. */
const CELLS_WORTH_WORKERS = 1_000_000;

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
  coefficientsOut: z
    .string()
    .min(1)
    .optional()
    .describe(
      'Save coefficients as CSV: at each --lambda, else at λ_min and λ_1se, else at every knot',
    )
    .meta({ valueName: 'F' }),
  ...figureOutputShape,
  plot: figureOutputShape.plot
    .describe('What --out draws: coefficients (default), standardized, tradeoff or cv')
    .meta({ valueName: 'ID' }),
  ...dataOptionsSchema.shape,
});

export type PathFlags = z.output<typeof optionsSchema>;

export const command = defineCommand({
  argument: DATA_ARGUMENT,
  options: optionsSchema,

  async run({ argument, options, runner, pool, onProgress }) {
    const { lambda: lambdas, minRatio, seed, cv, folds, truth, support } = options;
    const source = dataSourceOf(argument, options);
    const choice = { source, method: parseMethod(options.method ?? 'lasso'), minRatio, seed };
    if (cv !== undefined && folds !== undefined) {
      throw new InputError('Give --cv for random folds or --folds for your own, not both.');
    }
    const validates = cv !== undefined || folds !== undefined;
    const inputs = [argument, source.responseFile, source.penaltyFactors, truth, folds].filter(
      (path) => path !== undefined,
    );
    await checkPathOutputs(options, inputs);

    const started = performance.now();
    const store = validates || Boolean(options.out ?? options.coefficientsOut);
    const request = { ...choice, lambdas, truth, support, store, cores: availableParallelism() };
    const solved = await runner.run('path.solve', request, { onProgress });
    const run: PathRun = { ...solved, method: choice.method };

    if (validates && solved.stored) {
      const foldRunner = ({ data, count }: FoldPlan): typeof runner =>
        data.x.length * count < CELLS_WORTH_WORKERS ? runner : pool();
      run.validation = await crossValidate(
        runner,
        foldRunner,
        { ...choice, cv, folds, path: solved.stored },
        { onProgress },
      );
    }
    const written = await writePathOutputs(runner, run, options, inputs);
    const solveSeconds = (performance.now() - started) / 1000 - solved.readSeconds;

    return {
      json: {
        ...pathJson(run),
        outputs: written.files,
        timings: { read: solved.readSeconds, solve: solveSeconds },
      },
      text: () => pathText(run, written.files),
      notices: [...solved.readNotices, ...solved.outline.notices, ...written.notices],
    };
  },
});
