/** Where a command's folds are fitted: in its own thread, and on workers that start in good time. */
import { fileState } from '../../../data/formats/bytes';
import type { FoldPlan } from '../../../jobs/path/folds';
import type { Runner } from '../../../jobs/runner';
import { DEFAULT_FOLD_COUNT } from '../../../model/path/path';
import { ADDRESS_LIMIT } from '../../../numerics/address-space';
import type { Invocation } from '../../command';

/** Folds of fewer cells than this, all told, are done before a worker would have started. */
const CELLS_WORTH_WORKERS = 1_000_000;
/** A file of this size has that many in ten folds, so its workers start while it is read. */
const BYTES_WORTH_WORKERS = 2_000_000;

/** The workers that fit a plan's folds beside this thread. */
export async function foldWorkers({
  argument,
  otherThreads,
}: Invocation<unknown>): Promise<(plan: FoldPlan) => Runner[]> {
  // Under a limit, the workers share what address space the table leaves.
  if ((await fileState(argument)).size < BYTES_WORTH_WORKERS || ADDRESS_LIMIT < Infinity) {
    return ({ data, count }) =>
      data.x.length * count < CELLS_WORTH_WORKERS ? [] : otherThreads('folds.fit', 0);
  }
  const workers = otherThreads('folds.fit', DEFAULT_FOLD_COUNT - 1);
  return () => workers;
}

/** A runner whose jobs wait for `first`, and fail with it. */
export function after(first: Promise<unknown>, runner: Runner): Runner {
  return {
    size: runner.size,
    run: (name, request, options) => first.then(() => runner.run(name, request, options)),
  };
}
