import * as z from 'zod';
import type { SparseVector } from '../model/core/regression';
import type { DenseDesign } from '../solvers/design';
import { defineMethod } from './method';
import { orderedSteps } from './shared/ordering';
import { noteUnusedFactors } from './shared/context';

/** Each column's slope when it is fitted alone: x_jᵀy/‖x_j‖². */
export function marginalEstimates({ norms, responseProducts }: DenseDesign): SparseVector {
  const columns = Int32Array.from(norms.keys()).filter((j) => norms[j] > 0);
  return {
    columns,
    values: Float64Array.from(columns, (j) => responseProducts[j] / norms[j] ** 2),
  };
}

export const marginal = defineMethod({
  label: 'Marginal regression',
  summary: 'Variables in order of the size of their slopes, each fitted alone.',
  shape: 'sizes',
  options: z.strictObject({}),

  steps(context) {
    const problem = context.prepare();
    // Copies of a column do not compete here: each has its own slope.
    const copies = context.notices.findIndex(({ code }) => code === 'duplicate-columns');
    if (copies >= 0) {
      context.notices.splice(copies, 1);
    }
    noteUnusedFactors(context);
    return orderedSteps(context, problem, marginalEstimates(problem.design));
  },
});
