import * as z from 'zod';
import { withArena } from '../numerics/arena';
import type { FitContext } from '../solvers/estimator';
import { largestLambda, lassoKnots } from '../solvers/homotopy/homotopy';
import { knotSteps } from '../solvers/lasso';
import type { Problem } from '../solvers/problem';
import { defineMethod } from './method';

const WIDE_MIN_RATIO = 0.01;

/**
 * ½‖y − Xb‖² + (ridge/2)‖b‖² + λ‖b‖₁. With the ridge weight fixed this is a Lasso on X with the rows
 * √ridge·I below it, so its path in λ is exact. The coefficients are not rescaled afterwards.
 */
export const elasticNet = defineMethod({
  label: 'Elastic net',
  summary: 'The exact path in the ℓ1 weight, with a fixed ridge weight.',
  shape: 'knots',
  options: z.strictObject({
    ridge: z
      .number()
      .positive()
      .default(0.1)
      .describe('The weight of ½‖b‖², on the same scale as λ.'),
  }),

  steps(context, { ridge }) {
    const problem = context.prepare({ ridge: ridge * context.lambdaUnit });
    if (context.minRatio !== undefined || context.isOneOfMany || problem.p <= problem.n) {
      return knotSteps(context, problem);
    }
    const message =
      'With more variables than rows, the elastic net is not followed to λ = 0 unless you ask: ' +
      'it would go on to select every variable, which takes long.';
    context.notices.push({ code: 'wide-elastic-net', message });
    return knotSteps({ ...context, minRatio: wideMinRatio(context, problem) }, problem);
  },
});

/** The usual end, or lower if the caller's question is still open there. */
function wideMinRatio({ monitor, isAnswered }: FitContext, { design, n }: Problem): number {
  const answeredAt = withArena((scratch) => {
    for (const { lambda, coefficients } of lassoKnots(design, scratch, { monitor })) {
      const support = coefficients.columns;
      if (isAnswered({ support, isAtNoise: support.length >= n / 2 })) {
        return lambda;
      }
    }
    return 0;
  });
  // Just below that knot, so that the path includes it.
  return Math.min(WIDE_MIN_RATIO, (0.99 * answeredAt) / largestLambda(design) || 0);
}
