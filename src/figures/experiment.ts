/** An experiment's plots as figures. */
import { panelDraws, PLOT_KINDS } from '../experiments/plots';
import type { Drawing } from '../experiments/plots/plot-kind';
import { namesOf, type Finding } from '../experiments/results/findings';
import type { Experiment, Plot } from '../experiments/spec/setting';
import type { Figure, Label } from '../model/figure/figure';
import { parseLabel, plain } from '../model/figure/label';
import { applyLooks, applyPanelLooks } from '../model/figure/looks';
import { describeCases } from '../reports/experiment/wording';

/** A panel that holds one of a figure's several cases is named after it. */
function caseTitle(own: Finding[], drawn: Finding[]): Label | undefined {
  const label = own[0]?.setting.case;
  const isAlone = (some: Finding[]): boolean => some.every(({ setting }) => setting.case === label);
  return label && isAlone(own) && !isAlone(drawn) ? parseLabel(label) : undefined;
}

export function plotFigure(plot: Plot, experiment: Experiment, all: Finding[]): Figure {
  const colours = new Map<string, number>();
  const colourOf = (name: string): number => {
    colours.set(name, colours.get(name) ?? colours.size);
    return colours.get(name) ?? 0;
  };
  const amongPanels = plot.panels.length > 1;
  const drawings = plot.panels.map((keys): Drawing => {
    const curves = PLOT_KINDS[keys.kind].curves?.(keys, experiment.theory) ?? [];
    const findings = curves.length > 0 ? [] : all.filter((finding) => panelDraws(keys, finding));
    return { keys, curves, findings, names: namesOf(findings), amongPanels, colourOf };
  });
  const drawn = [...new Set(drawings.flatMap(({ findings }) => findings))];

  const panels = drawings.map((drawing) => {
    const panel = PLOT_KINDS[drawing.keys.kind].draw(drawing);
    panel.title ??= caseTitle(drawing.findings, drawn);
    return applyPanelLooks(panel, drawing.keys);
  });
  const sentences = drawings.map((drawing, at) => {
    const kind = PLOT_KINDS[drawing.keys.kind];
    const which = amongPanels ? `Panel ${at + 1}: ` : '';
    return `${which}${kind.shows}${kind.detail?.(drawing) ?? ''}.`;
  });
  const figure: Figure = {
    id: plot.id,
    description: plain(sentences.join(' ')),
    caption: parseLabel([...sentences, ...describeCases(drawn)].join(' ')),
    panels,
    columns: panels.length === 4 ? 2 : Math.min(panels.length, 3),
  };
  return applyLooks(figure, plot.looks);
}
