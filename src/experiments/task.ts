/** A setting made ready to simulate: its sizes, its table, and how far each path must run. */
import type { PanelKeys, PlotKind } from '../model/experiment-plots';
import type { DesignSize } from '../model/experiment-result';
import {
  panelDraws,
  type Experiment,
  type Setting,
  type Signal,
} from '../model/experiment-setting';
import type { MethodSpec } from '../model/methods';

export const DEFAULT_PATH_COUNT = 10;
const TPP_POINTS = 100;
const LAMBDAS_TO_A_DECADE = 40;

/** What the plots ask of one method's paths. */
export interface Needs {
  /** False when they ask only about the first false discovery. */
  fullPower: boolean;
  /** How many of the first paths to keep, and how many of those to follow to their end. */
  paths: number;
  wholePaths: number;
  byLambda: boolean;
  crossValidation: boolean;
  basisPursuit: boolean;
}

/** A user's design, centred and scaled to unit norm. */
export interface PlantedTable {
  /** By columns, in shared memory, so that workers need no copy and the file is read once. */
  x: Float64Array;
  names: string[];
  digest: string;
}

export interface Task extends DesignSize {
  setting: Setting;
  /** Beside `setting.methods`. */
  needs: Needs[];
  /** The signals' columns, when the file names them. */
  columns?: number[];
  table?: PlantedTable;
}

export function needsOf(setting: Setting, method: MethodSpec, experiment: Experiment): Needs {
  const panels = experiment.plots
    .flatMap((plot) => plot.panels)
    .filter((panel) => panel.kind !== 'theory' && panelDraws(panel, setting.case, method));
  const has = (kind: PlotKind): boolean => panels.some((panel) => panel.kind === kind);
  const mostPaths = (some: PanelKeys[]): number =>
    Math.max(0, ...some.map(({ count }) => count ?? DEFAULT_PATH_COUNT));
  const pathPanels = panels.filter(({ kind }) => kind === 'paths');
  const stopsEarly =
    panels.length > 0 && panels.every(({ kind }) => kind.startsWith('first-false'));
  return {
    fullPower: !(stopsEarly && experiment.ownPlots),
    paths: mostPaths(pathPanels),
    wholePaths: mostPaths(pathPanels.filter(({ until }) => until === 'end')),
    byLambda: has('mean-by-lambda'),
    crossValidation: has('cross-validation'),
    basisPursuit: has('phase-transition'),
  };
}

/** k, or its mean. */
export function expectedSignals({ size }: Signal, p: number): number {
  return 'k' in size ? size.k : size.epsilon * p;
}

/** √(nv): the typical ‖x_j‖. */
export function columnNorm({ n, variance }: DesignSize): number {
  return Math.sqrt(n * variance);
}

/** The mean FDP is taken at every possible TPP if they are few, and else at each per cent. */
export function tppPoints({ size }: Signal): number {
  return 'k' in size ? Math.min(size.k, TPP_POINTS) : TPP_POINTS;
}

/**
 * The λ (sum scale) at which replicates are averaged: from above any path's start, down to a tenth
 * of the noise or, without noise, a thousandth of the weakest effect. It depends on no draw.
 */
export function averagingLambdas(task: Task): number[] {
  const { signal, sigma, response } = task.setting;
  const norm = columnNorm(task);
  const sizes = signal.effects.map(({ value }) => Math.abs(value) * norm);
  const noise = response === 'binary' ? 0.5 : sigma;
  const signalBound = (1 + expectedSignals(signal, task.p)) * Math.max(...sizes);
  const top = 2 * norm * (signalBound + noise * Math.sqrt(task.n));
  const bottom = norm * (noise > 0 ? noise / 10 : Math.min(...sizes) / 1000);

  const first = Math.ceil(LAMBDAS_TO_A_DECADE * Math.log10(top));
  const last = Math.floor(LAMBDAS_TO_A_DECADE * Math.log10(bottom));
  return Array.from(
    { length: first - last + 1 },
    (_, index) => 10 ** ((first - index) / LAMBDAS_TO_A_DECADE),
  );
}
