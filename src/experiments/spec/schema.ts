/** The experiment file (`*.lasso.json`). Descriptions are the editor's hover help. */
import * as z from 'zod';
import { dataOptionsSchema } from '../../model/data/data-options';
import { panelKeysSchema, theoryCurveSchema } from './panel-keys';
import { plain } from '../../model/figure/label';
import { looksShape } from '../../model/figure/looks';
import { methodSchema } from '../methods';
import { effectsSchema } from '../../model/theory/prior';
import { sigmaSchema } from '../../model/theory/theory';
import { PLOT_KINDS } from '../plots';
import { idSchema } from './listed';
import { tableSchema } from './tables';

export const MOST_REPLICATES = 1_000_000;

/** How a user's table is read and penalised. Its columns are always centred and scaled. */
export const tableOptionsSchema = dataOptionsSchema.omit({ intercept: true, standardize: true });

const SIZE_KEYS = ['n', 'p', 'variance'];

export const KEYS_OF_DESIGN = {
  gaussian: [...SIZE_KEYS, 'sampling'],
  rademacher: SIZE_KEYS,
  genotype: [...SIZE_KEYS, 'maf'],
  ar1: [...SIZE_KEYS, 'rho'],
  equicorrelated: [...SIZE_KEYS, 'rho'],
  block: [...SIZE_KEYS, 'rho', 'blockSize'],
  file: ['path', ...Object.keys(tableOptionsSchema.shape)],
};

export type DesignKind = keyof typeof KEYS_OF_DESIGN;

/** One flat object, so that a case can override any part. Each kind takes only some of the keys. */
const designSchema = z
  .strictObject({
    kind: z
      .enum(Object.keys(KEYS_OF_DESIGN) as DesignKind[])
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
    ...tableOptionsSchema.shape,
  })
  .partial()
  .describe('The matrix X.');

const signalSchema = z
  .strictObject({
    k: z
      .int()
      .min(0)
      .max(1e7)
      .describe('The number of nonzero coefficients, or of groups if signals come in groups.'),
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
      .union([z.enum(['random', 'first', 'own']), z.array(z.string()).min(1)], {
        error: 'must be "random", "first", "own" or a list of column names in quotes',
      })
      .describe(
        'Where the signals lie: "random" (the default), "first", or a list of column names. ' +
          'Simulated columns are V1, V2, … Given coefficients stay at their "own" columns, or ' +
          'go to "random" ones; a "fit" must say which.',
      ),
    groupSize: z
      .int()
      .min(1)
      .max(1e7)
      .describe(
        'Signals come in groups of this many neighbouring columns. Then k and epsilon count ' +
          'groups, and so do the discoveries of every method.',
      ),
    grouped: z
      .boolean()
      .describe(
        'In place of groupSize, on a "file" design: the groups are its factors and those of its ' +
          '"groups". Default: true if it has "groups".',
      ),
    coefficients: z
      .string()
      .min(1)
      .describe(
        'In place of k and effects: a file of coefficients, relative to this file. By name (those ' +
          'left out are 0), or p of them in order. On a "file" design, in the units of its columns.',
      ),
    column: z
      .union([z.int().min(1), z.string().min(1)], {
        error: 'must be a number from 1, or a heading in quotes',
      })
      .describe('If "coefficients" holds several fits, the one to use: its number or its heading.'),
    fit: z
      .enum(['cv1se', 'cvMin'])
      .describe(
        'In place of k and effects, on a "file" design: least squares on the variables that the ' +
          'cross-validated Lasso keeps for your own response. σ then defaults to its estimate.',
      ),
  })
  .partial()
  .describe('The true coefficients β: drawn afresh for each replicate, or given.');

const noiseSchema = z
  .strictObject({
    kind: z
      .enum(['gaussian', 't', 'laplace'])
      .describe('"gaussian" (the default), Student’s "t" or "laplace".'),
    df: z
      .number()
      .gt(2, 'must be above 2, or the noise has no variance for "sigma" to set')
      .max(1e6)
      .optional()
      .describe('The degrees of freedom of "t": above 2. Fewer give heavier tails.'),
  })
  .describe('The law of the noise. Each is scaled to the standard deviation σ.');

/** The keys that a case may override and a sweep may vary. */
export const settingSchema = z
  .strictObject({
    design: designSchema,
    signal: signalSchema,
    sigma: sigmaSchema,
    snr: z
      .number()
      .min(1e-12)
      .max(1e12)
      .describe('In place of sigma: the signal-to-noise ratio E‖Xβ‖²/(nσ²), from which σ follows.'),
    noise: noiseSchema,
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
    replicates: z
      .int()
      .min(1)
      .max(MOST_REPLICATES)
      .describe('Independent draws of the data. Default 100.'),
    seed: z.int().describe('The same seed always gives the same numbers. Default 1.'),
    folds: z
      .int()
      .min(2)
      .max(1000)
      .describe('Folds of cross-validation, the same for every method. Default 10.'),
  })
  .partial();

const caseSchema = z.strictObject({
  label: z.string().min(1).max(200).describe('Names the case in legends, and to plots.'),
  ...settingSchema.shape,
});

const kindHelp = Object.entries(PLOT_KINDS).map(
  ([name, { shows }]) => `"${name}": ${plain(shows)}.`,
);
const ownKeys = Object.values(PLOT_KINDS).flatMap(({ keys }) => Object.entries(keys?.shape ?? {}));

const panelSchema = z.strictObject({
  kind: z.enum(Object.keys(PLOT_KINDS)).describe(kindHelp.join('\n')),
  ...panelKeysSchema.shape,
  ...(Object.fromEntries(ownKeys) as object),
});

const plotSchema = z.strictObject({
  id: idSchema
    .optional()
    .describe('Names the plot, to choose it by and for exported files. Default: its kind.'),
  ...panelSchema.partial().shape,
  panels: z
    .array(panelSchema)
    .min(1)
    .max(12)
    .optional()
    .describe('In place of "kind": several plots that make one figure.'),
  ...looksShape,
  outputs: z
    .array(z.string().min(1))
    .max(20)
    .optional()
    .describe('Files (.pdf, .svg, .tex or .csv) to keep up to date, relative to this file.'),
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
  store: z
    .string()
    .min(1)
    .optional()
    .describe(
      'A folder, relative to this file, that keeps finished replicates. A run computes only what ' +
        'it lacks, and the preview draws what it holds.',
    ),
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
  tables: z
    .array(tableSchema)
    .max(50)
    .optional()
    .describe('Means and standard errors of chosen measures, by case, swept value and method.'),
});

/** What gives experiment files their completion and hover help. VS Code reads draft-07 in full. */
export function experimentJsonSchema(): object {
  return {
    ...z.toJSONSchema(experimentSchema, { target: 'draft-7', io: 'input' }),
    title: 'Lasso Lens experiment',
    allowComments: true,
    allowTrailingCommas: true,
  };
}

/** What a file holds. */
export type ExperimentFile = z.input<typeof experimentSchema>;
export type ParsedFile = z.output<typeof experimentSchema>;
export type SettingKeys = z.output<typeof settingSchema>;
export type DesignKeys = z.output<typeof designSchema>;
export type PlotKeys = z.output<typeof plotSchema>;
export type SignalKeys = z.output<typeof signalSchema>;
