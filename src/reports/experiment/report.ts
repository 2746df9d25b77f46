import { PLOT_KINDS } from '../../experiments/plots';
import { findingsOf, type Results } from '../../experiments/results/findings';
import type { Plot } from '../../experiments/spec/setting';
import { plotFigure } from '../../figures/experiment';
import { type ExperimentReport, partialSentence } from '../../model/experiment/result';
import type { Figure } from '../../model/figure/figure';
import { plain } from '../../model/figure/label';
import { mainHeadline } from './leads';
import { findingNotices } from './notices';
import { summaryTable } from './summaries';
import { measureTable } from './tables';
import { targetHeadline } from './target';
import { describeCases } from './wording';

export function experimentReport({ experiment, result }: Results, draws = true): ExperimentReport {
  const findings = findingsOf(experiment, result);
  const plotted = experiment.plots
    .flatMap(({ panels }) => panels)
    .flatMap((panel) => PLOT_KINDS[panel.kind].measures?.(panel) ?? []);
  const partial = result.done < result.total ? partialSentence(result) : undefined;
  const figureOf = (plot: Plot): Figure => {
    if (!partial) {
      return plotFigure(plot, experiment, findings);
    }
    // Our own caption counts the replicates. The user's cannot.
    const caption = plot.looks.caption && `${plot.looks.caption} ${partial}`;
    const looks = { ...plot.looks, caption };
    return { ...plotFigure({ ...plot, looks }, experiment, findings), partial };
  };
  return {
    partial,
    headline: targetHeadline(experiment, findings) ?? mainHeadline(experiment, findings),
    settings: describeCases(findings).map(plain),
    table: summaryTable(findings, plotted),
    tables: experiment.tables.map((table) => measureTable(table, findings, result)),
    notices: [...result.notices, ...findingNotices(experiment, findings)],
    figures: draws ? experiment.plots.map(figureOf) : [],
  };
}
