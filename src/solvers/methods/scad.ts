import type { MethodOptions } from '../../model/methods';
import { ConcaveSolver } from './concave/solver';
import { gridSteps } from './grid';
import type { Steps } from './method';
import type { Task } from './task';

/** Fan and Li's penalty: the Lasso's slope up to λ, falling evenly to zero at γλ. */
export function scad(task: Task, options: MethodOptions<'scad'>): Steps {
  const { gamma } = options;
  const penalty = [
    { from: 0, to: 1, level: 1, bend: 0 },
    { from: 1, to: gamma, level: gamma / (gamma - 1), bend: 1 / (gamma - 1) },
    { from: gamma, to: Infinity, level: 0, bend: 0 },
  ];
  return gridSteps(task, options, new ConcaveSolver(task, penalty));
}
