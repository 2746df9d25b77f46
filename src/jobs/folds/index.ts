/** What a worker does for cross-validation. A group of its own, so that it loads no reader. */
import { estimatorOf, type MethodSpec } from '../../methods/spec';
import { type RegressionData, withBlankNames } from '../../model/core/regression';
import {
  type FoldErrors,
  foldErrors,
  type ValidationRound,
  withProducts,
} from '../../solvers/cross-validation';
import type { FitSettings } from '../../solvers/problem';
import type { JobContext } from '../job';

/** All that a fold needs. The design is on shared memory, so no worker reads or copies it. */
export interface FoldWork {
  method: MethodSpec;
  seed: number;
  /** Without the names, which are slow to send and which no fold reports. */
  data: Omit<RegressionData, 'names'>;
  settings: FitSettings;
  folds: Int32Array;
  count: number;
  round: ValidationRound;
}

/** How many folds all threads have taken, and finished. Each is one entry of shared memory. */
export type FoldCounters = Record<'taken' | 'finished', Int32Array>;

function prepareRound({ data, folds, round }: FoldWork, { monitor }: JobContext): ValidationRound {
  return withProducts(round, withBlankNames(data), { folds, monitor });
}

/**
 * Takes folds until none is left or `turnMs` have passed, so that no thread waits for a busy one to
 * hand it the next.
 */
function fit(
  { work, turnMs, taken, finished }: { work: FoldWork; turnMs: number } & FoldCounters,
  context: JobContext,
): Map<number, FoldErrors> {
  const { method, seed, settings, folds, count, round } = work;
  const data = withBlankNames(work.data);
  const monitor = (): void => context.monitor(Atomics.load(finished, 0) / count);
  const options = { folds, estimator: estimatorOf(method), seed, monitor };
  const fitted = new Map<number, FoldErrors>();
  const turnEnd = performance.now() + turnMs;
  do {
    const fold = Atomics.add(taken, 0, 1);
    if (fold >= count) {
      break;
    }
    try {
      fitted.set(fold, foldErrors(data, settings, fold, round, options));
    } catch (error) {
      // A thread that is fitting folds hears of no failure, so it must find none left.
      Atomics.store(taken, 0, count);
      throw error;
    }
    Atomics.add(finished, 0, 1);
    monitor();
  } while (performance.now() < turnEnd);
  return fitted;
}

export const jobs = { prepareRound, fit };
