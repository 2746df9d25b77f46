/** An experiment's plots as figures. */
import { panelDraws, PLOT_KINDS } from '../experiments/plots';
import { withGroupAxes } from '../experiments/plots/by-group';
import { cellsOf, columnsFor } from '../experiments/plots/facets';
import type { Drawing } from '../experiments/plots/plot-kind';
import { withKeysInInk } from '../experiments/plots/keys-in-ink';
import { stylesOf } from '../experiments/plots/styles';
import { methodName, sweptName } from '../experiments/results/dimensions';
import { namesOf, type Finding } from '../experiments/results/findings';
import { METHOD, type PanelKeys } from '../experiments/spec/panel-keys';
import type { Experiment, Plot } from '../experiments/spec/setting';
import { listOf } from '../model/core/format';
import { headingOf } from '../model/figure/facets';
import type { Facet, Figure, Label, Panel } from '../model/figure/figure';
import { parseLabel, plain } from '../model/figure/label';
import { applyLooks, applyPanelLooks } from '../model/figure/looks';
import { describeCases } from '../reports/experiment/wording';
import { withSharedAxes } from './shared-axes';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** A panel that holds one of a figure's several cases is named after it. */
function caseTitle(own: Finding[], drawn: Finding[]): Label | undefined {
  const label = own[0]?.setting.case;
  const isAlone = (some: Finding[]): boolean => some.every(({ setting }) => setting.case === label);
  return label && isAlone(own) && !isAlone(drawn) ? parseLabel(label) : undefined;
}

function sweptKeysOf([first]: Finding[]): string[] {
  return Object.keys(first?.setting.swept ?? {});
}

/** All that one of a plot's `panels` draws, before any facets split it. */
function drawingOf(keys: PanelKeys, plot: Plot, { theory }: Experiment, all: Finding[]): Drawing {
  const kind = PLOT_KINDS[keys.kind];
  const curves = kind.curves?.(keys, theory) ?? [];
  const findings = curves.length > 0 ? [] : all.filter((finding) => panelDraws(keys, finding));
  const apart = [keys.facet ?? [], kind.axisKey?.(keys, sweptKeysOf(all)) ?? []].flat();
  const names = namesOf(findings, apart);
  const styles = stylesOf(findings, { all, apart, settingsBy: kind.settingsBy });
  const positions = new Map(findings.map((finding, at) => [finding, at]));
  return {
    keys,
    curves,
    findings,
    names,
    whole: { findings, names },
    amongPanels: plot.panels.length > 1,
    styleOf: (finding) => styles[positions.get(finding) ?? 0],
  };
}

function draw(drawing: Drawing): Panel {
  return applyPanelLooks(
    withGroupAxes(PLOT_KINDS[drawing.keys.kind].draw(drawing), drawing.whole.findings),
    drawing.keys,
  );
}

type Layout = Pick<Figure, 'panels' | 'columns'>;

function sideBySide(drawings: Drawing[], drawn: Finding[]): Layout {
  const panels = drawings.map((drawing) => {
    const panel = draw(drawing);
    const isUntitled = (drawing.keys.title ?? panel.title) === undefined;
    return isUntitled ? { ...panel, title: caseTitle(drawing.findings, drawn) } : panel;
  });
  return { panels, columns: panels.length === 4 ? 2 : Math.min(panels.length, 3) };
}

/** Each of a plot's `panels` makes rows of its own, which its title heads. */
function inFacets(drawings: Drawing[], dimensions: string[]): Layout {
  const panels = drawings.flatMap((whole) => {
    const { title } = whole.keys;
    const own: Facet[] = title
      ? [{ name: 'title', value: plain(title), label: parseLabel(title) }]
      : [];
    const named = whole.findings.map((finding, at) => ({ ...finding, at }));
    return cellsOf(named, dimensions).map(({ facets, members }) => {
      const findings = members.map(({ at }) => whole.findings[at]);
      const names = members.map(({ at }) => whole.names[at]);
      return { ...draw({ ...whole, findings, names }), facets: [...own, ...facets] };
    });
  });
  const keyed = dimensions.includes(METHOD) ? withKeysInInk(panels) : panels;
  const headed = keyed.map((panel, at) => {
    return { ...panel, title: headingOf(panel.facets), letter: LETTERS[at] };
  });
  return {
    panels: withSharedAxes(headed),
    columns: columnsFor(panels.map(({ facets }) => facets)),
  };
}

/** Names the one method that a panel picks from several, which its legend may leave unsaid. */
function loneMethod({ findings }: Drawing): string {
  const [method, ...others] = new Set(findings.map(methodName));
  const hasRivals = findings.some(({ setting }) => setting.methods.length > 1);
  return hasRivals && others.length === 0 ? ` The method is ${method}.` : '';
}

function sentencesOf(drawings: Drawing[], facet: string[] | undefined): string[] {
  let lettered = 0;
  const which = ({ findings }: Drawing, at: number): string => {
    if (!facet) {
      return `Panel ${at + 1}: `;
    }
    const first = LETTERS[lettered];
    lettered += cellsOf(findings, facet).length;
    return `(${first})–(${LETTERS[lettered - 1]}): `;
  };
  const sentences = drawings.map((drawing, at) => {
    const kind = PLOT_KINDS[drawing.keys.kind];
    const words = kind.caption?.(drawing) ?? `${kind.shows}${kind.detail?.(drawing) ?? ''}`;
    return `${drawing.amongPanels ? which(drawing, at) : ''}${words}.${loneMethod(drawing)}`;
  });
  const names = facet?.map((key) => sweptName(key, sweptKeysOf(drawings[0].findings)));
  return names ? [...sentences, `There is a panel for each ${listOf(names)}.`] : sentences;
}

export function plotFigure(plot: Plot, experiment: Experiment, all: Finding[]): Figure {
  const [{ facet }] = plot.panels;
  const drawings = plot.panels.map((keys) => drawingOf(keys, plot, experiment, all));
  const drawn = [...new Set(drawings.flatMap(({ findings }) => findings))];
  const sentences = sentencesOf(drawings, facet);
  const figure: Figure = {
    id: plot.id,
    description: plain(sentences.join(' ')),
    caption: parseLabel([...sentences, ...describeCases(drawn)].join(' ')),
    ...(facet ? inFacets(drawings, facet) : sideBySide(drawings, drawn)),
  };
  return applyLooks(figure, plot.looks);
}
