import { formatNumber } from '../../model/format';
import type { MethodOptions } from '../../model/methods';
import type { SparseVector } from '../../model/regression';
import { assignFolds, crossValidate } from '../cross-validation';
import type { DenseDesign } from '../design';
import { coefficientsAt, solvePath } from '../path';
import { notApplicable, type Steps } from './method';
import { orderedSteps } from './ordering';
import type { Task } from './task';

const FOLDS = 10;

export function thresholdedLasso(task: Task, options: MethodOptions<'thresholded-lasso'>): Steps {
  const problem = task.prepare();
  const lambda =
    options.lambda === undefined ? validatedLambda(task) : options.lambda * task.lambdaUnit;
  if (options.lambda === undefined && !task.isReplicate) {
    const chosen = formatNumber(lambda / task.lambdaUnit, 6);
    const message = `Cross-validation chose the Lasso at λ = ${chosen} (mean scale).`;
    task.notices.push({ code: 'validated-lambda', message });
  }
  return orderedSteps(task, problem, lassoEstimates(task, problem.design, lambda));
}

/** The Lasso's λ of least cross-validated error. */
export function validatedLambda({ data, settings, random, monitor }: Task): number {
  if (data.n < 3) {
    throw notApplicable('This method cross-validates the Lasso, which takes at least 3 rows.');
  }
  const folds = assignFolds(data.n, Math.min(FOLDS, data.n), random);
  return data.n * crossValidate(data, settings, { folds, monitor }).lambdaMin;
}

export function lassoEstimates(
  { monitor }: Task,
  design: DenseDesign,
  lambda: number,
): SparseVector {
  const path = solvePath(design, { minLambda: lambda, monitor });
  if (path.end.lambda > lambda) {
    throw notApplicable(
      'The columns are too nearly dependent to certify the Lasso fit that this method starts ' +
        'from. Use a larger λ, or exclude the near copies.',
    );
  }
  return coefficientsAt(path, lambda);
}
