/** What every method is to its callers: a source of steps. Here λ is on the sum scale. */
import type { Monitor } from '../model/core/monitor';
import type { Notice } from '../model/core/notice';
import type { Fit, RegressionData } from '../model/core/regression';
import type { PathShape } from '../model/path/fit-at';
import type { EndReason, SupportChange } from '../model/path/path';
import type { Selection } from '../model/path/rules';
import type { Arena } from '../numerics/arena';
import type { Random } from '../numerics/random';
import type { Design } from './design';
import type { FamilyName } from './family';
import type { GridOptions } from './lambda-grid';
import type { FitSettings, Problem } from './problem';

/** A method with its options settled. */
export interface Estimator {
  shape: PathShape;
  family: FamilyName;
  /** Of a method that is solved on a grid. */
  grid?: GridOptions;
  /**
   * Of a method whose steps are blended with refits: the steps' shares of the blend, rising.
   * Cross-validation chooses among them, and without it the first is used.
   */
  gammas?: readonly number[];
  /** It asks its context for `solvable` alone, so XᵀX and Xᵀy can stand in for the rows. */
  needsOnlyProducts?: boolean;
  steps(context: FitContext): Steps;
}

export interface Step {
  /** Null on a path of sizes. */
  lambda: number | null;
  /** The selected penalised columns; at a knot, those just below its λ. Not to be changed. */
  support: Int32Array;
  /** How the support differs from the last, where the method knows that without comparing them. */
  change?: SupportChange<number>;
  /**
   * In the original units. Call it at most once, before the next step is drawn or, at a
   * knot, the one after that.
   */
  fit(): Fit;
  /** For best subset: whether it is proved that no subset of this size fits better. */
  proved?: boolean;
  /** A λ that was asked for, off the method's own grid. */
  aside?: true;
  /** Of a method with `gammas`: at least the refits of all earlier steps, by falling λ. */
  refits?: readonly SupportRefit[];
}

export interface Ending {
  lambda: number | null;
  reason: EndReason;
  /** Only a path of knots goes on below its last step. */
  fit?: Fit;
  /** Of a method with `gammas`, by falling λ. */
  refits?: SupportRefit[];
}

/** Least squares on the support that a path has from a knot down to the next refit. */
export interface SupportRefit {
  lambda: number;
  /** It holds only below the knot, since a variable that enters is still zero there. */
  isBelow: boolean;
  fit: Fit;
}

/** From the smallest model on, each computed when it is drawn. */
export type Steps = Generator<Step, Ending>;

/** As much of a problem as the homotopy needs. Its design need not have rows. */
export interface Solvable extends Pick<Problem, 'unscale'> {
  design: Design;
}

/** How far a method has come, for the caller to say whether that is far enough. */
export interface PathReach {
  support: Int32Array;
  /** Whatever enters below here cannot be told from noise. */
  isAtNoise: boolean;
}

/** By option: the values that a method chose from the data. */
export type Settled = Record<string, string | undefined>;

/** What a method is asked to do, and where it reports what it finds on the way. */
export interface FitContext {
  /** A fold's or a replicate's rows are copied when this is first read. */
  readonly data: RegressionData;
  settings: FitSettings;
  /** Centres and scales the data, by `settings` unless changed. */
  prepare(changes?: Partial<FitSettings>): Problem;
  /** The same for the homotopy alone, which takes a replicate's design as it is. */
  solvable(): Solvable;
  /** Brings a penalty among the options to the sum scale: n on data, 1 in an experiment. */
  lambdaUnit: number;
  /** Where the caller wants the path to end, as a share of its largest λ. */
  minRatio?: number;
  /** Values of λ that the path must reach. */
  lambdas: readonly number[];
  /** A method that does not run to λ = 0 goes on below its usual end until this is true. */
  isAnswered(reach: PathReach): boolean;
  /** The caller takes few knots' fits, and keeps no support beyond the step after the next. */
  onlyFits?: boolean;
  /** A replicate or a fold: one of many runs, whose notices hold no numbers of its own. */
  isOneOfMany?: boolean;
  /** The method notes here what it chose. A fold starts with the whole data's, and keeps to them. */
  settled: Settled;
  /** The noise level, where it is known. */
  sigma?: number;
  /** For the folds of a method that cross-validates within itself. */
  random: Random;
  arena: Arena;
  monitor: Monitor;
  notices: Notice[];
  /**
   * The models that the method's own rules, such as BIC, choose. On data they are looked up by
   * their size, so each must be a step of a path of sizes.
   */
  selections: Selection[];
}
