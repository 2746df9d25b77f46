/** A method's path on a user's data. Every λ here is on the mean scale. */
import * as z from 'zod';
import type { MethodPath, MethodValidation } from './method-path';
import type { MethodSpec, PathShape } from './methods';
import type { Notice } from './notice';

export const pathOptionsSchema = z.object({
  minRatio: z
    .number()
    .min(0)
    .lt(1)
    .optional()
    .describe('End the path at this share of the largest λ (default for the Lasso: 0)')
    .meta({ valueName: 'R' }),
});

export const DEFAULT_FOLD_COUNT = 10;
export const DEFAULT_SEED = 1;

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
});

export type FoldOptions = z.infer<typeof foldOptionsSchema>;

export interface MethodChoice extends z.infer<typeof pathOptionsSchema> {
  method: MethodSpec;
  /** Also seeds the folds that some methods draw for themselves. */
  seed?: number;
}

/** A place where the support changes, or a point of a method's grid. */
export interface PathStep {
  /** Null for a method that orders variables without a λ. */
  lambda: number | null;
  entered: string[];
  left: string[];
  /** How many variables are selected just below the step. */
  size: number;
  tpp?: number;
  fdp?: number;
}

/** What the true coefficients say of a whole path. */
export interface Discoveries {
  /** The true variables among the `candidates`: the penalised columns, which a path selects from. */
  signals: string[];
  candidates: number;
  signalsBeforeFirstFalse: number | null;
  fdpAtFullPower: number | null;
  perfectRecovery: boolean;
  maxTpp: number;
}

/** A path without its coefficients: small enough for any thread or page. */
export interface PathOutline {
  n: number;
  p: number;
  label: string;
  shape: PathShape;
  lambdaMax: number | null;
  steps: PathStep[];
  end: Omit<MethodPath['end'], 'fit'>;
  /** The models that criteria such as BIC choose. */
  marks: { label: string; size: number }[];
  discoveries?: Discoveries;
  notices: Notice[];
}

/** The fit at one place on a path, in the data's own units. */
export interface NamedFit {
  lambda: number | null;
  /** Its λ, or its number of variables where the method has no λ. */
  position: number;
  intercept: number;
  /** The nonzero ones, in the order of the columns. */
  coefficients: { name: string; value: number; standardized: number; penalized: boolean }[];
}

export interface CrossValidation extends MethodValidation {
  folds: number;
  /** A fold could not be fitted at the smallest λ, so `lambdas` ends early. */
  cutShort: boolean;
}

/** Cross-validation, with the fits on all the rows at the two λ that it chooses. */
export interface Validation {
  cv: CrossValidation;
  fitMin: NamedFit;
  fit1se: NamedFit;
}
