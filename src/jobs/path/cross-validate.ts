/** Spreads the folds over workers. It computes nothing itself, so the extension host may run it. */
import type { Validation } from '../../model/path';
import type { StoredPath } from '../../model/stored-path';
import type { FoldErrors } from '../../solvers/cross-validation';
import type { Runner, RunOptions } from '../runner';
import type { FoldPlan, ValidationRequest } from './folds';

/** `runner` reads the file and sums up. `foldRunner` is given the plan, and says who fits folds. */
export async function crossValidate(
  runner: Runner,
  foldRunner: (plan: FoldPlan) => Runner,
  { path, ...request }: ValidationRequest & { path: StoredPath },
  options: RunOptions,
): Promise<Validation> {
  const plan = await runner.run('path.planFolds', request, options);
  const errors = await fitFolds(foldRunner(plan), plan, options);
  const cv = await runner.run('path.combineFolds', { plan, errors }, options);
  const positions = [cv.lambdaMin, cv.lambda1se];
  const [fitMin, fit1se] = await runner.run('path.fitsAt', { path, positions }, options);
  return { cv, fitMin, fit1se };
}

async function fitFolds(
  runner: Runner,
  plan: FoldPlan,
  options: RunOptions,
): Promise<FoldErrors[]> {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, options.signal ?? failure.signal]);
  const errors: FoldErrors[] = [];
  let started = 0;
  let finished = 0;

  async function lane(): Promise<void> {
    while (started < plan.count) {
      options.onProgress?.({ stage: 'Cross-validating', fraction: finished / plan.count });
      const fold = started++;
      errors[fold] = await runner.run(
        'path.fitFold',
        { plan, fold },
        { signal, priority: 'batch' },
      );
      finished++;
    }
  }

  await Promise.all(Array.from({ length: runner.size }, lane)).finally(() => failure.abort());
  return errors;
}
