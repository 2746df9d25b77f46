import type { MethodOptions } from '../../model/methods';
import type { SparseVector } from '../../model/regression';
import { withArena } from '../../numerics/arena';
import { type Problem, prepareProblem } from '../problem';
import { homotopySteps } from './lasso';
import { leastSquaresEstimates } from './least-squares';
import { marginalEstimates } from './marginal';
import { notApplicable, type Steps } from './method';
import { sizesOf, withoutZeros } from './ordering';
import { candidateColumns, penaltyFactor, type Task } from './task';
import { lassoEstimates, validatedLambda } from './thresholded-lasso';

type Options = MethodOptions<'adaptive-lasso'>;

const SOURCES = {
  'least-squares': 'least squares',
  marginal: 'marginal regression',
  lasso: 'the cross-validated Lasso; columns that it leaves at zero stay there',
};

/** ½‖y − Xb‖² + λ Σ |b_j|/|b̃_j|^γ for a first estimate b̃: a Lasso with other penalty factors. */
export function adaptiveLasso(task: Task, { initial, gamma }: Options): Steps {
  const penaltyFactors = Float64Array.from(task.data.names, (_, j) =>
    penaltyFactor(task, j) === 0 ? 0 : Infinity,
  );
  withArena((arena) => {
    const problem = prepareProblem(arena, task.data, task.settings);
    const [source, estimates] = firstEstimates({ ...task, arena }, problem, initial);
    const nonzero = withoutZeros(problem, estimates);
    sizesOf(task, nonzero).forEach((size, k) => {
      const j = nonzero.columns[k];
      penaltyFactors[j] = penaltyFactor(task, j) / size ** gamma;
    });
    const message = `The weights come from ${SOURCES[source]}.`;
    task.notices.push({ code: 'adaptive-weights', message });
  });
  return homotopySteps(task, task.prepare({ penaltyFactors }));
}

function firstEstimates(
  task: Task,
  problem: Problem,
  initial: Options['initial'],
): [keyof typeof SOURCES, SparseVector] {
  const { design, n, p } = problem;
  if (initial === 'marginal') {
    return [initial, marginalEstimates(design)];
  }
  if (initial === 'least-squares' || (initial === undefined && n >= 2 * p)) {
    const result = leastSquaresEstimates(task, design, candidateColumns(design));
    if (!('obstacle' in result)) {
      return ['least-squares', result];
    }
    if (initial) {
      throw notApplicable(
        `The adaptive Lasso cannot start from least squares: ${result.obstacle}. ` +
          'Set its option "initial" to lasso or marginal.',
      );
    }
  }
  return ['lasso', lassoEstimates(task, design, validatedLambda(task))];
}
