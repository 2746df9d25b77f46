/** An experiment's plots as figures. */
import { namesOf, type Finding } from '../../experiments/findings';
import { describeCases, plain } from '../../experiments/wording';
import type { PanelKeys, PlotKind, TheoryCurve } from '../../model/experiment-plots';
import { panelDraws, type Experiment, type Plot } from '../../model/experiment-setting';
import type { Figure, Label, Panel } from '../../model/figure';
import { applyLooks, applyPanelLooks } from '../../model/figure-looks';
import { parseLabel } from '../../model/label';
import type { Drawing } from './drawing';
import { firstFalsePanel, fullPowerPanel } from './histograms';
import { firstFalseRankPanel, phaseTransitionPanel } from './sweeps';
import { curvesPanel, describeCurves, predictionsPanel } from './theory';
import { crossValidationPanel, meanByLambdaPanel, meanFdpPanel, pathsPanel } from './tradeoff';

const KINDS: Record<PlotKind, { draw(drawing: Drawing): Panel; shows: string }> = {
  paths: { draw: pathsPanel, shows: 'FDP against TPP along single paths' },
  'mean-fdp': { draw: meanFdpPanel, shows: 'Mean FDP where each TPP is first reached' },
  'mean-by-lambda': {
    draw: meanByLambdaPanel,
    shows: 'Mean FDP against mean TPP at each $\\lambda$',
  },
  'first-false': { draw: firstFalsePanel, shows: 'TPP when the first false variable enters' },
  'full-power': { draw: fullPowerPanel, shows: 'FDP when every signal is first selected' },
  'first-false-rank': {
    draw: firstFalseRankPanel,
    shows: 'Rank of the first false discovery: its mean and range',
  },
  'cross-validation': {
    draw: crossValidationPanel,
    shows: 'TPP and FDP at the $\\lambda$ that cross-validation picks in each replicate',
  },
  theory: {
    draw: predictionsPanel,
    shows: 'The Lasso trade-off for large independent Gaussian designs',
  },
  'phase-transition': {
    draw: phaseTransitionPanel,
    shows: 'Share of replicates in which basis pursuit recovers the signal',
  },
};

const BANDS = {
  confidence: ', with a pointwise 95% confidence band',
  spread: ', with a band of one standard deviation',
  none: '',
};

/** The curves of a theory panel. Without any, it draws those of the settings. */
function curvesOf(keys: PanelKeys, { theory }: Experiment): TheoryCurve[] {
  if (keys.kind !== 'theory') {
    return [];
  }
  return Array.isArray(keys.theory) ? keys.theory : keys.cases ? [] : theory;
}

function describePanel(keys: PanelKeys, curves: TheoryCurve[]): string {
  const band = keys.kind === 'mean-fdp' ? BANDS[keys.band ?? 'confidence'] : '';
  return `${KINDS[keys.kind].shows}${band}${curves.length > 0 ? `, at ${describeCurves(curves)}` : ''}.`;
}

/** A panel that holds one of a figure's several cases is named after it. */
function caseTitle(own: Finding[], drawn: Finding[]): Label | undefined {
  const label = own[0]?.setting.case;
  const isAlone = (some: Finding[]): boolean => some.every(({ setting }) => setting.case === label);
  return label && isAlone(own) && !isAlone(drawn) ? parseLabel(label) : undefined;
}

function figureOf(plot: Plot, experiment: Experiment, all: Finding[]): Figure {
  const colours = new Map<string, number>();
  const colourOf = (name: string): number => {
    colours.set(name, colours.get(name) ?? colours.size);
    return colours.get(name) ?? 0;
  };
  const several = plot.panels.length > 1;
  const parts = plot.panels.map((keys) => {
    const curves = curvesOf(keys, experiment);
    const draws = ({ setting, method }: Finding): boolean => panelDraws(keys, setting.case, method);
    return { keys, curves, findings: curves.length > 0 ? [] : all.filter(draws) };
  });
  const drawn = [...new Set(parts.flatMap(({ findings }) => findings))];

  const panels = parts.map(({ keys, curves, findings }) => {
    const panel =
      curves.length > 0
        ? curvesPanel(curves, several)
        : KINDS[keys.kind].draw({ keys, findings, names: namesOf(findings), colourOf });
    panel.title ??= caseTitle(findings, drawn);
    return applyPanelLooks(panel, keys);
  });
  const sentences = parts.map(({ keys, curves }, at) => {
    const which = several ? `Panel ${at + 1}: ` : '';
    return which + describePanel(keys, curves);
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

export function experimentFigures(experiment: Experiment, findings: Finding[]): Figure[] {
  return experiment.plots.map((plot) => figureOf(plot, experiment, findings));
}
