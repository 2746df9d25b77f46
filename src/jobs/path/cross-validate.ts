/** Spreads the folds over workers. It computes nothing itself, so the extension host may run it. */
import type { CrossValidation, Validation } from '../../model/path/path';
import type { StoredPath } from '../../model/path/stored-path';
import { mapBatches } from '../../runtime/batches';
import { workersThatFit } from '../../runtime/capacity';
import type { FoldErrors } from '../../solvers/cross-validation';
import type { Runner, RunOptions } from '../runner';
import type { FoldPlan } from './folds';
import type { Solved, SolveRequest } from './solve';

/** A grid of the whole data and that of its folds agree to within this. */
const ROUNDING = 1e-9;

/** A solver's memory, at its usual worst, over the design's. The whole data's solver keeps its own. */
const SOLVER_SHARE = 2.5;

const counter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/**
 * Each of `threads` fits folds, and `runner` sums them up. If memory is short, the last ones do.
 * Where other work shares the threads, they are given back after the fold that passes `turnMs`.
 */
export async function runFolds(
  runner: Runner,
  threads: readonly Runner[],
  plan: FoldPlan,
  options: RunOptions,
  turnMs = Infinity,
): Promise<CrossValidation> {
  const { count, data } = plan;
  const bytes = data.x.byteLength;
  const wanted = Math.min(threads.length, count);
  const used = threads.slice(
    -workersThatFit(wanted, SOLVER_SHARE * bytes, (1 + SOLVER_SHARE) * bytes),
  );
  const isFirst = plan.round.lambdas.length === plan.round.grid.points;
  const stage = `Cross-validating${isFirst ? '' : ' at smaller λ'}`;
  const counters = { taken: counter(), finished: counter() };
  const onProgress = (): void =>
    options.onProgress?.({ stage, fraction: Atomics.load(counters.finished, 0) / count });
  onProgress();

  const round =
    plan.round.sharing && !plan.round.products
      ? await used[0].run('folds.prepareRound', plan, { ...options, onProgress, priority: 'batch' })
      : plan.round;
  const request = { work: { ...plan, round }, turnMs, ...counters };
  const errors: FoldErrors[] = [];
  await mapBatches(used, {
    signal: options.signal,
    onProgress,
    workers: used.length,
    async run(thread, batchOptions) {
      const turns = [];
      do {
        turns.push(await thread.run('folds.fit', request, { ...batchOptions, onProgress }));
      } while (Atomics.load(counters.taken, 0) < count);
      return turns.flatMap((fitted) => [...fitted]);
    },
    onResult: (fitted) => fitted.forEach(([fold, result]) => (errors[fold] = result)),
    progress: { stage, total: used.length },
  });
  const outcome = await runner.run('path.combineFolds', { round, errors }, options);
  return 'cv' in outcome
    ? outcome.cv
    : runFolds(runner, threads, { ...plan, round: outcome.next }, options, turnMs);
}

/** The fits that cross-validation chose. A path that ends above them is solved again, further. */
export async function validatePath(
  runner: Runner,
  request: SolveRequest,
  first: Solved,
  cv: CrossValidation,
  options: RunOptions,
): Promise<{ solved: Solved; validation: Validation }> {
  const endsAbove = (first.outline.end.lambda ?? 0) > cv.lambdaMin * (1 + ROUNDING);
  const again = { ...request, store: true, reach: cv.lambdaMin };
  const solved =
    endsAbove || !first.stored ? await runner.run('path.solve', again, options) : first;
  const validation = await runner.run(
    'path.validation',
    { path: solved.stored as StoredPath, end: solved.outline.end, cv },
    options,
  );
  return { solved, validation };
}
