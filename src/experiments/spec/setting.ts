/** An experiment file once checked: cases and sweeps spelled out, defaults filled in. */
import { type DataSource, FILE_KEYS } from '../../model/data/data-options';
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

export interface Signal {
  size: { k: number } | { epsilon: number };
  /** The weights sum to 1. */
  effects: Effect[];
  signs: 'fixed' | 'random';
  positions: 'random' | 'first' | string[];
}

/** One case at one combination of swept values. */
export interface Setting {
  case: string | null;
  swept: Record<string, number>;
  /** The swept keys for which its case keeps a value of its own. */
  kept?: string[];
  design: SimulatedDesign | FileDesign;
  signal: Signal;
  sigma: number;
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

export interface Experiment {
  title?: string;
  settings: Setting[];
  theory: TheoryCurve[];
  plots: Plot[];
  /** Whether the file chose them. Plots that it did not choose never cut a path short. */
  ownPlots: boolean;
}

export function mapFiles(source: DataSource, rename: (file: string) => string): DataSource {
  const renamed = FILE_KEYS.flatMap((key) => (source[key] ? [[key, rename(source[key])]] : []));
  return { ...source, ...Object.fromEntries(renamed) };
}

/** The keys and positions that a swept key, such as "signal.effects.0.value", is made of. */
export function pathOf(sweptKey: string): (string | number)[] {
  const parts = sweptKey.replace(/\[(\d+)\]/g, '.$1').split('.');
  return parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part));
}

export function usesGramSampler({ design }: Pick<Setting, 'design'>): boolean {
  return design.kind === 'gaussian' && design.sampling === 'gram';
}

export function hasIndependentColumns({ design }: Setting): boolean {
  return 'rho' in design ? design.rho === 0 : design.kind !== 'file';
}
