/** The files that `path` writes: a figure, and coefficients. */
import { resolve } from 'node:path';
import type { Written } from '../../../export/figure-files';
import type { Runner } from '../../../jobs/runner';
import { InputError } from '../../../model/errors';
import type { Figure } from '../../../model/figure';
import type { StoredPath } from '../../../model/stored-path';
import { checkFigureOutput, writeFigureOutput } from '../../figure-output';
import type { PathFlags } from '../path';
import type { PathRun } from './print';

/** Refuses before any work what could not be written after it. */
export async function checkPathOutputs(flags: PathFlags, inputs: string[]): Promise<void> {
  const { out, plot, coefficientsOut, force } = flags;
  await checkFigureOutput(flags, inputs);

  const plots = ['coefficients', 'standardized'];
  if (flags.truth ?? flags.support) {
    plots.push('tradeoff');
  }
  if (flags.cv ?? flags.folds) {
    plots.push('cv');
  }
  if (plot !== undefined && !plots.includes(plot)) {
    throw new InputError(
      `There is no plot "${plot}". Choose coefficients, standardized, tradeoff (which needs ` +
        '--truth) or cv (which needs --cv or --folds).',
    );
  }

  if (coefficientsOut !== undefined) {
    if (out !== undefined && resolve(out) === resolve(coefficientsOut)) {
      throw new InputError(
        `--out and --coefficients-out both name ${out}. Give each its own file.`,
      );
    }
    const { checkTargets } = await import('../../../export/write');
    await checkTargets([coefficientsOut], { inputs, force });
  }
}

export async function writePathOutputs(
  runner: Runner,
  run: PathRun,
  flags: PathFlags,
  inputs: string[],
): Promise<Written> {
  const { out, plot, coefficientsOut, force } = flags;
  const { stored, variables, validation } = run;
  if (!stored) {
    return { files: [], notices: [] };
  }

  const chosen =
    run.fits.length > 0 ? run.fits : validation && [validation.fitMin, validation.fit1se];
  const content =
    coefficientsOut &&
    (await runner.run('path.coefficientsCsv', { variables, fits: chosen ?? stored }));
  const figures = out ? [await figureOf(runner, run, stored, plot)] : [];

  const written = await writeFigureOutput(figures, flags, inputs);
  const { writeFiles } = await import('../../../export/write');
  const saved =
    coefficientsOut && content
      ? await writeFiles([{ path: coefficientsOut, content }], { inputs, force })
      : [];
  return { ...written, files: [...written.files, ...saved] };
}

function figureOf(
  runner: Runner,
  { outline, validation }: PathRun,
  path: StoredPath,
  plot?: string,
): Promise<Figure> {
  const { discoveries } = outline;
  if (plot === 'tradeoff' && discoveries) {
    return runner.run('path.tradeoffPlot', { outline, discoveries });
  }
  if (plot === 'cv' && validation) {
    return runner.run('path.validationPlot', validation.cv);
  }
  return runner.run('path.coefficientPlot', {
    path,
    outline,
    standardized: plot === 'standardized',
  });
}
