import * as z from 'zod';
import { upperQuantile } from '../../theory/normal';
import { defineMethod } from '../method';
import { penaltyFactor } from '../shared/context';
import { gridOptions, gridSteps } from '../shared/grid';
import { SlopeSolver } from './solver';

/**
 * ½‖y − Xb‖² + λ Σ Φ⁻¹(1 − iq/2p)·|b|_(i), with the sizes in falling order (Bogdan, van den Berg,
 * Sabatti, Su and Candès, 2015). Here p counts the penalised columns.
 */
export const slope = defineMethod({
  label: 'SLOPE',
  summary:
    'The sorted ℓ1 penalty: larger coefficients pay more, by Benjamini–Hochberg’s thresholds.',
  shape: 'grid',
  options: z.strictObject({
    q: z
      .number()
      .gt(0)
      .lt(1)
      .default(0.1)
      .describe('The i-th largest coefficient has the penalty λ·Φ⁻¹(1 − iq/2p).'),
    ...gridOptions.shape,
  }),

  steps(context, options) {
    // The penalty is least when copies share their coefficient equally.
    const problem = context.prepare({ keepCopies: true });
    const p = problem.scales.filter((_, j) => penaltyFactor(context, j) > 0).length;
    const weights = new Float64Array(p).map((_, i) =>
      upperQuantile(((i + 1) * options.q) / (2 * p)),
    );
    return gridSteps(context, options, new SlopeSolver(context, problem, weights));
  },
});
