/** Any method's path on a user's data: λ on the mean scale, coefficients in the original units. */
import { type Monitor, UNMONITORED } from '../model/core/monitor';
import type { Notice } from '../model/core/notice';
import type { RegressionData } from '../model/core/regression';
import { DEFAULT_SEED } from '../model/path/path';
import { type Arena, withArena } from '../numerics/arena';
import { Random } from '../numerics/random';
import { withSecondCore } from '../numerics/second-core';
import { type Design, leastNorm } from './design';
import type { Estimator, FitContext, Settled, Solvable } from './estimator';
import { FAMILIES } from './family';
import { LASSO } from './lasso';
import { type FitSettings, prepareProblem } from './problem';
import { record, type RecordedPath, type RecordingOptions } from './recording';
import { rowsOf } from './rows';
import { EXACT } from './tolerances';

/** Below both of these, a second thread costs more than it saves. */
const CELLS_WORTH_SHARING = 5_000_000;
const RANK_WORTH_SHARING = 1600;

export type { RecordedPath } from './recording';

export interface DataPath extends RecordedPath {
  /** The most variables that a model can hold. */
  maxSize: number;
  /** The least ‖x_j‖‖y‖/n among the columns as solved: the unit of the smallest λ that matters. */
  leastScale: number;
  settled: Settled;
}

export interface DataPathOptions extends RecordingOptions {
  /** The Lasso by default. */
  estimator?: Estimator;
  /** The path reaches this share of its largest λ, as well as its `lambdas`. */
  minRatio?: number;
  /**
   * A method that does not run to λ = 0 goes on to this λ and, without a `minRatio`, until it is
   * down to the noise and holds all of these columns.
   */
  reach?: { lambda?: number; columns?: Int32Array };
  /** The training rows of a fold. */
  rows?: Int32Array;
  /** Those rows for the homotopy, where the caller has a quicker way to them. */
  solvable?(arena: Arena): Solvable | undefined;
  /** What the method chose on the whole data, so that a fold tunes the same method. */
  settled?: Settled;
  /** For the folds of a method that cross-validates within itself. */
  seed?: number;
  monitor?: Monitor;
  /** The cores that this path may use, where nothing else is running. The result is the same. */
  cores?: number;
}

export function fitPath(
  data: RegressionData,
  settings: FitSettings,
  options: DataPathOptions = {},
): DataPath {
  const { estimator = LASSO, minRatio, cores = 1 } = options;
  const { y, notices } = FAMILIES[estimator.family].code(data);
  const follow = (): DataPath =>
    withArena((arena) => {
      const prepared: Design[] = [];
      const context = contextOf(arena, { ...data, y }, settings, options, prepared);
      context.notices.push(...notices);
      const path = record(estimator, context, data.p, options);
      if (path.end.reason === 'min-lambda' && (minRatio || estimator.grid?.minRatio)) {
        path.end.setByUser = true;
      }
      const design = prepared[prepared.length - 1];
      const leastScale = (leastNorm(design) * design.responseNorm) / context.lambdaUnit;
      return { ...path, maxSize: design.maxRank, leastScale, settled: context.settled };
    });
  const isLarge =
    data.n * data.p >= CELLS_WORTH_SHARING || Math.min(data.n, data.p) >= RANK_WORTH_SHARING;
  return cores > 1 && isLarge ? withSecondCore(follow) : follow();
}

function contextOf(
  arena: Arena,
  data: RegressionData,
  settings: FitSettings,
  {
    lambdas = [],
    minRatio,
    reach,
    onlyFits,
    rows,
    solvable,
    settled,
    seed = DEFAULT_SEED,
    monitor = UNMONITORED,
  }: DataPathOptions,
  prepared: Design[],
): FitContext {
  const n = rows?.length ?? data.n;
  // A little lower, since a grid's own point at that λ may differ from it by rounding.
  const lower = reach?.lambda ? [(1 - EXACT) * reach.lambda] : [];
  const notices: Notice[] = [];
  const prepare: FitContext['prepare'] = (changes) => {
    const problem = prepareProblem(arena, data, { ...settings, ...changes }, rows);
    notices.push(...problem.notices);
    prepared.push(problem.design);
    return problem;
  };
  let kept: RegressionData | undefined;
  return {
    get data() {
      return (kept ??= rows ? rowsOf(data, rows) : data);
    },
    settings,
    prepare,
    solvable() {
      const given = solvable?.(arena);
      prepared.push(...(given ? [given.design] : []));
      return given ?? prepare();
    },
    lambdaUnit: n,
    minRatio,
    lambdas: [...lambdas, ...lower].map((lambda) => n * lambda),
    isAnswered: ({ support, isAtNoise }) => isAtNoise && holdsAll(support, reach?.columns),
    onlyFits,
    isOneOfMany: rows !== undefined,
    settled: { ...settled },
    random: new Random(seed, 'folds'),
    arena,
    monitor,
    notices,
    selections: [],
  };
}

function holdsAll(support: Int32Array, columns?: Int32Array): boolean {
  return columns?.every((j) => support.includes(j)) ?? true;
}
