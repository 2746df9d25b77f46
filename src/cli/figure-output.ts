/** The flags with which a command writes one of its figures. */
import * as z from 'zod';
import type { Written } from '../export/figure-files';
import { requireFormat } from '../export/outputs';
import { InputError } from '../model/errors';
import type { Figure } from '../model/figure';
import { listOf } from '../model/format';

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

type FigureOutputOptions = Partial<z.output<z.ZodObject<typeof figureOutputShape>>>;

/** Refuses a bad `--out` before the computation rather than after it. */
export async function checkFigureOutput(
  { out, plot, force }: FigureOutputOptions,
  inputs: readonly string[],
): Promise<void> {
  if (out !== undefined) {
    requireFormat(out);
    const { checkTargets } = await import('../export/write');
    await checkTargets([out], { inputs, force });
  } else if (plot !== undefined) {
    throw new InputError('--plot picks the plot that --out writes. Add --out FILE.');
  }
}

export async function writeFigureOutput(
  figures: readonly Figure[],
  { out, plot, force }: FigureOutputOptions,
  inputs: readonly string[],
): Promise<Written> {
  if (out === undefined) {
    return { files: [], notices: [] };
  }
  const figure = chooseFigure(figures, plot);
  const { writeFigures } = await import('../export/figure-files');
  return writeFigures([{ figure, path: out }], { inputs, force });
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
