import type { MethodOptions } from '../../model/methods';
import { homotopySteps } from './lasso';
import type { Steps } from './method';
import type { Task } from './task';

const WIDE_MIN_RATIO = 0.01;

/**
 * ½‖y − Xb‖² + (ridge/2)‖b‖² + λ‖b‖₁. With the ridge weight fixed this is a Lasso on X with the rows
 * √ridge·I below it, so its path in λ is exact. The coefficients are not rescaled afterwards.
 */
export function elasticNet(task: Task, { ridge }: MethodOptions<'elastic-net'>): Steps {
  const problem = task.prepare({ ridge: ridge * task.lambdaUnit });
  if (task.minRatio !== undefined || task.isReplicate || problem.p <= problem.n) {
    return homotopySteps(task, problem);
  }
  const message =
    'With more variables than rows, the elastic net is followed down to 1% of its largest λ unless ' +
    'you ask for more. Below that it goes on to select every variable, which takes long.';
  task.notices.push({ code: 'wide-elastic-net', message });
  return homotopySteps({ ...task, minRatio: WIDE_MIN_RATIO }, problem);
}
