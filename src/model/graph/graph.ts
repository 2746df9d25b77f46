/** The graphical Lasso's options and results, as plain data. */
import * as z from 'zod';
import type { Notice } from '../core/notice';
import { dataOptionsSchema, type DataSource } from '../data/data-options';
import type { ReadReport } from '../data/dataset';

/** Time grows with the cube of the variables, and memory with their square. */
export const MOST_VARIABLES = 2000;
export const DEFAULT_GAMMA = 0.5;
export const DEFAULT_MAX_FDP = 0.1;

/** The data's options that concern a regression, and so mean nothing to a graph. */
export const REGRESSION_OPTIONS = {
  response: true,
  responseFile: true,
  responseSheet: true,
  byPosition: true,
  positive: true,
  intercept: true,
  standardize: true,
  unpenalized: true,
  penaltyFactors: true,
  groups: true,
} as const;

export const graphDataSchema = dataOptionsSchema.omit(REGRESSION_OPTIONS);

export function withoutRegression(source: DataSource): DataSource {
  return { ...graphDataSchema.parse(source), path: source.path };
}

export const graphOptionsSchema = z.object({
  gamma: z
    .number()
    .min(0)
    .max(10)
    .optional()
    .describe(`The extended BIC's γ: 0 is BIC, and more is sparser (default: ${DEFAULT_GAMMA})`)
    .meta({ valueName: 'γ' }),
  maxFdp: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe(
      `Choose among the graphs whose estimated share of false edges is at most this; 1 leaves the choice to the extended BIC alone (default: ${DEFAULT_MAX_FDP})`,
    )
    .meta({ valueName: 'q' }),
  top: z
    .int()
    .min(2)
    .max(MOST_VARIABLES)
    .optional()
    .describe('Use only this many columns, those of the largest variance')
    .meta({ valueName: 'N' }),
  truth: z
    .string()
    .min(1)
    .optional()
    .describe('The true edges: a pair of names on each line, or an adjacency matrix')
    .meta({ valueName: 'FILE' }),
});

export type GraphOptions = z.infer<typeof graphOptionsSchema>;

export interface GraphRequest extends GraphOptions {
  source: DataSource;
  /** Fit at these alone, in place of a path and a choice. */
  lambdas?: number[];
}

/** Pairs of variables, with a < b. */
export interface Edges {
  a: Int32Array;
  b: Int32Array;
}

/** The precision matrix Θ of the standardised variables at one λ. */
export interface GraphFit extends Edges {
  lambda: number;
  /** Θ_ab, parallel to the edges. */
  precision: Float64Array;
  diagonal: Float64Array;
  /** No optimality condition is broken by more than this. */
  violation: number;
  /** About how many of the edges are false, judged from the data alone. */
  estimatedFalse?: number;
  /** Of the maximum-likelihood fit with these edges, where the choice of λ needed that. */
  refit?: { ebic: number; partialCorrelations: Float64Array };
}

export interface GraphResult {
  names: string[];
  n: number;
  /** The sample size in the extended BIC: n, or less with unequal weights. */
  effectiveN: number;
  /** The least λ with no edge. */
  lambdaMax: number;
  /** By falling λ for a path, and else in the order asked for. */
  fits: GraphFit[];
  /** Of a path: which fit has the least extended BIC, among those within `maxFdp`. */
  choice?: { index: number; gamma: number; maxFdp: number };
  truth?: Edges;
  read: ReadReport;
  notices: Notice[];
}
