import type { SparseVector } from '../../model/regression';
import { largestLambda } from '../homotopy';
import { TIE } from '../tolerances';
import { UNCERTIFIED } from './lasso';
import type { Steps } from './method';
import { withoutZeros } from './ordering';
import { Simplex } from './simplex/simplex';
import { lowestLambda, type Task } from './task';

/** Pivots in a row that may leave λ where it is, beyond ten for each column. */
const STALLS_ALLOWED = 100;

/**
 * Candès and Tao's selector: the least ‖b‖₁ with ‖Xᵀ(y − Xb)‖∞ ≤ λ. It is a linear program with λ on
 * its right-hand side, so its solution is linear in λ until the optimal basis changes.
 */
export function* dantzig(task: Task): Steps {
  const problem = task.prepare();
  const { design, toFit } = problem;
  const simplex = new Simplex(task.arena, design);
  let lambda = largestLambda(design);
  const minLambda = lowestLambda(task, lambda);
  let reached: SparseVector = { columns: new Int32Array(), values: new Float64Array() };

  for (let stalls = 0; lambda > minLambda;) {
    task.monitor(reached.columns.length / design.maxRank);
    const segment = simplex.segment(lambda, minLambda);
    if (!segment || stalls > STALLS_ALLOWED + 10 * design.p) {
      break;
    }
    if (segment.end === minLambda || lambda - segment.end > TIE * lambda) {
      const { columns, atStart, atEnd } = segment;
      const start = withoutZeros(problem, { columns, values: atStart });
      reached = withoutZeros(problem, { columns, values: atEnd });
      const support = Int32Array.from(new Set([...start.columns, ...reached.columns]));
      yield { lambda, support, fit: () => toFit(start) };
      [lambda, stalls] = [segment.end, 0];
    } else {
      stalls++;
    }
    if (segment.event && !simplex.pivot(segment.event)) {
      break;
    }
  }

  if (lambda > minLambda) {
    task.notices.push(UNCERTIFIED);
    return { lambda, reason: 'uncertified', fit: toFit(reached) };
  }
  return { lambda, reason: lambda === 0 ? 'complete' : 'min-lambda', fit: toFit(reached) };
}
