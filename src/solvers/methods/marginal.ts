import type { SparseVector } from '../../model/regression';
import type { DenseDesign } from '../design';
import type { Steps } from './method';
import { orderedSteps } from './ordering';
import { noteUnusedFactors, type Task } from './task';

/** Each column's slope when it is fitted alone: x_jᵀy/‖x_j‖². */
export function marginalEstimates({ norms, responseProducts }: DenseDesign): SparseVector {
  const columns = Int32Array.from(norms.keys()).filter((j) => norms[j] > 0);
  return {
    columns,
    values: Float64Array.from(columns, (j) => responseProducts[j] / norms[j] ** 2),
  };
}

export function marginal(task: Task): Steps {
  const problem = task.prepare();
  // Copies of a column do not compete here: each has its own slope.
  const copies = task.notices.findIndex(({ code }) => code === 'duplicate-columns');
  if (copies >= 0) {
    task.notices.splice(copies, 1);
  }
  noteUnusedFactors(task);
  return orderedSteps(task, problem, marginalEstimates(problem.design));
}
