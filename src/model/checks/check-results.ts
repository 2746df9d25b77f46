import type { Notice } from '../core/notice';
import type { Report } from '../core/report';
import type { ReadReport } from '../data/dataset';

/** The cone constant that the proof of Theorem 2 needs. */
export const THEOREM_CONE = 4;
export const DEFAULT_A = 3;

/** What every check gives: its numbers, how the data were read, and the same in words. */
export interface CheckAnswer<Result> {
  result: Result;
  read: ReadReport;
  report: Report;
}

export type Verdict = 'optimal' | 'approximate' | 'not-optimal';

/** Why a fit is not exactly optimal. */
export type Shortfall =
  /** Near a Lasso solution, or within a solver's usual tolerance of one. */
  | 'loose'
  /** The same, once its rounded digits are allowed for. */
  | 'rounded'
  /** Least squares on some of the columns. */
  | 'refit'
  /** No Lasso solution: it lacks a signal, has another penalty, or is simply far off. */
  | 'far'
  /** Near a Lasso solution, but not that of the stated λ. */
  | 'other-lambda'
  /** Near a Lasso solution, but for its intercept or unpenalised coefficients. */
  | 'offset';

/** The weights of ‖b‖₁ and ½‖b‖² on the mean scale, and the same as each tool takes them. */
export interface ElasticNet {
  l1: number;
  l2: number;
  glmnet: { alpha: number; lambda: number };
  scikitLearn: { alpha: number; l1Ratio: number };
}

/** λ, violations and the gap are on the mean scale, for the columns as solved. */
export interface JudgedFit {
  label: string;
  verdict: Verdict;
  shortfall: Shortfall | null;
  /** Within a solver's usual tolerance, but so loose that a fit of another penalty would be too. */
  undecided: boolean;
  /** The λ it was judged at: the stated one, or else `impliedLambda`. */
  lambda: number;
  /** From the active gradients; for the zero vector, the smallest λ that gives it. */
  impliedLambda: number;
  family: 'gaussian' | 'binomial';
  standardize: boolean;
  intercept: boolean;
  inferred: ('lambda' | 'standardize' | 'intercept' | 'family')[];
  nonzero: number;
  maxViolation: number;
  dualityGap: number;
  /** The loss above the exact solution's, as a share of the loss with nothing selected. */
  excess: number;
  /** The objective at `lambda` above its minimum, as a share of it. Null with no exact solution. */
  objectiveGap: number | null;
  /** The elastic net whose conditions it meets, if it is one. With `l1` = 0 that is ridge. */
  elasticNet: ElasticNet | null;
  wronglyIncluded: string[];
  wronglyExcluded: string[];
}

/** The verdict as a reader is told it: a fit that is undecided is never called approximate. */
export function describeVerdict(fit: Pick<JudgedFit, 'verdict' | 'undecided'>): string {
  return fit.undecided ? 'undecided' : fit.verdict.replace('-', ' ');
}

/** One fit, column by column. Coefficients are in the original units. */
export interface FitDetail {
  /** Its position among the fits, from 0. */
  index: number;
  /** Of the columns. */
  names: readonly string[];
  /** The penalised columns that it selects. */
  active: Int32Array;
  coefficients: Float64Array;
  exact: Float64Array;
  gradients: Float64Array;
  violations: Float64Array;
}

export interface KktResult {
  lambdaScale: 'mean';
  /** Of a logistic fit: the level of the response whose log-odds it gives. */
  modelled: string | null;
  /** The worst of the fits' verdicts. */
  verdict: Verdict;
  fits: JudgedFit[];
  notices: Notice[];
}

/** A mean over simulated responses, with its standard error. */
export interface Estimate {
  mean: number;
  se: number;
}

export interface SupportDescription {
  support: string[];
  /** Null when they were not given. */
  signs: ('+' | '-')[] | null;
  /** The support is that of a Lasso fit, not a known truth. */
  assumed: boolean;
}

export interface IrrepresentableResult extends SupportDescription {
  lambdaScale: 'mean';
  holds: boolean;
  borderline: boolean;
  /** The solution with the right signs is sure to be the only one; null when the condition fails. */
  unique: boolean | null;
  /** No signs were given, so each θ is the largest |θ| over all signs. */
  worstCase: boolean;
  thetaMax: number;
  theta: Record<string, number>;
  /** The columns with |θ| ≥ 1, the worst first. */
  offenders: { name: string; theta: number; representedBy: { name: string; share: number }[] }[];
  recoveryLambda: { exact: number; sufficient: number } | null;
  /** The share of simulated responses whose path passes through the true signs. */
  recovery: { sigma: number; replicates: number; seed: number; share: number; se: number } | null;
  notices: Notice[];
}

export interface LassoErrors {
  /** ‖X(β̂ − β)‖²/n. */
  prediction: Estimate;
  /** ‖β̂ − β‖₁. */
  l1: Estimate;
  /** What Theorem 2 bounds: prediction + λ · l1. */
  combined: Estimate;
  /** The share of responses that kept within the bound; null without a bound. */
  withinBound: number | null;
}

/** For columns scaled to ‖x_j‖² = n and the cone constant 4, whatever the options were. */
export interface TheoremResult {
  sigma: number;
  A: number;
  phiSquared: { lower: number; upper: number };
  lambda: number;
  /** On ‖X(β̂ − β)‖²/n + λ‖β̂ − β‖₁. Null unless φ² is proved positive. */
  bound: number | null;
  /** The bound holds with at least this probability. Null without a bound. */
  probability: number | null;
  /** The theorem promises nothing. */
  vacuous: boolean;
  /** The expected errors (2.4) and (2.5) of least squares on the true support. */
  oracle: { prediction: number; l1: number };
  simulated: (LassoErrors & { replicates: number; seed: number }) | null;
}

export interface CompatibilityResult extends SupportDescription {
  lambdaScale: 'mean';
  cone: number;
  /** Null when the bounds leave it open. */
  holds: boolean | null;
  phiSquared: { lower: number; upper: number };
  /** The b that attains the upper bound, on the columns as solved, with ‖b_S‖₁ = 1. */
  direction: Record<string, number>;
  theorem: TheoremResult | null;
  notices: Notice[];
}
