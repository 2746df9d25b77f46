import * as z from 'zod';
import type { SparseVector } from '../../model/core/regression';
import { largestLambda } from '../../solvers/homotopy/homotopy';
import { TIE } from '../../solvers/tolerances';
import { lowestLambda, uncertifiedNotice } from '../../solvers/lasso';
import { defineMethod } from '../method';
import { withoutZeros } from '../shared/ordering';
import { Simplex } from './simplex';

/** Pivots in a row that may leave λ where it is, beyond ten for each column. */
const STALLS_ALLOWED = 100;

/**
 * Candès and Tao's selector: the least ‖b‖₁ with ‖Xᵀ(y − Xb)‖∞ ≤ λ. It is a linear program with λ on
 * its right-hand side, so its solution is linear in λ until the optimal basis changes.
 */
export const dantzig = defineMethod({
  label: 'Dantzig selector',
  summary: 'The exact path of the least ‖b‖₁ whose residual has no correlation above λ.',
  shape: 'knots',
  options: z.strictObject({}),

  *steps(context) {
    const problem = context.prepare();
    const { design, toFit } = problem;
    const simplex = new Simplex(context.arena, design);
    let lambda = largestLambda(design);
    const minLambda = lowestLambda(context, lambda);
    let reached: SparseVector = { columns: new Int32Array(), values: new Float64Array() };

    for (let stalls = 0; lambda > minLambda;) {
      context.monitor(reached.columns.length / design.maxRank);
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
      context.notices.push(uncertifiedNotice(context, lambda));
      return { lambda, reason: 'uncertified', fit: toFit(reached) };
    }
    return { lambda, reason: lambda === 0 ? 'complete' : 'min-lambda', fit: toFit(reached) };
  },
});
