/** The files that `path` writes: a figure, and coefficients. */
import * as z from 'zod';
import type { Output } from '../../../export/outputs';
import type { Runner } from '../../../jobs/runner';
import { InputError } from '../../../model/core/errors';
import type { Figure } from '../../../model/figure/figure';
import type { StoredPath } from '../../../model/path/stored-path';
import { figureOutput, figureOutputShape } from '../../figure-output';
import type { PathRun } from './run';

export const pathOutputSchema = z.object({
  coefficientsOut: z
    .string()
    .min(1)
    .optional()
    .describe(
      'Save coefficients as CSV: at each --lambda, else at λ_min and λ_1se, else at every knot',
    )
    .meta({ valueName: 'F' }),
  predictionsOut: z
    .string()
    .min(1)
    .optional()
    .describe('Save the predictions as CSV')
    .meta({ valueName: 'F' }),
  ...figureOutputShape,
  plot: figureOutputShape.plot
    .describe('What --out draws: coefficients (default), standardized, tradeoff, cv or fdr')
    .meta({ valueName: 'ID' }),
});

/** `offered` says which of the plots that need other flags can be drawn. */
export function pathOutputs(
  runner: Runner,
  flags: z.output<typeof pathOutputSchema>,
  offered: { tradeoff: boolean; cv: boolean; fdr: boolean },
): Output<PathRun>[] {
  const { plot = 'coefficients', coefficientsOut, predictionsOut } = flags;
  const outputs = figureOutput(flags, (run: PathRun) => figureOf(runner, run, plot));

  const plots: Record<string, boolean> = { coefficients: true, standardized: true, ...offered };
  if (plots[plot] !== true) {
    throw new InputError(
      `There is no plot "${plot}". Choose coefficients, standardized, tradeoff (which needs ` +
        '--truth), cv (which needs --cv or --folds) or fdr (which needs --estimate-fdr).',
    );
  }
  if (coefficientsOut !== undefined) {
    outputs.push({
      path: coefficientsOut,
      format: 'csv',
      text: (run) => coefficientsOf(runner, run),
    });
  }
  if (predictionsOut !== undefined) {
    const text = ({ predictions }: PathRun): Promise<string> | string =>
      predictions ? runner.run('path.predictionsCsv', predictions) : '';
    outputs.push({ path: predictionsOut, text });
  }
  return outputs;
}

function storedPathOf({ stored }: PathRun): StoredPath {
  if (!stored) {
    throw new Error('The path was not kept for its outputs.');
  }
  return stored;
}

function coefficientsOf(runner: Runner, run: PathRun): Promise<string> {
  const { variables, validation } = run;
  const chosen =
    run.fits.length > 0 ? run.fits : validation && [validation.fitMin, validation.fit1se];
  return runner.run('path.coefficientsCsv', { variables, fits: chosen ?? storedPathOf(run) });
}

function figureOf(runner: Runner, run: PathRun, plot: string): Promise<Figure> {
  const { outline, validation } = run;
  const { discoveries } = outline;
  if (plot === 'tradeoff' && discoveries) {
    return runner.run('pathPlot.tradeoff', { ...outline, discoveries });
  }
  if (plot === 'cv' || plot === 'fdr') {
    return runner.run('pathPlot.curves', { outline, validation, fdr: run.fdr?.curve });
  }
  const standardized = plot === 'standardized';
  return runner.run('pathPlot.coefficients', {
    path: storedPathOf(run),
    outline,
    standardized,
    validation,
  });
}
