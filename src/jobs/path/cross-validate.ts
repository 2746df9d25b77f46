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

/** `pool` fits the folds, and `runner` sums them up. */
export async function runFolds(
  runner: Runner,
  pool: Runner,
  plan: FoldPlan,
  options: RunOptions,
): Promise<CrossValidation> {
  const { round } = plan;
  const isFirst = round.lambdas.length === round.grid.points;
  const bytes = plan.data.x.byteLength;
  const errors: FoldErrors[] = [];
  await mapBatches(Array(plan.count).keys(), {
    ...options,
    workers: workersThatFit(pool.size, SOLVER_SHARE * bytes, (1 + SOLVER_SHARE) * bytes),
    run: (fold, batchOptions) => pool.run('path.fitFold', { plan, fold }, batchOptions),
    onResult: (result) => errors.push(result),
    progress: { stage: `Cross-validating${isFirst ? '' : ' at smaller λ'}`, total: plan.count },
  });
  const outcome = await runner.run('path.combineFolds', { round, errors }, options);
  return 'cv' in outcome
    ? outcome.cv
    : runFolds(runner, pool, { ...plan, round: outcome.next }, options);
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
