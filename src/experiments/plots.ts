/** Checks a file's plots against its settings, and supplies the standard ones. */
import path from 'node:path';
import type { ParsedFile } from '../model/experiment';
import type { PanelKeys, PlotKeys, PlotKind } from '../model/experiment-plots';
import { panelDraws, usesGramSampler, type Plot, type Setting } from '../model/experiment-setting';
import { formatOf } from '../model/export';
import { KeyError, suggestion, type KeyPath } from './issue';

const KIND_OF_OPTION = { count: 'paths', until: 'paths', band: 'mean-fdp' } as const;

/** How many runs a standard plot can hold and stay legible. */
const MOST_CURVES = 10;
const MOST_HISTOGRAMS = 4;

interface Context {
  file: ParsedFile;
  settings: Setting[];
}

function standardKinds({ file, settings }: Context): PlotKind[] {
  const runs = settings.flatMap((setting) => setting.methods).length;
  const repeats = settings.some((setting) => setting.replicates > 1);
  const sweeps = Object.keys(file.sweep ?? {}).length > 0;
  const curvesFit = runs > 0 && (runs <= MOST_CURVES || !sweeps);
  const detailsFit = runs <= MOST_HISTOGRAMS;
  const shown: [PlotKind, boolean][] = [
    ['mean-fdp', repeats && curvesFit],
    ['paths', repeats ? detailsFit : curvesFit],
    ['first-false', repeats && detailsFit],
    ['full-power', repeats && detailsFit],
    ['first-false-rank', sweeps],
    ['theory', file.theory !== undefined],
  ];
  return shown.filter(([, shows]) => shows).map(([kind]) => kind);
}

/** Why this kind of panel cannot draw these settings, if it cannot. */
function obstacle(panel: PanelKeys, drawn: Setting[], file: ParsedFile): string | undefined {
  if (panel.kind === 'theory' && (file.theory || Array.isArray(panel.theory))) {
    return undefined;
  }
  if (drawn.length === 0) {
    return panel.kind === 'theory'
      ? 'needs curves, such as "theory": [{ "delta": 0.5, "epsilon": 0.15 }]'
      : 'has nothing to draw. It needs a "design", a "signal" and a method such as "lasso"';
  }
  const tooFewRows = ({ design, folds }: Setting): boolean =>
    design.kind !== 'file' && design.n < folds;

  switch (panel.kind) {
    case 'cross-validation':
      if (drawn.some(usesGramSampler)) {
        return 'needs rows to hold out. Use "sampling": "matrix"';
      }
      return drawn.some(tooFewRows) ? 'needs "folds" to be at most n' : undefined;
    case 'phase-transition':
      return drawn.every(({ sigma, response }) => sigma === 0 && response === 'linear')
        ? undefined
        : 'is about recovery without noise. Set "sigma": 0';
    default:
      return undefined;
  }
}

function checkPanel(panel: PanelKeys, at: KeyPath, { file, settings }: Context): void {
  const labels = (file.cases ?? []).map(({ label }) => label);
  const methods = [...new Set(settings.flatMap((s) => s.methods.map(({ name }) => name)))];
  for (const [key, known] of [
    ['cases', labels],
    ['methods', methods],
  ] as const) {
    panel[key]?.forEach((name, index) => {
      if (!known.some((other) => other === name)) {
        const message = `"${name}" is not among the experiment's ${key}.${suggestion(name, known)}`;
        throw new KeyError([...at, key, index], message);
      }
    });
  }
  for (const [key, kind] of Object.entries(KIND_OF_OPTION)) {
    if (key in panel && panel.kind !== kind) {
      throw new KeyError([...at, key], `"${key}" applies only to "${kind}" plots. Remove it.`);
    }
  }
  const drawn = settings.filter((setting) =>
    setting.methods.some((method) => panelDraws(panel, setting.case, method)),
  );
  const reason = obstacle(panel, drawn, file);
  if (reason !== undefined) {
    throw new KeyError([...at, 'kind'], `A "${panel.kind}" plot ${reason}.`);
  }
}

/** Panels inherit the plot's choices and axes, but not its title. */
function panelsOf(plot: PlotKeys, at: KeyPath, context: Context): PanelKeys[] {
  const own: Partial<PanelKeys>[] = plot.panels ?? [{}];
  if (plot.kind && plot.panels) {
    throw new KeyError([...at, 'kind'], 'A plot has either a "kind" or "panels", not both.');
  }
  return own.map((keys, index) => {
    const kind = keys.kind ?? plot.kind;
    if (!kind) {
      throw new KeyError(at, 'A plot needs a "kind", such as "paths", or "panels".');
    }
    const passedOn = Object.entries(plot).filter(([key]) => inherits(kind, key, !!plot.panels));
    const panel = { ...Object.fromEntries(passedOn), ...keys, kind };
    checkPanel(panel, plot.panels ? [...at, 'panels', index] : at, context);
    return panel;
  });
}

function inherits(kind: PlotKind, key: string, amongPanels: boolean): boolean {
  const owner = Object.entries(KIND_OF_OPTION).find(([option]) => option === key)?.[1];
  return owner
    ? owner === kind || !amongPanels
    : ['cases', 'methods', 'theory', 'xLabel', 'yLabel', 'xRange', 'yRange'].includes(key);
}

function outputsOf(plot: PlotKeys, at: KeyPath, folder: string, taken: Set<string>): string[] {
  return (plot.outputs ?? []).map((output, index) => {
    const absolute = path.resolve(folder, output);
    const place = [...at, 'outputs', index];
    if (!formatOf(output)) {
      throw new KeyError(place, `"${output}" must end in .pdf, .svg, .tex or .csv.`);
    }
    // Names that differ only in letter case are one file on Windows and macOS.
    if (taken.has(absolute.toLowerCase())) {
      throw new KeyError(place, `"${output}" would be written twice. Rename one.`);
    }
    taken.add(absolute.toLowerCase());
    return absolute;
  });
}

export function resolvePlots(file: ParsedFile, settings: Setting[], folder: string): Plot[] {
  const context = { file, settings };
  const plots: PlotKeys[] = file.plots ?? standardKinds(context).map((kind) => ({ kind }));
  if (plots.length === 0 && settings.length === 0) {
    throw new KeyError([], 'An experiment needs a "design" and a "signal", or "theory" curves.');
  }
  const ids = new Set<string>();
  const outputs = new Set<string>();

  return plots.map((plot, index) => {
    const at = ['plots', index];
    const panels = panelsOf(plot, at, context);
    const id = plot.id ?? plot.kind ?? 'panels';
    if (ids.has(id)) {
      throw new KeyError([...at, 'id'], `Two plots are called "${id}". Give each its own "id".`);
    }
    ids.add(id);
    const { title, caption, width, height, columns } = plot;
    const looks = { title, caption, width, height, columns };
    return { id, panels, looks, outputs: outputsOf(plot, at, folder, outputs) };
  });
}
