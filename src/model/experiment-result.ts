/** What an experiment found, as plain data that survives JSON, and how it is put to a reader. */
import type { Figure } from './figure';
import type { Notice } from './notice';

/**
 * One replicate's numbers by name; null where its path did not get that far. Every run has
 * `signals` (k), `signalsBeforeFirstFalse`, `fdpAtFullPower` and `perfectRecovery` (0 or 1). Some
 * have `basisPursuit` (0 or 1), `signalVariance` (‖Xβ‖²/n), and
 * a TPP and an FDP for each of the `CHOICES`.
 */
export type Measures = Record<string, number | null>;

/** Rules that pick one model from a path, by the prefix of their measures: `bicTpp`, `bicFdp`. */
export const CHOICES = {
  cvMin: 'least error',
  cv1se: 'one-standard-error rule',
  aic: 'AIC',
  bic: 'BIC',
  ric: 'RIC',
};

export interface TradeoffPath {
  tpp: number[];
  fdp: number[];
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
  /** How many have finished. They are always the first ones. */
  replicates: number;
  /** Whether paths were followed past their first false discovery. */
  toFullPower: boolean;
  /** Each measure, by replicate. */
  records: Record<string, (number | null)[]>;
  paths: TradeoffPath[];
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

export interface Summary {
  mean: number;
  /** Null for a single value. */
  se: number | null;
  min: number;
  max: number;
  count: number;
}

export interface ExperimentReport {
  headline: string;
  /** A sentence or two for each case. */
  settings: string[];
  table: { columns: string[]; rows: string[][] };
  /** One for each plot, with the plot's id and a caption. */
  figures: Figure[];
  notices: Notice[];
}
