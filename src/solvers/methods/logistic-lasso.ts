import type { MethodOptions } from '../../model/methods';
import { gridSteps } from './grid';
import { LogisticSolver } from './logistic/solver';
import type { Steps } from './method';
import type { Task } from './task';

/** Σ [log(1 + exp η_i) − y_i η_i] + λ‖b‖₁ with η = m + Xb, for a response of zeros and ones. */
export function logisticLasso(task: Task, options: MethodOptions<'logistic-lasso'>): Steps {
  return gridSteps(task, options, new LogisticSolver(task));
}
