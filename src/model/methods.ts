/** Every method and its options, for the experiment file, the command line and the Path tab. */
import * as z from 'zod';
import { formatNumber } from './format';
import type { Notice } from './notice';

/**
 * What lies between a path's steps. `knots`: the exact solution, linear in λ. `grid`: nothing, as
 * only the steps' own λ are solved. `sizes`: there is no λ, and step i has i variables.
 */
export type PathShape = 'knots' | 'grid' | 'sizes';

interface MethodDeclaration {
  label: string;
  summary: string;
  shape: PathShape;
  /** The response must have two values. */
  binary?: true;
  options: z.ZodObject;
}

const noOptions = z.strictObject({});

const gridOptions = z.strictObject({
  points: z
    .int()
    .min(2)
    .max(10_000)
    .default(100)
    .describe('How many values of λ to solve at, evenly spaced in log λ.'),
  minRatio: z
    .number()
    .gt(0)
    .lt(1)
    .optional()
    .describe('The last λ as a share of the first. Default: 0.001 if n > p, else 0.01.'),
});

const CONCAVITY = 'Where the penalty turns flat, in multiples of λ. Larger is more like the Lasso.';

const DECLARATIONS = {
  lasso: {
    label: 'Lasso',
    summary: 'The exact path of ℓ1-penalised least squares.',
    shape: 'knots',
    options: noOptions,
  },
  'least-squares': {
    label: 'Least squares',
    summary: 'Variables in order of the size of their least-squares estimates.',
    shape: 'sizes',
    options: z.strictObject({
      first: z
        .int()
        .min(1)
        .optional()
        .describe('Fit only the first this many variables to enter the Lasso. Default: all.'),
    }),
  },
  marginal: {
    label: 'Marginal regression',
    summary: 'Variables in order of the size of their slopes, each fitted alone.',
    shape: 'sizes',
    options: noOptions,
  },
  l0: {
    label: 'Best subset',
    summary: 'The best subset of each size: exact up to 40 variables, a heuristic beyond.',
    shape: 'sizes',
    options: z.strictObject({
      maxSize: z
        .int()
        .min(1)
        .optional()
        .describe(
          'The largest subset. Default: all, but n/2 (at most 500) past 40 variables, or past 25 with p well above n.',
        ),
      sigma: z
        .number()
        .positive()
        .optional()
        .describe(
          'The noise level for AIC, BIC and RIC. Default: the true one in an experiment; on data, each subset’s own estimate.',
        ),
    }),
  },
  scad: {
    label: 'SCAD',
    summary: 'Least squares with the smoothly clipped absolute deviation penalty.',
    shape: 'grid',
    options: z.strictObject({
      gamma: z.number().gt(2).default(3.7).describe(CONCAVITY),
      ...gridOptions.shape,
    }),
  },
  mcp: {
    label: 'MCP',
    summary: 'Least squares with the minimax concave penalty.',
    shape: 'grid',
    options: z.strictObject({
      gamma: z.number().gt(1).default(3).describe(CONCAVITY),
      ...gridOptions.shape,
    }),
  },
  'elastic-net': {
    label: 'Elastic net',
    summary: 'The exact path in the ℓ1 weight, with a fixed ridge weight.',
    shape: 'knots',
    options: z.strictObject({
      ridge: z
        .number()
        .positive()
        .default(0.1)
        .describe('The weight of ½‖b‖², on the same scale as λ.'),
    }),
  },
  'adaptive-lasso': {
    label: 'Adaptive Lasso',
    summary: 'The exact Lasso path with each penalty divided by the size of a first estimate.',
    shape: 'knots',
    options: z.strictObject({
      initial: z
        .enum(['least-squares', 'lasso', 'marginal'])
        .optional()
        .describe(
          'The first estimate. Default: least squares if n ≥ 2p, else the cross-validated Lasso.',
        ),
      gamma: z
        .number()
        .positive()
        .max(4)
        .default(1)
        .describe('The power of the first estimate in each weight.'),
    }),
  },
  'thresholded-lasso': {
    label: 'Thresholded Lasso',
    summary: 'The variables of one Lasso fit, in order of the size of their coefficients.',
    shape: 'sizes',
    options: z.strictObject({
      lambda: z
        .number()
        .min(0)
        .optional()
        .describe(
          'The fit’s λ: on the sum scale in an experiment, the mean scale on data. Default: by 10-fold cross-validation.',
        ),
    }),
  },
  dantzig: {
    label: 'Dantzig selector',
    summary: 'The exact path of the least ‖b‖₁ whose residual has no correlation above λ.',
    shape: 'knots',
    options: noOptions,
  },
  'logistic-lasso': {
    label: 'Logistic Lasso',
    summary: 'ℓ1-penalised logistic regression, for a response with two values.',
    shape: 'grid',
    binary: true,
    options: gridOptions,
  },
  amp: {
    label: 'AMP',
    summary: 'Approximate message passing, which reaches the Lasso on independent columns.',
    shape: 'grid',
    options: gridOptions,
  },
} satisfies Record<string, MethodDeclaration>;

export type MethodName = keyof typeof DECLARATIONS;
type SchemaOf<Name extends MethodName> = (typeof DECLARATIONS)[Name]['options'];
export type MethodOptions<Name extends MethodName> = keyof SchemaOf<Name>['shape'] extends never
  ? object
  : z.output<SchemaOf<Name>>;
export type GridOptions = z.output<typeof gridOptions>;

/** A method with its options, defaults filled in. */
export type MethodSpec = { [Name in MethodName]: { name: Name } & MethodOptions<Name> }[MethodName];

/** A method as a file gives it: by name alone, or with some of its options. */
type MethodInput =
  | MethodName
  | {
      [Name in MethodName]: { name: Name } & Partial<MethodOptions<Name>>;
    }[MethodName];

export const METHODS: Record<MethodName, MethodDeclaration> = DECLARATIONS;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

const [firstSpec, ...otherSpecs] = METHOD_NAMES.map((name) =>
  z
    .strictObject({ name: z.literal(name), ...METHODS[name].options.shape })
    .describe(METHODS[name].summary),
);
const specSchema = z.discriminatedUnion('name', [firstSpec, ...otherSpecs]);

export const methodSchema = z
  .union([z.enum(METHOD_NAMES), specSchema])
  .transform((method) =>
    typeof method === 'string' ? specSchema.parse({ name: method }) : method,
  ) as z.ZodType as z.ZodType<MethodSpec, MethodInput>;

/** The code of the notice that a method's answer is not proved to be the one it is named for. */
export const HEURISTIC = 'heuristic';

/** The method's name in a legend, with the options that differ from their defaults. */
export function methodLabel(
  { name, ...options }: MethodSpec,
  notices: readonly Notice[] = [],
): string {
  const defaults = METHODS[name].options.parse({});
  const changed = Object.entries(options)
    .filter(([key, value]) => value !== undefined && value !== defaults[key])
    .map(([key, value]) => `${key} = ${typeof value === 'number' ? formatNumber(value) : value}`);
  if (notices.some(({ code }) => code === HEURISTIC)) {
    changed.unshift('heuristic');
  }
  const { label } = METHODS[name];
  return changed.length > 0 ? `${label} (${changed.join(', ')})` : label;
}
