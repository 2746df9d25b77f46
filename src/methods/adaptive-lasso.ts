import * as z from 'zod';
import type { SparseVector } from '../model/core/regression';
import { power } from '../model/core/power';
import { withArena } from '../numerics/arena';
import { type Problem, prepareProblem } from '../solvers/problem';
import { knotSteps } from '../solvers/lasso';
import { leastSquaresEstimates } from './least-squares';
import { marginalEstimates } from './marginal';
import { defineMethod, notApplicable } from './method';
import { sizesOf, withoutZeros } from './shared/ordering';
import type { FitContext } from '../solvers/estimator';
import { candidateColumns, penaltyFactor } from './shared/context';
import { validatedLasso } from './shared/first-lasso';

const SOURCES = {
  'least-squares': 'least squares',
  marginal: 'marginal regression',
  lasso: 'the cross-validated Lasso; columns that it leaves at zero stay there',
};

const NO_WEIGHTS = {
  code: 'first-estimate-empty',
  message: 'The first estimate is zero for every variable, so none can enter at any λ.',
};

/** ½‖y − Xb‖² + λ Σ |b_j|/|b̃_j|^γ for a first estimate b̃: a Lasso with other penalty factors. */
export const adaptiveLasso = defineMethod({
  label: 'Adaptive Lasso',
  summary: 'The exact Lasso path with each penalty divided by the size of a first estimate.',
  shape: 'knots',
  options: z.strictObject({
    initial: z
      .enum(['least-squares', 'lasso', 'marginal'])
      .optional()
      .describe(
        'The first estimate. Default: least squares if n ≥ 2p, else the cross-validated Lasso.',
      ),
    gamma: z
      .number()
      .positive()
      .max(4)
      .default(1)
      .describe('The power of the first estimate in each weight.'),
  }),

  steps(context, { initial, gamma }) {
    const penaltyFactors = Float64Array.from(context.data.names, (_, j) =>
      penaltyFactor(context, j) === 0 ? 0 : Infinity,
    );
    withArena((arena) => {
      const problem = prepareProblem(arena, context.data, context.settings);
      const [source, estimates] = firstEstimates({ ...context, arena }, problem, initial);
      context.settled.initial = source;
      const nonzero = withoutZeros(problem, estimates);
      sizesOf(context, nonzero).forEach((size, k) => {
        const j = nonzero.columns[k];
        penaltyFactors[j] = penaltyFactor(context, j) / power(size, gamma);
      });
      const message = `The weights come from ${SOURCES[source]}.`;
      context.notices.push({ code: 'adaptive-weights', message });
      if (nonzero.columns.length === 0) {
        context.notices.push(NO_WEIGHTS);
      }
    });
    return knotSteps(context, context.prepare({ penaltyFactors }));
  },
});

function firstEstimates(
  context: FitContext,
  { design, n, p }: Problem,
  asked: keyof typeof SOURCES | undefined,
): [keyof typeof SOURCES, SparseVector] {
  const isFold = context.settled.initial !== undefined;
  const initial = context.settled.initial ?? asked;
  if (initial === 'marginal') {
    return [initial, marginalEstimates(design)];
  }
  if (initial === 'least-squares' || (initial === undefined && n >= 2 * p)) {
    let columns = candidateColumns(design);
    let result = leastSquaresEstimates(context, design, columns);
    // Without the rows of a rare level, a fold's columns can be dependent where the whole data's are not.
    while (isFold && 'obstacle' in result && result.dependent !== undefined) {
      columns = columns.toSpliced(columns.indexOf(result.dependent), 1);
      result = leastSquaresEstimates(context, design, columns);
    }
    if (!('obstacle' in result)) {
      return ['least-squares', result];
    }
    if (initial) {
      throw notApplicable(
        `The adaptive Lasso cannot start from least squares${isFold ? ' in a fold' : ''}: ${result.obstacle}. ` +
          `${isFold ? 'Use more folds, or set' : 'Set'} its option "initial" to lasso or marginal.`,
      );
    }
  }
  return ['lasso', validatedLasso(context, design).estimates];
}
