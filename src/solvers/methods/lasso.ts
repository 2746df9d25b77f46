/** The Lasso, ½‖y − Xb‖² + λ‖b‖₁, by the exact homotopy. */
import type { Notice } from '../../model/notice';
import type { Fit, SparseVector } from '../../model/regression';
import type { Design } from '../design';
import { largestLambda, lassoKnots } from '../homotopy';
import type { Steps } from './method';
import { lowestLambda, type Task } from './task';

export const UNCERTIFIED: Notice = {
  code: 'uncertified-end',
  message:
    'The path ends early: further down, the selected columns are too nearly dependent to certify ' +
    'a solution in double precision.',
};

export function lasso(task: Task): Steps {
  return homotopySteps(task, task.prepare());
}

export function homotopySteps(task: Task, problem: Solvable): Steps {
  return knotSteps(task, problem, lowestLambda(task, largestLambda(problem.design)));
}

interface Solvable {
  design: Design;
  toFit(solved: SparseVector): Fit;
}

/** Needs no rows, so it also serves a design that has none. */
export function* knotSteps(
  { arena, monitor, notices }: Pick<Task, 'arena' | 'monitor' | 'notices'>,
  { design, toFit }: Solvable,
  minLambda = 0,
): Steps {
  const knots = lassoKnots(design, arena, { minLambda, monitor });
  let next = knots.next();
  for (; !next.done; next = knots.next()) {
    const { lambda, coefficients } = next.value;
    yield { lambda, support: coefficients.columns, fit: () => toFit(coefficients) };
  }
  const { lambda, reason, coefficients } = next.value;
  if (reason === 'uncertified') {
    notices.push(UNCERTIFIED);
  }
  return { lambda, reason: reason === 'stopped' ? 'min-lambda' : reason, fit: toFit(coefficients) };
}
