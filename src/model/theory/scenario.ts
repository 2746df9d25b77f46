/** The sizes and effects that the theory is asked about, as the diagram's controls and the `boundary` command give it. */
import * as z from 'zod';
import type { Effect } from './prior';
import { deltaSchema, epsilonSchema, sigmaSchema, type PriorModel, type Regime } from './theory';

const MOST_COLUMNS = 1e9;

function countSchema(symbol: string, least: number, most: number): z.ZodInt {
  const error = `${symbol} must be a whole number from ${least} to ${most.toExponential()}.`;
  return z.int({ error }).min(least).max(most);
}

export const scenarioSchema = z.object({
  delta: deltaSchema.optional().meta({ valueName: 'D', description: deltaSchema.description }),
  epsilon: epsilonSchema
    .optional()
    .meta({ valueName: 'E', description: epsilonSchema.description }),
  n: countSchema('n', 1, 1e15)
    .optional()
    .meta({ valueName: 'N', description: 'Rows. With p and k, in place of δ and ε.' }),
  p: countSchema('p', 2, MOST_COLUMNS).optional().meta({ valueName: 'P', description: 'Columns.' }),
  k: countSchema('k', 1, MOST_COLUMNS)
    .optional()
    .meta({ valueName: 'K', description: 'Signals: the columns whose coefficient is not 0.' }),
  effects: z.string().optional().meta({
    valueName: 'value:weight,…',
    description: 'The signals’ coefficients, such as 4 or 50:0.5,0.1:0.5. Adds their own curve.',
  }),
  sigma: sigmaSchema.optional().meta({ valueName: 'S', description: sigmaSchema.description }),
  variance: z
    .number({ error: 'The variance must be a finite number above 0.' })
    .positive()
    .optional()
    .meta({
      valueName: 'V',
      description: 'Of the design’s entries: 1 for standardised columns. The default is 1/n.',
    }),
});

export type ScenarioOptions = z.output<typeof scenarioSchema>;

export interface Counts {
  n: number;
  p: number;
  k: number;
}

export interface Prior {
  effects: Effect[];
  sigma: number;
  /** Of the design's entries. When absent it is 1/n, whatever n is. */
  variance?: number;
}

/** Options that have been checked against each other. */
export interface Scenario extends Regime {
  counts?: Counts;
  prior?: Prior;
  /** The prior in this regime. */
  model?: PriorModel;
}

/** A TPP or an FDP. */
export function shareSchema(name: string): z.ZodNumber {
  return z
    .number({ error: `${name} must lie between 0 and 1: write 0.9 for 90%.` })
    .min(0)
    .max(1);
}
