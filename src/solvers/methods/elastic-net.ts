import type { MethodOptions } from '../../model/methods';
import { homotopySteps } from './lasso';
import type { Steps } from './method';
import type { Task } from './task';

/**
 * ½‖y − Xb‖² + (ridge/2)‖b‖² + λ‖b‖₁. With the ridge weight fixed this is a Lasso on X with the rows
 * √ridge·I below it, so its path in λ is exact. The coefficients are not rescaled afterwards.
 */
export function elasticNet(task: Task, { ridge }: MethodOptions<'elastic-net'>): Steps {
  return homotopySteps(task, task.prepare({ ridge: ridge * task.lambdaUnit }));
}
