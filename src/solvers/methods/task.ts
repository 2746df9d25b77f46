import type { Monitor } from '../../model/monitor';
import type { Notice } from '../../model/notice';
import type { RegressionData } from '../../model/regression';
import type { Arena } from '../../numerics/arena';
import type { Random } from '../../numerics/random';
import type { DenseDesign } from '../design';
import type { FitSettings, Problem } from '../problem';
import type { Mark } from './method';

/** What a method is asked to do, and where it reports what it finds on the way. */
export interface Task {
  data: RegressionData;
  settings: FitSettings;
  /** Centres and scales the data, by `settings` unless changed. */
  prepare(changes?: Partial<FitSettings>): Problem;
  /** Brings a penalty among the options to the sum scale: n on data, 1 in an experiment. */
  lambdaUnit: number;
  /** Where the caller wants the path to end, as a share of its largest λ. */
  minRatio?: number;
  /** Values of λ that the path must reach. */
  lambdas: readonly number[];
  /** Replaces a method's own grid of λ, so that all folds share one. */
  grid?: readonly number[];
  /** One of many runs that share their notices, which then hold no numbers of its own. */
  isReplicate?: true;
  /** The noise level, where it is known. */
  sigma?: number;
  /** For the folds of a method that cross-validates within itself. */
  random: Random;
  arena: Arena;
  monitor: Monitor;
  notices: Notice[];
  marks: Mark[];
}

/** The λ at which the path may end. */
export function lowestLambda(task: Task, lambdaMax: number): number {
  const wanted = (task.minRatio ?? 0) * lambdaMax;
  return task.lambdas.reduce((least, lambda) => Math.min(least, lambda), wanted);
}

export function penaltyFactor({ settings }: Task, column: number): number {
  return settings.penaltyFactors?.[column] ?? 1;
}

/** The columns that can be selected: penalised, not constant, and not a copy of an earlier one. */
export function candidateColumns({ norms, redundant }: DenseDesign): number[] {
  const copies = new Set(redundant);
  return Array.from(norms.keys()).filter((j) => norms[j] > 0 && !copies.has(j));
}

/** For a method without a penalty, to which a factor says only whether a column is always in. */
export function noteUnusedFactors(task: Task): void {
  const factors = Array.from(task.settings.penaltyFactors ?? []);
  if (factors.some((factor) => factor !== 0 && factor !== 1 && factor !== Infinity)) {
    const message =
      'This method has no penalty, so the sizes of the penalty factors have no effect. ' +
      'Unpenalised columns are in every model.';
    task.notices.push({ code: 'penalty-factors-unused', message });
  }
}
