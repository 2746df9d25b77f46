/** The question "which variables can I report?" on a data file, and all that is computed for it. */
import * as z from 'zod';
import type { Notice } from '../core/notice';
import type { DataSource } from '../data/data-options';
import type { ReadReport } from '../data/dataset';
import { DEFAULT_FOLD_COUNT, DEFAULT_SEED, foldOptionsSchema } from '../path/path';
import type { CalibrationEvidence } from './calibration';
import type { Evidence, Guarantee } from './evidence';
import { PROCEDURE_NAMES, procedureOptionsSchema } from './procedures';

const { seed, cv, folds } = foldOptionsSchema.shape;

/** The level is not among these, since no computation depends on it. */
export const discoveryOptionsSchema = z.object({
  procedure: z
    .enum(['auto', ...PROCEDURE_NAMES])
    .optional()
    .describe('auto (the default) is bh if n ≥ 2p and the response is not binary, else model-x'),
  seed: seed.describe(`Seed of the draws, folds and calibration (default: ${DEFAULT_SEED})`),
  ...procedureOptionsSchema.shape,
  cv: cv.describe(`Folds of the Lasso whose lists are judged (default: ${DEFAULT_FOLD_COUNT})`),
  folds: folds.describe('Its folds from this file: one label for each row'),
});

export type DiscoveryOptions = z.infer<typeof discoveryOptionsSchema>;

export interface DiscoveryRequest extends DiscoveryOptions {
  source: DataSource;
}

/** The penalised columns that the Lasso selects at a λ on the mean scale. */
export interface LassoChoice {
  lambda: number;
  support: Int32Array;
}

export interface LassoChoices {
  folds: number;
  cvMin: LassoChoice;
  cv1se: LassoChoice;
}

/** Plain data, from which `discoveriesAt` gives the answer at any level. */
export interface DiscoveryResult {
  /** Of the product. */
  version: string;
  seed: number;
  /** The name of the file that gave the Lasso's folds. Without it, the seed did. */
  foldsFile?: string;
  read: ReadReport;
  n: number;
  names: readonly string[];
  isBinary: boolean;
  /** Whether `auto` chose the procedure. */
  isAutomatic: boolean;
  intercept: boolean;
  /** The unpenalised columns. */
  covariates: string[];
  /** Groups of columns that are equal up to scale. The first of each is tested for all. */
  copies: number[][];
  /** Linearly dependent columns, which are adjusted for and not tested. */
  dependent: number[];
  guarantee: Guarantee;
  evidence: Evidence;
  /** Absent until cross-validation has finished. */
  lasso?: LassoChoices;
  calibration?: CalibrationEvidence;
  notices: Notice[];
}
