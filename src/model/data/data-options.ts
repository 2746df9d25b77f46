/**
 * The options of every question about a data file. An absent one is detected or has its default.
 * Each is declared here alone: its flag, its key in an experiment file and its control follow.
 */
import * as z from 'zod';
import type { OptionValue } from '../core/remedy';

/** How the Dataset view offers an option. */
export interface OptionControl {
  label: string;
  /** The row of the reading form. An option without one is in the toolbar. */
  row?: 'Text' | 'Layout' | 'Values' | 'Columns' | 'Files';
  input?: 'text' | 'list' | 'count' | 'columns' | 'file' | 'sheet';
  placeholder?: string;
  /** For a list to choose from: each value, and what it is called. */
  choices?: [value: string | boolean, name: string][];
  /** What no choice is called, if not "Detect". */
  unset?: string;
  /** For a checkbox: the value when it is ticked. */
  ticked?: string | boolean;
}

const controls = z.registry<OptionControl>();

function option<Type extends z.ZodType>(type: Type, help: string, control: OptionControl): Type {
  const schema = type.describe(help);
  controls.add(schema, control);
  return schema;
}

const names = z.array(z.string()).optional().meta({ valueName: 'a,b' });
const file = z.string().min(1).optional().meta({ valueName: 'FILE' });
const name = z.string().optional().meta({ valueName: 'NAME' });
const count = z.int().min(0).optional().meta({ valueName: 'N' });
const choice = z.boolean().optional();
const delimiter = z
  .string()
  .regex(/^(tab|\\t|space|comma|semicolon|[^"\r\n\d\uFEFF])$/, 'expected a character, tab or space')
  .optional();

const YES_NO: OptionControl['choices'] = [
  [true, 'Yes'],
  [false, 'No'],
];
const COUNT = { row: 'Layout', input: 'count' } as const;
const COLUMNS = { row: 'Columns', input: 'columns' } as const;
const FILE = { row: 'Files', input: 'file' } as const;

export const readOptionsSchema = z.object({
  sheet: option(name, "A workbook's sheet (default: the only one with a table)", {
    label: 'Sheet',
    row: 'Text',
    input: 'sheet',
  }),
  delimiter: option(delimiter, 'What separates the fields: a character, tab or space', {
    label: 'Delimiter',
    row: 'Text',
    choices: [
      [',', 'Comma'],
      [';', 'Semicolon'],
      ['tab', 'Tab'],
      ['space', 'Spaces'],
      ['|', 'Bar'],
      [':', 'Colon'],
    ],
  }),
  decimal: option(z.enum(['.', ',']).optional(), 'The decimal mark', {
    label: 'Decimal mark',
    row: 'Text',
    choices: [
      ['.', 'Point'],
      [',', 'Comma'],
    ],
  }),
  encoding: option(
    name,
    'The text encoding, such as windows-1252 (default: UTF-8, or the byte-order mark)',
    { label: 'Encoding', row: 'Text', input: 'text', placeholder: 'UTF-8' },
  ),
  header: option(choice, 'Whether the first row holds names', {
    label: 'Header',
    row: 'Layout',
    choices: YES_NO,
  }),
  rowNames: option(choice, 'Whether the first column holds row labels', {
    label: 'Row labels',
    row: 'Layout',
    choices: YES_NO,
  }),
  skip: option(count, 'Lines to pass over before the table', {
    label: 'Skip first lines',
    ...COUNT,
  }),
  headerRows: option(
    count.unwrap().min(1).optional().meta({ valueName: 'N' }),
    'Rows in the header: the names, then units or descriptions to pass over',
    { label: 'Header rows', ...COUNT },
  ),
  skipLast: option(count, 'Rows to leave out at the end, such as totals', {
    label: 'Skip last rows',
    ...COUNT,
  }),
  na: option(
    names,
    'Further spellings of a missing value, such as -999, or age=-9 for one column',
    {
      label: 'Also missing',
      row: 'Values',
      input: 'list',
      placeholder: 'such as -999',
    },
  ),
  notNa: option(
    names,
    'What is not missing though it looks so: NA as a level, region=NA, or -999 as a number',
    { label: 'Not missing', row: 'Values', input: 'list', placeholder: 'such as region=NA' },
  ),
  censored: option(
    z.enum(['half', 'limit', 'missing']).optional(),
    'What stands for a value beyond a limit of detection, such as <4.2',
    {
      label: 'Beyond a limit',
      row: 'Values',
      unset: 'Ask',
      choices: [
        ['half', 'Half the limit'],
        ['limit', 'The limit'],
        ['missing', 'Missing'],
      ],
    },
  ),
  transpose: option(choice, 'The variables are in rows', {
    label: 'Variables in rows',
    row: 'Layout',
    ticked: true,
  }),
  factor: option(names, 'Columns to code as indicators, whatever they hold', {
    label: 'Treat as factors',
    ...COLUMNS,
  }),
  number: option(
    names,
    'Columns to use as numbers, though they look like identifiers, codes or dates',
    { label: 'Treat as numbers', ...COLUMNS },
  ),
});

export const designOptionsSchema = z.object({
  response: option(name, 'The response column (default: the one called y)', { label: 'Response' }),
  weights: option(
    name.meta({ valueName: 'COLUMN' }),
    'The column that weights the rows. Only ratios matter, and 0 leaves a row out',
    { label: 'Weights', row: 'Columns', input: 'text', placeholder: 'a column’s name' },
  ),
  exclude: option(names, 'Columns that are not predictors', { label: 'Exclude', ...COLUMNS }),
  include: option(names, 'Columns to keep though they look like the response or an identifier', {
    label: 'Keep as predictors',
    ...COLUMNS,
  }),
  key: option(
    names,
    "Columns that identify the rows, and match them to a second file's; eid=IID if its name differs",
    { label: 'Key', row: 'Files', input: 'list', placeholder: 'such as eid=IID' },
  ),
  baseline: option(
    names.meta({ valueName: 'COLUMN=LEVEL' }),
    "A factor's level that has no indicator (default: the first)",
    { label: 'Baselines', row: 'Values', input: 'list', placeholder: 'such as arm=control' },
  ),
  missing: option(
    z.enum(['error', 'drop-rows']).optional(),
    'What to do about missing or infinite values (default: error)',
    { label: 'Drop incomplete rows', row: 'Values', ticked: 'drop-rows' },
  ),
  ...readOptionsSchema.shape,
});

export const dataOptionsSchema = z.object({
  responseFile: option(file, 'A second file that holds the response', {
    label: 'Response file',
    ...FILE,
  }),
  responseSheet: option(name, "The response file's sheet, if it is a workbook with several", {
    label: 'Response sheet',
    row: 'Files',
    input: 'text',
  }),
  ...designOptionsSchema.shape,
  byPosition: option(choice, "Match a second file's rows by position, whatever their labels", {
    label: 'Match by position',
    row: 'Files',
    ticked: true,
  }),
  positive: option(
    name.meta({ valueName: 'LEVEL' }),
    'Of a response with two values, the one that is modelled (default: the later in order)',
    { label: 'Modelled level' },
  ),
  intercept: option(choice, 'Fit an intercept (default: yes)', { label: 'Intercept' }),
  standardize: option(choice, 'Scale the columns to variance 1 (default: yes)', {
    label: 'Standardise',
  }),
  unpenalized: option(names, 'Predictors that are always in the model', {
    label: 'Unpenalised',
    ...COLUMNS,
  }),
  penaltyFactors: option(
    file,
    'Penalty factors: by name (those left out are 1), or p of them in order',
    { label: 'Penalty factors', ...FILE },
  ),
  groups: option(
    file,
    'Groups for the group Lasso, in columns name and group (default: each factor is one)',
    { label: 'Groups', ...FILE },
  ),
});

/** For a question about single columns, which groups would not change. */
export const ungroupedOptionsSchema = dataOptionsSchema.omit({ groups: true });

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

/** The keys of a source that name files. */
export const FILE_KEYS = ['path', 'responseFile', 'penaltyFactors', 'groups'] as const;

export function filesOfSource(source: DataSource): string[] {
  return FILE_KEYS.flatMap((key) => source[key] ?? []);
}

/** A terminal command on a data file, with its options by key. */
export interface CommandChoices {
  name: string;
  path: string;
  options: Record<string, OptionValue | undefined>;
}

/** By the option's key, in the order of the schema. */
export const DATA_CONTROLS = Object.fromEntries(
  Object.entries(dataOptionsSchema.shape).map(([key, schema]) => [key, controls.get(schema)]),
) as Record<keyof DataOptions, OptionControl>;

export function controlOf(key: string): OptionControl | undefined {
  return Object.hasOwn(DATA_CONTROLS, key) ? DATA_CONTROLS[key as keyof DataOptions] : undefined;
}
