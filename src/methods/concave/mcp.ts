import * as z from 'zod';
import { CONCAVITY } from './penalty';
import { ConcaveSolver } from './solver';
import { gridOptions, gridSteps } from '../shared/grid';
import { defineMethod } from '../method';

/** Zhang's penalty: its slope falls evenly from λ at zero to nothing at γλ. */
export const mcp = defineMethod({
  label: 'MCP',
  summary: 'Least squares with the minimax concave penalty.',
  shape: 'grid',
  options: z.strictObject({
    gamma: z.number().gt(1).default(3).describe(CONCAVITY),
    ...gridOptions.shape,
  }),

  steps(context, options) {
    const { gamma } = options;
    const penalty = [
      { from: 0, to: gamma, level: 1, bend: 1 / gamma },
      { from: gamma, to: Infinity, level: 0, bend: 0 },
    ];
    return gridSteps(context, options, new ConcaveSolver(context, penalty));
  },
});
