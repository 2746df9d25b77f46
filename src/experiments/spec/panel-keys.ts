/** The `plots` of an experiment file. */
import * as z from 'zod';
import { looksShape } from '../../model/figure/looks';
import { METHOD_NAMES } from '../methods';
import { effectsSchema } from '../../model/theory/prior';
import { shareSchema } from '../../model/theory/scenario';
import { regimeSchema, sigmaSchema } from '../../model/theory/theory';

/** What a file calls the two dimensions that are not swept keys. */
export const CASE = 'case';
export const METHOD = 'method';

/** In one `facet`. */
export const MOST_DIMENSIONS = 3;

export const theoryCurveSchema = z.strictObject({
  ...regimeSchema.shape,
  effects: effectsSchema
    .optional()
    .describe('With effects (for columns of unit norm), the curve of that prior is drawn too.'),
  sigma: sigmaSchema.optional().describe('The noise that goes with the effects. Default 1.'),
  label: z.string().max(200).optional().describe('Its legend entry. $…$ is mathematics.'),
});

const { title, xLabel, yLabel, xRange, yRange } = looksShape;

/** The keys that a panel of any kind takes. */
export const panelKeysSchema = z
  .object({
    cases: z.array(z.string()).min(1).describe('The labels of the cases to draw. Default: all.'),
    methods: z
      .array(z.union([z.enum(METHOD_NAMES), z.string()]))
      .min(1)
      .describe('The methods to draw, by name or by label. Default: all.'),
    facet: z
      .array(z.string().meta({ examples: [CASE, METHOD] }))
      .min(1)
      .max(MOST_DIMENSIONS)
      .describe(
        'Splits the plot into panels with shared axes, by keys of the "sweep", "case" or "method". ' +
          'One key wraps; of two, the first makes rows and the second columns.',
      ),
    theory: z
      .union([z.boolean(), z.array(theoryCurveSchema).min(1).max(20)], {
        error: 'must be true, false or a list of curves such as { "delta": 1, "epsilon": 0.2 }',
      })
      .describe('false hides the theory curves; a list draws those curves in their place.'),
    target: z
      .strictObject({
        tpp: shareSchema('A TPP').describe('The TPP to reach.'),
        fdp: shareSchema('An FDP').describe('The FDP to stay within.'),
      })
      .describe(
        'A point to mark on a plot of FDP against TPP, such as { "tpp": 0.8, "fdp": 0.1 }.',
      ),
    ...{ title, xLabel, yLabel, xRange, yRange },
  })
  .partial();

export type TheoryCurve = z.output<typeof theoryCurveSchema>;

/** It also holds its kind's own keys. */
export type PanelKeys = z.output<typeof panelKeysSchema> & { kind: string };
