/** The `plots` of an experiment file. */
import * as z from 'zod';
import { looksShape } from './figure-looks';
import { METHOD_NAMES } from './methods';
import { effectsSchema } from './prior';
import { regimeSchema, sigmaSchema } from './theory';

export const theoryCurveSchema = z.strictObject({
  ...regimeSchema.shape,
  effects: effectsSchema
    .optional()
    .describe('With effects (for columns of unit norm), the curve of that prior is drawn too.'),
  sigma: sigmaSchema.optional().describe('The noise that goes with the effects. Default 1.'),
  label: z.string().max(200).optional().describe('Its legend entry. $…$ is mathematics.'),
});

const PLOT_KINDS = {
  paths: 'FDP against TPP along single paths',
  'mean-fdp': 'mean FDP against TPP, with a band',
  'mean-by-lambda': 'mean FDP against mean TPP, averaged at each λ',
  'first-false': 'histogram of the TPP at the first false discovery',
  'full-power': 'histogram of the FDP when TPP first is 1',
  'first-false-rank': 'rank of the first false discovery against the swept key',
  'cross-validation': "where cross-validation's λ lands",
  theory: 'theory curves alone',
  'phase-transition': "basis pursuit's success rate over δ and ε",
};

export type PlotKind = keyof typeof PLOT_KINDS;

const kindSchema = z.enum(Object.keys(PLOT_KINDS) as PlotKind[]).describe(
  Object.entries(PLOT_KINDS)
    .map(([kind, what]) => `"${kind}": ${what}.`)
    .join('\n'),
);

const contentShape = z
  .object({
    cases: z.array(z.string()).min(1).describe('The labels of the cases to draw. Default: all.'),
    methods: z.array(z.enum(METHOD_NAMES)).min(1).describe('The methods to draw. Default: all.'),
    theory: z
      .union([z.boolean(), z.array(theoryCurveSchema).min(1).max(20)], {
        error: 'must be true, false or a list of curves such as { "delta": 1, "epsilon": 0.2 }',
      })
      .describe('false hides the theory curves; a list draws those curves in their place.'),
    count: z.int().min(1).max(100).describe('For "paths": how many to draw. Default 10.'),
    until: z
      .enum(['full-power', 'end'])
      .describe('For "paths": how far they run. Default "full-power".'),
    band: z
      .enum(['confidence', 'spread', 'none'])
      .describe(
        'For "mean-fdp": "confidence" (the default) is the mean ± 1.96 standard errors, ' +
          '"spread" the mean ± 1 standard deviation.',
      ),
  })
  .partial().shape;

const { title, xLabel, yLabel, xRange, yRange } = looksShape;

const panelSchema = z.strictObject({
  kind: kindSchema,
  ...contentShape,
  ...{ title, xLabel, yLabel, xRange, yRange },
});

export const plotSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[A-Za-z0-9][\w.-]{0,79}$/, 'must be a short name of letters, digits, - and _')
    .optional()
    .describe('Names the plot, for --plot and for exported files. Default: its kind.'),
  kind: kindSchema.optional(),
  panels: z
    .array(panelSchema)
    .min(1)
    .max(12)
    .optional()
    .describe('In place of "kind": several plots that make one figure.'),
  ...contentShape,
  ...looksShape,
  outputs: z
    .array(z.string().min(1))
    .max(20)
    .optional()
    .describe('Files (.pdf, .svg, .tex or .csv) to keep up to date, relative to this file.'),
});

export type TheoryCurve = z.output<typeof theoryCurveSchema>;
export type PlotKeys = z.output<typeof plotSchema>;
export type PanelKeys = z.output<typeof panelSchema>;
