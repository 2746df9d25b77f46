/** Checks a file's plots against its settings, and supplies the standard ones. */
import { panelKeysSchema, type PanelKeys } from './panel-keys';
import type { Plot, Setting } from './setting';
import { FILE_FORMATS } from '../../model/figure/export';
import { panelDraws, panelPicks, PLOT_KINDS } from '../plots';
import { MOST_CURVES } from '../plots/facets';
import { subjectsOf } from '../results/dimensions';
import { quotedList } from '../../model/core/requirement';
import { KeyError, type KeyPath } from './issue';
import { checkPicks, type OutputPaths } from './listed';
import { checkFacet, standardFacet } from './resolve-facets';
import type { ParsedFile, PlotKeys } from './schema';

/** How many runs a standard histogram can hold and stay legible. */
const MOST_HISTOGRAMS = 4;

interface Context {
  file: ParsedFile;
  settings: Setting[];
}

function standardPlots({ file, settings }: Context): PlotKeys[] {
  const runs = settings.flatMap((setting) => setting.methods).length;
  const sweeps = Object.keys(file.sweep ?? {}).length > 0;
  const outline = {
    repeats: settings.some((setting) => setting.replicates > 1),
    sweeps,
    hasCurves: file.theory !== undefined,
    detailsFit: runs <= MOST_HISTOGRAMS,
  };
  return Object.entries(PLOT_KINDS).flatMap(([kind, { isStandard, readsTo }]) => {
    const { facet, curves } = standardFacet({ kind }, settings);
    const curvesFit = runs > 0 && (Math.min(runs, curves) <= MOST_CURVES || !sweeps);
    const splits = readsTo !== null && facet.length > 0 && !outline.detailsFit;
    return isStandard?.({ ...outline, curvesFit }) ? [{ kind, ...(splits && { facet }) }] : [];
  });
}

/** The kinds that have this key as their own. */
function ownersOf(key: string): string[] {
  return Object.keys(PLOT_KINDS).filter((kind) => PLOT_KINDS[kind].keys?.shape[key]);
}

/** Why the panel cannot be drawn, if it cannot. */
function obstacle(panel: PanelKeys, { file, settings }: Context): string | undefined {
  const kind = PLOT_KINDS[panel.kind];
  const drawn = settings.filter((setting) =>
    setting.methods.some((method) => panelDraws(panel, { setting, method })),
  );
  if (drawn.length > 0) {
    return drawn.map((setting) => kind.obstacle?.(setting)).find(Boolean);
  }
  if (!kind.curves) {
    return 'has nothing to draw. It needs a "design", a "signal" and a method such as "lasso"';
  }
  return file.theory || Array.isArray(panel.theory)
    ? undefined
    : 'needs curves, such as "theory": [{ "delta": 0.5, "epsilon": 0.15 }]';
}

function checkPanel(panel: PanelKeys, at: KeyPath, { file, settings }: Context): void {
  checkPicks(panel, at, settings);
  for (const key of Object.keys(panel)) {
    const owners = ownersOf(key);
    if (owners.length > 0 && !owners.includes(panel.kind)) {
      const message = `"${key}" applies only to ${quotedList(owners)} plots. Remove it.`;
      throw new KeyError([...at, key], message);
    }
  }
  const picked = subjectsOf(settings).filter((subject) => panelPicks(panel, subject));
  PLOT_KINDS[panel.kind].check?.(panel, picked, at);
  const reason = obstacle(panel, { file, settings });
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
  const panels = own.map((keys, index) => {
    if (keys.facet) {
      const message = 'Panels share one "facet". Move it up, beside "panels".';
      throw new KeyError([...at, 'panels', index, 'facet'], message);
    }
    const kind = keys.kind ?? plot.kind;
    if (!kind) {
      throw new KeyError(at, 'A plot needs a "kind", such as "paths", or "panels".');
    }
    const passedOn = Object.entries(plot).filter(([key]) => inherits(kind, key, !!plot.panels));
    const panel = { ...Object.fromEntries(passedOn), ...keys, kind };
    checkPanel(panel, plot.panels ? [...at, 'panels', index] : at, context);
    return panel;
  });
  if (plot.facet) {
    checkFacet(panels, at, context.settings);
  }
  return panels;
}

function inherits(kind: string, key: string, amongPanels: boolean): boolean {
  const owners = ownersOf(key);
  return owners.length > 0
    ? owners.includes(kind) || !amongPanels
    : key in panelKeysSchema.shape && key !== 'title';
}

export function resolvePlots(file: ParsedFile, settings: Setting[], paths: OutputPaths): Plot[] {
  const context = { file, settings };
  const plots: PlotKeys[] = file.plots ?? standardPlots(context);
  if (plots.length === 0 && settings.length === 0) {
    throw new KeyError([], 'An experiment needs a "design" and a "signal", or "theory" curves.');
  }
  const ids = new Set<string>();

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
    return { id, panels, looks, outputs: paths.resolve(plot.outputs, at, FILE_FORMATS) };
  });
}
