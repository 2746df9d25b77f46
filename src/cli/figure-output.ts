/** The flags with which a command writes one of its figures. */
import * as z from 'zod';
import type { Output } from '../export/outputs';
import { InputError } from '../model/core/errors';
import type { Figure } from '../model/figure/figure';
import { listOf } from '../model/core/format';

export const figureOutputShape = {
  out: z
    .string()
    .optional()
    .describe('write the plot to a .pdf, .svg, .tex (PGFPlots) or .csv file')
    .meta({ valueName: 'FILE' }),
  plot: z
    .string()
    .optional()
    .describe('which plot --out writes, when there are several')
    .meta({ valueName: 'ID' }),
  force: z
    .boolean()
    .default(false)
    .describe('replace files that Lasso Lens did not write, or that have been changed'),
};

/** The file that `--out` names, if any. */
export function figureOutput<Result>(
  { out, plot }: { out?: string; plot?: string },
  figure: (result: Result) => Figure | Promise<Figure>,
): Output<Result>[] {
  if (out === undefined && plot !== undefined) {
    throw new InputError('--plot picks the plot that --out writes. Add --out FILE.');
  }
  return out === undefined ? [] : [{ path: out, figure }];
}

/** The plot that `--plot` names, or the only one. */
export function chooseFigure<Plot extends { id: string }>(
  figures: readonly Plot[],
  plot: string | undefined,
): Plot {
  if (figures.length === 0) {
    throw new InputError('There is no plot for --out to write.');
  }
  const matching = figures.filter(({ id }) => plot === undefined || id === plot);
  if (matching.length === 1) {
    return matching[0];
  }
  const ids = listOf(
    figures.map(({ id }) => id),
    Infinity,
  );
  const fault = plot === undefined ? 'There are several plots' : `There is no plot "${plot}"`;
  throw new InputError(`${fault}. Give --plot one of: ${ids}.`);
}
