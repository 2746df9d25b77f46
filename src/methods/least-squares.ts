import * as z from 'zod';
import { countOf } from '../model/core/format';
import type { SparseVector } from '../model/core/regression';
import type { DenseDesign } from '../solvers/design';
import { lassoKnots } from '../solvers/homotopy/homotopy';
import { defineMethod, notApplicable } from './method';
import { orderedSteps } from './shared/ordering';
import { Refit } from './shared/refit';
import type { FitContext } from '../solvers/estimator';
import { candidateColumns, noteUnusedFactors } from './shared/context';

export const leastSquares = defineMethod({
  label: 'Least squares',
  summary: 'Variables in order of the size of their least-squares estimates.',
  shape: 'sizes',
  options: z.strictObject({
    first: z
      .int()
      .min(1)
      .optional()
      .describe('Fit only the first this many variables to enter the Lasso. Default: all.'),
  }),

  steps(context, { first }) {
    const problem = context.prepare();
    const { design } = problem;
    if (first === undefined) {
      noteUnusedFactors(context);
    }
    const columns =
      first === undefined ? candidateColumns(design) : firstToEnter(context, design, first);
    const result = leastSquaresEstimates(context, design, columns);
    if ('obstacle' in result) {
      const suggestion = Math.ceil(Math.min(design.maxRank, columns.length) / 2);
      throw notApplicable(
        `The method does not apply: ${result.obstacle}. Its option "first" fits only the first ` +
          `variables to enter the Lasso: try first = ${suggestion}.`,
      );
    }
    return orderedSteps(context, problem, result);
  },
});

interface Obstacle {
  obstacle: string;
  /** The first column that those before it span, if that is the obstacle. */
  dependent?: number;
}

/** The estimates, or why they are not unique. O(nk² + k³) for k columns. */
export function leastSquaresEstimates(
  context: FitContext,
  design: DenseDesign,
  columns: readonly number[],
): SparseVector | Obstacle {
  if (columns.length > design.maxRank) {
    const rows = countOf(context.data.n, 'row');
    return { obstacle: `${rows} cannot determine ${countOf(columns.length, 'slope')}` };
  }
  const refit = new Refit(context, design, columns.length);
  const dependent = refit.select(columns);
  if (dependent !== undefined) {
    const name = context.data.names[dependent];
    return {
      obstacle: `${name} is a linear combination of other columns, or very nearly`,
      dependent,
    };
  }
  return refit.solve().estimates;
}

/** A column that leaves again still counts. A path that ends sooner gives fewer. */
function firstToEnter(
  { arena, monitor }: FitContext,
  design: DenseDesign,
  count: number,
): number[] {
  const seen = new Set<number>();
  for (const { entered } of lassoKnots(design, arena, { monitor })) {
    entered.forEach((j) => seen.add(j));
    if (seen.size >= count) {
      break;
    }
  }
  return [...seen].slice(0, count);
}
