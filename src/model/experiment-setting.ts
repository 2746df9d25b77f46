/** An experiment file once checked: cases and sweeps spelled out, defaults filled in. */
import type { DataSource } from './data-options';
import type { PanelKeys, TheoryCurve } from './experiment-plots';
import type { Looks } from './figure-looks';
import { METHODS, type MethodSpec } from './methods';
import type { Effect } from './prior';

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

export function usesGramSampler({ design }: Pick<Setting, 'design'>): boolean {
  return design.kind === 'gaussian' && design.sampling === 'gram';
}

export function hasIndependentColumns({ design }: Setting): boolean {
  return 'rho' in design ? design.rho === 0 : design.kind !== 'file';
}

/** Whether a panel draws this method in this case. */
export function panelDraws(
  panel: PanelKeys,
  caseLabel: string | null,
  method: MethodSpec,
): boolean {
  const lassoOnly = panel.kind === 'cross-validation' || panel.kind === 'phase-transition';
  return (
    (panel.cases?.includes(caseLabel ?? '') ?? true) &&
    (panel.methods?.includes(method.name) ?? true) &&
    (panel.kind !== 'mean-by-lambda' || METHODS[method.name].shape !== 'sizes') &&
    (!lassoOnly || method.name === 'lasso')
  );
}
