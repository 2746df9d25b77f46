/** The options of every question about a data file. An absent one is detected or has its default. */
import * as z from 'zod';

const names = z.array(z.string());
const file = z.string().min(1);

export const readOptionsSchema = z.object({
  delimiter: z
    .string()
    .regex(
      /^(tab|\\t|space|comma|semicolon|[^"\r\n\d\uFEFF])$/,
      'expected a character, tab or space',
    )
    .optional()
    .describe('What separates the fields: a character, tab or space'),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark'),
  encoding: z
    .string()
    .min(1)
    .optional()
    .describe('The text encoding, such as windows-1252 (default: UTF-8, or the byte-order mark)'),
  header: z.boolean().optional().describe('Whether the first row holds names'),
  rowNames: z.boolean().optional().describe('Whether the first column holds row labels'),
  skip: z.int().min(0).optional().describe('Lines to pass over before the table'),
  skipLast: z.int().min(0).optional().describe('Rows to leave out at the end, such as totals'),
  na: names.optional().describe('Further spellings of a missing value, such as -999'),
  transpose: z.boolean().optional().describe('The variables are in rows'),
  factor: names.optional().describe('Columns to code as indicators, whatever they hold'),
});

export const designOptionsSchema = z.object({
  response: z.string().optional().describe('The response column (default: the one called y)'),
  exclude: names.optional().describe('Columns that are not predictors'),
  include: names.optional().describe('Predictors to keep though called y or equal to the response'),
  missing: z
    .enum(['error', 'drop-rows'])
    .optional()
    .describe('What to do about missing or infinite values (default: error)'),
  ...readOptionsSchema.shape,
});

export const dataOptionsSchema = z.object({
  responseFile: file.optional().describe('A second file that holds the response'),
  intercept: z.boolean().optional().describe('Fit an intercept (default: yes)'),
  standardize: z.boolean().optional().describe('Scale the columns to variance 1 (default: yes)'),
  unpenalized: names.optional().describe('Predictors that are always in the model'),
  penaltyFactors: file
    .optional()
    .describe('A file of penalty factors: by name (those left out are 1), or p of them in order'),
  ...designOptionsSchema.shape,
});

export const truthOptionsSchema = z.object({
  truth: file
    .optional()
    .describe('A file of true coefficients: by name (those left out are 0), or p of them in order'),
  support: names.optional().describe('The true variables, in place of a file of coefficients'),
  signs: z
    .array(z.enum(['+', '-']))
    .optional()
    .describe('The signs of the variables of the support (default: all +)'),
});

export type ReadOptions = z.infer<typeof readOptionsSchema>;
export type DesignOptions = z.infer<typeof designOptionsSchema>;
export type DataOptions = z.infer<typeof dataOptionsSchema>;
export type TruthOptions = z.infer<typeof truthOptionsSchema>;

export interface DataSource extends DataOptions {
  path: string;
}
