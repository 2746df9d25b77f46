/** An experiment file once checked: cases and sweeps spelled out, defaults filled in. */
import { type DataSource, FILE_KEYS, filesOfSource } from '../../model/data/data-options';
import type { PanelKeys, TheoryCurve } from './panel-keys';
import type { Looks } from '../../model/figure/looks';
import type { MethodSpec } from '../methods';
import type { Effect } from '../../model/theory/prior';

export type SimulatedDesign = { n: number; p: number; variance: number } & (
  | { kind: 'gaussian'; sampling: 'matrix' | 'gram' }
  | { kind: 'rademacher' }
  | { kind: 'genotype'; maf: number }
  | { kind: 'ar1' | 'equicorrelated'; rho: number }
  | { kind: 'block'; rho: number; blockSize: number }
);

interface FileDesign {
  kind: 'file';
  source: DataSource;
}

export interface CoefficientFile {
  path: string;
  /** Among several fits: a position from 1, or a heading. */
  column?: number | string;
}

export interface OwnFit {
  fit: 'cv1se' | 'cvMin';
}

export type CoefficientSource = CoefficientFile | OwnFit;

/** Heavy-tailed noise, scaled to variance 1. */
export type Noise = { kind: 't'; df: number } | { kind: 'laplace' };

export interface Signal {
  size: { k: number } | { epsilon: number };
  /** The weights sum to 1. */
  effects: Effect[];
  signs: 'fixed' | 'random';
  positions: 'random' | 'first' | string[];
  /** Where given coefficients come from. The signal is empty until a plan replaces this by them. */
  source?: CoefficientSource;
  /** Given coefficients, by rising column. `effects` is then their distribution. */
  values?: number[];
  /** Signals come in groups of this many columns, which `size` then counts, as discoveries do. */
  groupSize?: number;
  /** The groups are those of the user's table. A plan then makes `groupSize` their mean size. */
  ownGroups?: true;
}

/** One case at one combination of swept values. */
export interface Setting {
  case: string | null;
  swept: Record<string, number>;
  /** The swept keys for which its case keeps a value of its own. */
  kept?: string[];
  design: SimulatedDesign | FileDesign;
  signal: Signal;
  /** Where it follows from `snr` or from a fit, it is NaN until a plan has worked it out. */
  sigma: number;
  snr?: number;
  /** Absent if it is Gaussian. */
  noise?: Noise;
  response: 'linear' | 'binary';
  methods: MethodSpec[];
  replicates: number;
  seed: number;
  folds: number;
}

export interface Plot {
  id: string;
  panels: PanelKeys[];
  looks: Looks;
  /** Absolute, when the experiment came from a file. */
  outputs: string[];
}

/** The cases and methods that a plot or a table is of. Left out, it is of all. */
export type Picks = Pick<PanelKeys, 'cases' | 'methods'>;

export interface Table extends Picks {
  id: string;
  measures: string[];
  /** The name or label of the method that paired differences are taken from. */
  reference?: string;
  digits?: number;
  /** Absolute, when the experiment came from a file. */
  outputs: string[];
}

export interface Experiment {
  title?: string;
  /** The folder that keeps its finished replicates. Absolute. */
  store?: string;
  settings: Setting[];
  theory: TheoryCurve[];
  plots: Plot[];
  tables: Table[];
  /** Whether the file chose its plots. Plots that it did not choose never cut a path short. */
  ownPlots: boolean;
}

export function mapFiles(source: DataSource, rename: (file: string) => string): DataSource {
  const renamed = FILE_KEYS.flatMap((key) => (source[key] ? [[key, rename(source[key])]] : []));
  return { ...source, ...Object.fromEntries(renamed) };
}

/** The files that a setting's data are made from, before a plan has read them. */
export function filesOfSetting({ design, signal: { source } }: Setting): string[] {
  return [
    ...(design.kind === 'file' ? filesOfSource(design.source) : []),
    ...(source && 'path' in source ? [source.path] : []),
  ];
}

/** Its case and swept values, as in "weak, signal.k = 5". Empty for a file's only setting. */
export function settingName(setting: Setting): string {
  const swept = Object.entries(setting.swept).map(([key, value]) => `${key} = ${value}`);
  return [setting.case ?? [], swept].flat().join(', ');
}

/** The files that hold the results of its external methods. */
export function resultFiles({ methods }: Setting): string[] {
  return methods.flatMap((method) => (method.name === 'external' ? [method.path] : []));
}

/** The keys and positions that a swept key, such as "signal.effects.0.value", is made of. */
export function pathOf(sweptKey: string): (string | number)[] {
  const parts = sweptKey.replace(/\[(\d+)\]/g, '.$1').split('.');
  return parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part));
}

export function usesGramSampler({ design }: Pick<Setting, 'design'>): boolean {
  return design.kind === 'gaussian' && design.sampling === 'gram';
}

/** Groups of one column are counted as columns are. */
export function countsGroups({ groupSize = 1 }: Signal): boolean {
  return groupSize > 1;
}

/** Why what counts single columns cannot be had, in words that follow its name. */
export function columnsObstacle({ signal }: Setting): string | undefined {
  return signal.ownGroups || countsGroups(signal)
    ? 'is about single columns. Leave out the groups'
    : undefined;
}

export function hasIndependentColumns({ design }: Setting): boolean {
  return 'rho' in design ? design.rho === 0 : design.kind !== 'file';
}
