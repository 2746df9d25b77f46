/** What `--out` writes for a command that has a report, a table and several plots. */
import type { Output } from '../export/outputs';
import { isReportFile, reportOutputs } from '../export/report-files';
import { InputError } from '../model/core/errors';
import type { Report } from '../model/core/report';
import { formatOf } from '../model/figure/export';
import { chooseFigure, figureOutput } from './figure-output';
import { withFlags } from './terms';

/** The name's ending decides, unless `--plot` asks for one of `plots`. The first is the default. */
export function reportOrPlotOutputs<Findings extends Report>(
  { out, plot }: { out?: string; plot?: string },
  plots: string[],
  csv: (findings: Findings) => Promise<string>,
): Output<Findings>[] {
  const { id } = chooseFigure(
    plots.map((each) => ({ id: each })),
    plot ?? plots[0],
  );
  if (out !== undefined && plot === undefined) {
    if (isReportFile(out)) {
      return reportOutputs(out, withFlags);
    }
    if (formatOf(out) === 'csv') {
      return [{ path: out, text: csv }];
    }
    if (!formatOf(out)) {
      throw new InputError(`The name ${out} must end in .md, .tex, .pdf, .svg or .csv.`);
    }
  }
  return figureOutput({ out, plot }, ({ figures }: Findings) => chooseFigure(figures, id));
}
