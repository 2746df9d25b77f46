/** The experiment file (`*.lasso.json`). Descriptions are the editor's hover help. */
import * as z from 'zod';
import { designOptionsSchema } from './data-options';
import { plotSchema, theoryCurveSchema } from './experiment-plots';
import { methodSchema } from './methods';
import { effectsSchema } from './prior';
import { sigmaSchema } from './theory';

const DESIGN_KINDS = [
  'gaussian',
  'rademacher',
  'genotype',
  'ar1',
  'equicorrelated',
  'block',
  'file',
] as const;

/** One flat object, so that a case can override any part. Each kind takes only some of the keys. */
const designSchema = z
  .strictObject({
    kind: z
      .enum(DESIGN_KINDS)
      .describe(
        'Independent entries: "gaussian" (the default), "rademacher" (±1) or "genotype" (0/1/2). ' +
          'Correlated Gaussian columns: "ar1", "equicorrelated" or "block". ' +
          'Your own table, with columns centred and scaled to unit norm: "file".',
      ),
    n: z.int().min(1).max(1e9).describe('Rows (observations).'),
    p: z.int().min(1).max(1e7).describe('Columns (variables).'),
    variance: z
      .number()
      .min(1e-12)
      .max(1e12)
      .describe('Variance of each entry. The default, 1/n, gives columns of about unit norm.'),
    sampling: z
      .enum(['matrix', 'gram'])
      .describe(
        '"matrix" (the default) draws X. "gram" draws only the inner products that the Lasso ' +
          'needs: the same distribution, much faster, for independent Gaussian designs.',
      ),
    rho: z
      .number()
      .gt(-1)
      .lt(1)
      .describe('Correlation: of neighbours (ar1), of all pairs, or within a block.'),
    blockSize: z.int().min(1).max(1e7).describe('Consecutive columns in each correlated block.'),
    maf: z
      .number()
      .min(1e-4)
      .max(0.5)
      .describe('Minor allele frequency of the genotypes. Default 0.3.'),
    path: z.string().min(1).describe('The table to plant signals in, relative to this file.'),
    ...designOptionsSchema.shape,
  })
  .partial()
  .describe('The matrix X.');

const signalSchema = z
  .strictObject({
    k: z.int().min(0).max(1e7).describe('The number of nonzero coefficients.'),
    epsilon: z
      .number()
      .gt(0)
      .lt(1)
      .describe('In place of k: each coefficient is nonzero with this probability.'),
    effects: effectsSchema,
    signs: z
      .enum(['fixed', 'random'])
      .describe('"fixed" (the default) keeps the signs of the effects; "random" tosses a coin.'),
    positions: z
      .union([z.enum(['random', 'first']), z.array(z.string()).min(1)], {
        error: 'must be "random", "first" or a list of column names in quotes',
      })
      .describe(
        'Where the signals lie: "random" (the default), "first", or a list of column names. ' +
          'Simulated columns are V1, V2, …',
      ),
  })
  .partial()
  .describe('The true coefficients β, drawn afresh for each replicate.');

/** The keys that a case may override and a sweep may vary. */
export const settingSchema = z
  .strictObject({
    design: designSchema,
    signal: signalSchema,
    sigma: sigmaSchema,
    response: z
      .enum(['linear', 'binary'])
      .describe(
        '"linear" (the default) is y = Xβ + σz. "binary" is 0 or 1 with log-odds Xβ, and has no σ.',
      ),
    methods: z
      .array(methodSchema)
      .min(1)
      .max(20)
      .describe('The selectors to compare on the same replicates. Default: the Lasso.'),
    replicates: z.int().min(1).max(1e6).describe('Independent draws of the data. Default 100.'),
    seed: z.int().describe('The same seed always gives the same numbers. Default 1.'),
    folds: z.int().min(2).max(1000).describe('Folds for "cross-validation" plots. Default 10.'),
  })
  .partial();

const caseSchema = z.strictObject({
  label: z.string().min(1).max(200).describe('Names the case in legends, and to plots.'),
  ...settingSchema.shape,
});

export const experimentSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional().describe('The version of the file format.'),
  title: z.string().max(200).optional().describe('A name for the experiment.'),
  description: z.string().max(1000).optional().describe('What it shows, in a sentence.'),
  ...settingSchema.shape,
  cases: z
    .array(caseSchema)
    .min(1)
    .max(100)
    .optional()
    .describe('Variants. Each overrides the keys above; design and signal merge key by key.'),
  sweep: z
    .record(z.string(), z.array(z.number()).min(1))
    .optional()
    .describe('Values for numeric keys, as in { "signal.k": [50, 100] }. All combinations run.')
    .meta({ examples: [{ 'signal.k': [50, 100, 150] }, { sigma: [0, 1] }] }),
  theory: z
    .array(theoryCurveSchema)
    .min(1)
    .max(20)
    .optional()
    .describe('Curves for "theory" plots. They need no design.'),
  plots: z
    .array(plotSchema)
    .max(50)
    .optional()
    .describe('What to draw. Left out, a standard set is drawn.'),
});

/** What a file holds. */
export type ExperimentFile = z.input<typeof experimentSchema>;
export type ParsedFile = z.output<typeof experimentSchema>;
export type SettingKeys = z.output<typeof settingSchema>;
export type DesignKeys = z.output<typeof designSchema>;
export type SignalKeys = z.output<typeof signalSchema>;
