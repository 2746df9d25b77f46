import * as z from 'zod';
import { defineMethod } from '../method';
import { gridOptions, gridSteps } from '../shared/grid';
import { groupProblem } from './problem';
import { GroupSolver } from './solver';

/** ½‖y − Xb‖² + λ Σ √rank_g · sd(X_g b_g), on standardised data. */
export const groupLasso = defineMethod({
  label: 'Group Lasso',
  summary: 'Selects whole groups of columns, such as the indicators of a factor.',
  shape: 'grid',
  selectsGroups: true,
  options: z.strictObject({
    penalty: z
      .enum(['fitted', 'coefficients'])
      .default('fitted')
      .describe(
        'What is penalised in a group: its fitted values, so that its coding does not matter, or its coefficients, as in gglasso.',
      ),
    ...gridOptions.shape,
  }),

  steps(context, options) {
    const problem = groupProblem(context, options.penalty);
    return gridSteps(context, options, new GroupSolver(context, problem));
  },
});
