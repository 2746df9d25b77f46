import { gridOptions, gridSteps } from '../shared/grid';
import { separationNotices } from './separation';
import { LogisticSolver } from './solver';
import { defineMethod } from '../method';

/** Σ [log(1 + exp η_i) − y_i η_i] + λ‖b‖₁ with η = m + Xb, for a response of zeros and ones. */
export const logisticLasso = defineMethod({
  label: 'Logistic Lasso',
  summary: 'ℓ1-penalised logistic regression, for a response with two values.',
  shape: 'grid',
  family: 'binomial',
  options: gridOptions,

  *steps(context, options) {
    const solver = new LogisticSolver(context);
    const ending = yield* gridSteps(context, options, solver);
    if (!context.isOneOfMany) {
      context.notices.push(...separationNotices(context, solver.fit()));
    }
    return ending;
  },
});
