import * as z from 'zod';
import { CONCAVITY } from './penalty';
import { ConcaveSolver } from './solver';
import { gridOptions, gridSteps } from '../shared/grid';
import { defineMethod } from '../method';

/** Fan and Li's penalty: the Lasso's slope up to λ, falling evenly to zero at γλ. */
export const scad = defineMethod({
  label: 'SCAD',
  summary: 'Least squares with the smoothly clipped absolute deviation penalty.',
  shape: 'grid',
  options: z.strictObject({
    gamma: z.number().gt(2).default(3.7).describe(CONCAVITY),
    ...gridOptions.shape,
  }),

  steps(context, options) {
    const { gamma } = options;
    const penalty = [
      { from: 0, to: 1, level: 1, bend: 0 },
      { from: 1, to: gamma, level: gamma / (gamma - 1), bend: 1 / (gamma - 1) },
      { from: gamma, to: Infinity, level: 0, bend: 0 },
    ];
    return gridSteps(context, options, new ConcaveSolver(context, penalty));
  },
});
