/** The options of every question about a data file. An absent one is detected or has its default. */
import * as z from 'zod';

const names = z.array(z.string()).optional().meta({ valueName: 'a,b' });
const file = z.string().min(1).optional().meta({ valueName: 'FILE' });
const name = z.string().optional().meta({ valueName: 'NAME' });
const count = z.int().min(0).optional().meta({ valueName: 'N' });
const choice = z.boolean().optional();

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
  encoding: name.describe(
    'The text encoding, such as windows-1252 (default: UTF-8, or the byte-order mark)',
  ),
  header: choice.describe('Whether the first row holds names'),
  rowNames: choice.describe('Whether the first column holds row labels'),
  skip: count.describe('Lines to pass over before the table'),
  skipLast: count.describe('Rows to leave out at the end, such as totals'),
  na: names.describe('Further spellings of a missing value, such as -999'),
  transpose: choice.describe('The variables are in rows'),
  factor: names.describe('Columns to code as indicators, whatever they hold'),
});

export const designOptionsSchema = z.object({
  response: name.describe('The response column (default: the one called y)'),
  exclude: names.describe('Columns that are not predictors'),
  include: names.describe('Columns to keep though they look like the response or an identifier'),
  missing: z
    .enum(['error', 'drop-rows'])
    .optional()
    .describe('What to do about missing or infinite values (default: error)'),
  ...readOptionsSchema.shape,
});

export const dataOptionsSchema = z.object({
  responseFile: file.describe('A second file that holds the response'),
  ...designOptionsSchema.shape,
  intercept: choice.describe('Fit an intercept (default: yes)'),
  standardize: choice.describe('Scale the columns to variance 1 (default: yes)'),
  unpenalized: names.describe('Predictors that are always in the model'),
  penaltyFactors: file.describe(
    'Penalty factors: by name (those left out are 1), or p of them in order',
  ),
});

export const truthOptionsSchema = z.object({
  truth: file.describe('True coefficients: by name (those left out are 0), or p of them in order'),
  support: names.describe('The true variables, in place of a file of coefficients'),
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
