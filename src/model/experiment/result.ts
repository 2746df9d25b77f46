/** What an experiment found, as plain data that survives JSON, and how it is put to a reader. */
import { formatCount } from '../core/format';
import type { Figure } from '../figure/figure';
import type { Notice } from '../core/notice';
import type { EndReason } from '../path/path';
import type { MeasureTable } from './table';

export type { Summary } from './summary';

/** One replicate's numbers, by their names in the table of measures; null where it has no such number. */
export type Measures = Record<string, number | null>;

/** A path that was ended, by a limit or a failure, before it had settled all that was asked of it. */
export interface Cut {
  reason: EndReason;
  /** For each measure that it left open, the least and the most that it could have been. */
  bounds: Record<string, [low: number, high: number]>;
}

export interface TradeoffPath {
  tpp: number[];
  fdp: number[];
}

/** Nulls by rising column, with x_jᵀr/λ for the residual r of the Lasso on the signals alone. */
export interface NullGradients {
  columns: number[];
  ratios: number[];
}

/** Running moments at each point of a grid, over the replicates that reached it. */
export interface CurveMoments {
  count: number[];
  mean: number[];
  /** Sums of squares about the mean. */
  squares: number[];
}

/** The size of a design, which for a user's file is known only once it is read. */
export interface DesignSize {
  n: number;
  p: number;
  variance: number;
}

/** One method in one setting. It holds no labels, so that renaming a case needs no new run. */
export interface Run extends DesignSize {
  /** Positions in the experiment's `settings`, and in that setting's `methods`. */
  setting: number;
  method: number;
  /** How many have finished. They are the first ones, unless there are `numbers`. */
  replicates: number;
  /** Which they are, from 0, when they come from a store that has gaps. */
  numbers?: number[];
  /** Whether paths were followed past their first false discovery. */
  toFullPower: boolean;
  /** Each measure, by replicate. */
  records: Record<string, (number | null)[]>;
  /** The replicates, from 0, that were cut short. */
  cuts: (Cut & { replicate: number })[];
  paths: TradeoffPath[];
  /** Of the first replicate, if a plot asks for them. */
  gradients?: NullGradients;
  /** The FDP where TPP first reaches 1/m, 2/m, …, 1, for a grid of m points. */
  fdpByTpp: CurveMoments;
  /** On a falling grid of λ. Empty unless a plot asks for them. */
  tppByLambda: CurveMoments;
  fdpByLambda: CurveMoments;
  /** With the number of replicates that gave each. */
  notices: (Notice & { count: number })[];
}

export interface ExperimentResult {
  /** Experiments with the same key have the same result. */
  key: string;
  /** Replicates, over all settings. */
  done: number;
  total: number;
  runs: Run[];
  /** From reading the designs. */
  notices: Notice[];
}

export interface ExperimentReport {
  /** How much there is of a run that has not reached its end. */
  partial?: string;
  headline: string;
  /** A sentence or two for each case. */
  settings: string[];
  table: { columns: string[]; rows: string[][] };
  /** The file's own `tables`. */
  tables: MeasureTable[];
  /** One for each plot, with the plot's id and a caption. */
  figures: Figure[];
  notices: Notice[];
}

/** Says how much there is of a run that has not reached its end. */
export function partialSentence({ done, total }: ExperimentResult): string {
  return `Partial result: ${formatCount(done)} of ${formatCount(total)} replicates.`;
}
