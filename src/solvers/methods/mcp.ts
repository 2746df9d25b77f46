import type { MethodOptions } from '../../model/methods';
import { ConcaveSolver } from './concave/solver';
import { gridSteps } from './grid';
import type { Steps } from './method';
import type { Task } from './task';

/** Zhang's penalty: its slope falls evenly from λ at zero to nothing at γλ. */
export function mcp(task: Task, options: MethodOptions<'mcp'>): Steps {
  const { gamma } = options;
  const penalty = [
    { from: 0, to: gamma, level: 1, bend: 1 / gamma },
    { from: gamma, to: Infinity, level: 0, bend: 0 },
  ];
  return gridSteps(task, options, new ConcaveSolver(task, penalty));
}
