/** What a procedure and the Lasso achieve on the user's design when the signals are known. */
import type { Draw, Evidence } from './evidence';
import { supportAt, supportsAt } from './filters';

export const DEFAULT_REPLICATES = 100;

/** A mean FDP misses the level when it exceeds it by this many standard errors: a 5% test. */
const SIGNIFICANT = 1.645;

/** One planted response, with what was found in it. */
export interface CalibrationReplicate {
  signals: Int32Array;
  draws: Draw[];
  cvMin: Int32Array;
  cv1se: Int32Array;
}

export interface CalibrationEvidence {
  /** How many were planted in each replicate, and the share of variance that they explain. */
  signals: number;
  explained: number;
  /** In the order of their numbers. While a run lasts, those finished so far. */
  replicates: CalibrationReplicate[];
}

export interface MeanAndError {
  mean: number;
  se: number;
}

export interface Achieved {
  fdp: MeanAndError;
  /** Zero where there are no signals. */
  tpp: MeanAndError;
}

export interface Calibration extends Achieved {
  replicates: number;
  signals: number;
  explained: number;
  /** The share of replicates in which the procedure selects nothing. Each has an FDP of 0. */
  empty: number;
  /** `unclear`: the mean FDP is above the level, but within the error of the simulation. */
  verdict: 'held' | 'unclear' | 'missed';
  lasso: { cvMin: Achieved; cv1se: Achieved };
}

function meanAndError(values: number[]): MeanAndError {
  const count = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, se: Math.sqrt(squares / (count * Math.max(1, count - 1))) };
}

/** The mean FDP and TPP of some lists, each beside its true signals. */
export function achievedBy(lists: { support: Int32Array; signals: Int32Array }[]): Achieved {
  const counted = lists.map(({ support, signals }) => {
    const isSignal = new Set(signals);
    const found = support.filter((j) => isSignal.has(j)).length;
    return {
      fdp: (support.length - found) / Math.max(1, support.length),
      tpp: found / Math.max(1, signals.length),
    };
  });
  return {
    fdp: meanAndError(counted.map(({ fdp }) => fdp)),
    tpp: meanAndError(counted.map(({ tpp }) => tpp)),
  };
}

export function verdictOf({ mean, se }: MeanAndError, fdr: number): Calibration['verdict'] {
  if (mean <= fdr) {
    return 'held';
  }
  return mean - SIGNIFICANT * se > fdr ? 'missed' : 'unclear';
}

/** A low mean FDP then shows that the procedure finds little, not that what it finds is true. */
export function isMostlyEmpty({ signals, empty }: Calibration): boolean {
  return signals > 0 && empty > 0.5;
}

/** Of the procedure that gave `evidence`, at each level. */
export function achievedAt(
  evidence: Evidence,
  { replicates }: CalibrationEvidence,
  levels: readonly number[],
): Achieved[] {
  const supports = replicates.map(({ draws }) => supportsAt({ ...evidence, draws }, levels));
  return levels.map((_, k) =>
    achievedBy(replicates.map(({ signals }, index) => ({ signals, support: supports[index][k] }))),
  );
}

export function calibrationAt(
  evidence: Evidence,
  calibration: CalibrationEvidence,
  fdr: number,
): Calibration {
  const { replicates, signals, explained } = calibration;
  const lassoAt = (rule: 'cvMin' | 'cv1se'): Achieved =>
    achievedBy(replicates.map((one) => ({ support: one[rule], signals: one.signals })));
  const lists = replicates.map((one) => ({
    support: supportAt({ ...evidence, draws: one.draws }, fdr),
    signals: one.signals,
  }));
  const { fdp, tpp } = achievedBy(lists);
  return {
    fdp,
    tpp,
    empty: lists.filter(({ support }) => support.length === 0).length / lists.length,
    verdict: verdictOf(fdp, fdr),
    replicates: replicates.length,
    signals,
    explained,
    lasso: { cvMin: lassoAt('cvMin'), cv1se: lassoAt('cv1se') },
  };
}
