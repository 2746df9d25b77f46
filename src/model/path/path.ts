/** A method's path on a user's data. Every λ here is on the mean scale. */
import * as z from 'zod';
import type { PathShape } from './fit-at';
import type { Notice } from '../core/notice';

export const pathOptionsSchema = z.object({
  minRatio: z
    .number()
    .min(0)
    .lt(1)
    .optional()
    .describe('End the path at this share of the largest λ (default: as far as is needed)')
    .meta({ valueName: 'R' }),
});

export const DEFAULT_FOLD_COUNT = 10;
export const DEFAULT_SEED = 1;

const measureSchema = z.enum(['squared-error', 'deviance', 'misclassification', 'auc']);

export type ErrorMeasure = z.infer<typeof measureSchema>;

export const foldOptionsSchema = z.object({
  cv: z
    .int()
    .min(2)
    .optional()
    .describe('Cross-validate over this many random folds')
    .meta({ valueName: 'K' }),
  seed: z
    .int()
    .optional()
    .describe(`Seed of the random folds (default: ${DEFAULT_SEED})`)
    .meta({ valueName: 'S' }),
  folds: z
    .string()
    .optional()
    .describe('Cross-validate over the folds in this file: one label for each row')
    .meta({ valueName: 'F' }),
  measure: measureSchema
    .optional()
    .describe(
      'What cross-validation scores (default: squared-error, or deviance for a logistic fit)',
    ),
});

export type FoldOptions = z.infer<typeof foldOptionsSchema>;

/** A method's name and options as a form or a command line gives them, still to be checked. */
export interface MethodRequest {
  name: string;
  [option: string]: unknown;
}

export interface MethodField {
  key: string;
  description: string;
  default?: number | string;
  /** Absent for a number. */
  choices?: string[];
}

/** What a form needs to offer a method. */
export interface MethodDescription {
  name: string;
  label: string;
  summary: string;
  shape: PathShape;
  /** What cross-validation can score, the default first. */
  measures: ErrorMeasure[];
  fields: MethodField[];
}

export interface MethodChoice extends z.infer<typeof pathOptionsSchema> {
  method: MethodRequest;
  /** Also seeds the folds that some methods draw for themselves. */
  seed?: number;
}

/** A place on a path: a λ or a size and, on a relaxed path, a blend other than its own. */
export type PathPlace = Pick<NamedFit, 'position' | 'gamma'>;

/** Of the selected penalised variables. At a knot it holds just below the knot's λ. */
export interface SupportChange<Variable> {
  entered: Variable[];
  left: Variable[];
}

/** A place where the support changes, or a point of a method's grid. */
export interface PathStep<Variable = string> extends SupportChange<Variable> {
  /** Null for a method that orders variables without a λ. */
  lambda: number | null;
  /** How many variables are selected just below the step. */
  size: number;
  /** For best subset: whether it is proved that no subset of this size fits better. */
  proved?: boolean;
  tpp?: number;
  fdp?: number;
}

/**
 * `saturated`: a grid stopped because nothing is left to enter, or to fit. `unfinished`: this is
 * only the start of a path, taken while it was being followed.
 */
export type EndReason =
  | 'complete'
  | 'unfinished'
  | 'min-lambda'
  | 'saturated'
  | 'max-size'
  | 'budget'
  | 'uncertified'
  | 'not-converged';

export interface PathEnd {
  lambda: number | null;
  reason: EndReason;
  /** The path ends at a floor that the user set. */
  setByUser?: true;
}

/** What the true coefficients say of a whole path. */
export interface PathScore {
  /** The true variables among the `candidates`: the penalised columns, which a path selects from. */
  signals: string[];
  candidates: number;
  signalsBeforeFirstFalse: number | null;
  fdpAtFullPower: number | null;
  perfectRecovery: boolean;
  maxTpp: number;
}

/** A path without its coefficients: small enough for any thread or page. */
export interface PathFacts {
  n: number;
  p: number;
  /** The name of the column that weights the rows. */
  weights?: string;
  label: string;
  shape: PathShape;
  lambdaMax: number | null;
  /** If the method selects these whole, then the steps and the discoveries name and count them. */
  groups?: { name: string; variables: string[] }[];
  steps: PathStep[];
  end: PathEnd;
  /** The models that criteria such as BIC choose. */
  marks: { label: string; size: number }[];
  discoveries?: PathScore;
  notices: Notice[];
}

export interface PathOutline extends PathFacts {
  headline: string;
  /** How long the path is, and where it ends. */
  extent: string;
}

/** The fit at one place on a path, in the data's own units. */
export interface NamedFit {
  lambda: number | null;
  /** Its λ, or its number of variables where the method has no λ. */
  position: number;
  /** Of a relaxed fit: the Lasso's share of the blend. */
  gamma?: number;
  intercept: number;
  /** The nonzero ones, in the order of the columns. */
  coefficients: {
    name: string;
    value: number;
    standardized: number;
    penalized: boolean;
    group?: string;
  }[];
}

/**
 * Why cross-validation went no further down. `past-minimum` and `level`: the least error was found.
 * Otherwise a smaller λ may be better, but the user's `floor`, a fold that was `cut-short`, or
 * double `precision` stood in the way.
 */
export type ValidationEnd = 'past-minimum' | 'level' | 'floor' | 'cut-short' | 'precision';

export interface CrossValidation {
  measure: ErrorMeasure;
  folds: number;
  end: ValidationEnd;
  /** A fold could not be fitted at the smallest λ, so `lambdas` ends early. */
  cutShort: boolean;
  lambdaMin: number;
  /** The largest λ whose error is within one standard error of the least. */
  lambda1se: number;
  /** Falling. `mean` and `se` are parallel to it. */
  lambdas: number[];
  mean: number[];
  se: number[];
  /** Of a relaxed fit: the blends that go with the two λ. `mean` and `se` are those of `gammaMin`. */
  gammaMin?: number;
  gamma1se?: number;
  byGamma?: { gamma: number; mean: number[]; se: number[] }[];
}

/** Cross-validation, with the fits on all the rows at the two λ that it chooses. */
export interface Validation {
  cv: CrossValidation;
  fitMin: NamedFit;
  fit1se: NamedFit;
  headline: string;
  notices: Notice[];
}

/** The Lasso's estimated false discovery rate at each of some λ. */
export interface FdrCurve {
  lambdas: number[];
  estimate: number[];
}

/** Each measure that suits the fit, over the new `rows` that have a response. */
export type HeldOutErrors = { rows: number; weighted?: true } & Partial<
  Record<ErrorMeasure, number>
>;

export interface Prediction extends Pick<NamedFit, 'lambda' | 'position' | 'gamma'> {
  /** One for each new row; null where a predictor is missing. */
  values: (number | null)[];
  heldOut?: HeldOutErrors;
}

export interface Predictions {
  rowLabels?: string[];
  /** Of a logistic fit: the level whose probability is predicted. */
  probabilityOf?: string;
  fits: Prediction[];
  notices: Notice[];
}
