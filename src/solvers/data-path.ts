/** Any method's path on a user's data: λ on the mean scale, coefficients in the original units. */
import { formatCount } from '../model/core/format';
import { type Monitor, UNMONITORED } from '../model/core/monitor';
import type { Notice } from '../model/core/notice';
import type { RegressionData } from '../model/core/regression';
import { fitAt, type FittedPath, type PathPoint } from '../model/path/fit-at';
import { DEFAULT_SEED, type PathEnd, type PathStep, type SupportChange } from '../model/path/path';
import type { Selection } from '../model/path/rules';
import { type Arena, withArena } from '../numerics/arena';
import { Random } from '../numerics/random';
import { withSecondCore } from '../numerics/second-core';
import { type Design, leastNorm } from './design';
import type { Estimator, FitContext, Settled, Solvable, Steps, SupportRefit } from './estimator';
import { FAMILIES } from './family';
import { LASSO } from './lasso';
import { copyRows, type FitSettings, prepareProblem, weightsOf } from './problem';
import { EXACT } from './tolerances';

/** With fewer entries than this, starting a second thread costs more than it saves. */
const WORTH_SHARING = 5_000_000;

/** Steps hold their fits, so a path of k sizes takes O(k²) memory. */
const MAX_SIZE = 1000;

export interface DataPath extends FittedPath {
  /** Null on a path of sizes. */
  lambdaMax: number | null;
  /** Parallel to `points`. */
  steps: PathStep<number>[];
  end: PathEnd;
  /** One for each λ that was asked for and reached, in that order. */
  fits: PathPoint[];
  selections: Selection[];
  /** The most variables that a model can hold. */
  maxSize: number;
  /** The least ‖x_j‖‖y‖/n among the columns as solved: the unit of the smallest λ that matters. */
  leastScale: number;
  settled: Settled;
  notices: Notice[];
}

/** What a method's steps alone give. While it is being followed, its end is `unfinished`. */
export type RecordedPath = Omit<DataPath, 'maxSize' | 'leastScale' | 'settled'>;

export interface DataPathOptions {
  /** The Lasso by default. */
  estimator?: Estimator;
  /** Where to give the fit. The path reaches these, and also `minRatio` of its largest λ. */
  lambdas?: readonly number[];
  minRatio?: number;
  /**
   * A method that does not run to λ = 0 goes on to this λ and, without a `minRatio`, until it is
   * down to the noise and holds all of these columns.
   */
  reach?: { lambda?: number; columns?: Int32Array };
  /** A path of knots then keeps only the `points` that its `fits` need, since all may take gigabytes. */
  onlyFits?: boolean;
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
  /** Called at each step, with a way to get the path so far: nothing, while that is too short. */
  onStep?(soFar: () => RecordedPath | undefined): void;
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
  return cores > 1 && data.n * data.p >= WORTH_SHARING ? withSecondCore(follow) : follow();
}

function contextOf(
  arena: Arena,
  data: RegressionData,
  settings: FitSettings,
  {
    lambdas = [],
    minRatio,
    reach,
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

function rowsOf(data: RegressionData, rows: Int32Array): RegressionData {
  const { n, p, x, y, names } = data;
  const kept = { n: rows.length, p, names, x: new Float64Array(rows.length * p) };
  names.forEach((_, j) => copyRows(x.subarray(j * n, (j + 1) * n), rows, kept.x, j * kept.n));
  return { ...kept, y: Float64Array.from(rows, (i) => y[i]), weights: weightsOf(data, rows) };
}

/** Runs a method to its end, and keeps its steps as plain data. */
function record(
  estimator: Estimator,
  context: FitContext,
  p: number,
  { lambdas = [], onlyFits, onStep }: DataPathOptions,
): RecordedPath {
  const { shape } = estimator;
  const { notices, selections, lambdaUnit } = context;
  // A λ that was given comes back as it was, which dividing by n again would not ensure.
  const given = new Map(lambdas.map((lambda, k) => [context.lambdas[k], lambda]));
  const toMean = (lambda: number | null): number | null =>
    lambda === null ? null : (given.get(lambda) ?? lambda / lambdaUnit);

  const steps: DataPath['steps'] = [];
  const points: PathPoint[] = [];
  const solved = new Map<number, PathPoint>();
  const changeTo = supportTracker(p);
  const relaxationOf = (refits: readonly SupportRefit[] = []): FittedPath['relaxation'] =>
    estimator.gammas && {
      gamma: estimator.gammas[0],
      refits: refits.map(({ lambda, isBelow, fit }) => ({
        position: (toMean(lambda) ?? 0) * (isBelow ? 1 - Number.EPSILON : 1),
        ...fit,
      })),
    };

  const source = limitSizes(estimator.steps(context), context);
  let next = source.next();
  for (; !next.done; next = source.next()) {
    const { support, change, proved, aside, refits } = next.value;
    const lambda = toMean(next.value.lambda);
    const { intercept, coefficients } = next.value.fit();
    const point = { position: lambda ?? support.length, intercept, coefficients };
    if (shape === 'grid') {
      solved.set(point.position, point);
    }
    if (!aside) {
      const { entered, left } = change ?? changeTo(support);
      steps.push({ lambda, entered, left, size: support.length, proved });
      if (onlyFits && shape === 'knots' && !isLastNeeded(points, point, lambdas)) {
        points.pop();
      }
      points.push(point);
      onStep?.(() =>
        startOf({ shape, p, points, relaxation: relaxationOf(refits) }, steps, notices),
      );
    }
  }

  const end: PathEnd = { lambda: toMean(next.value.lambda), reason: next.value.reason };
  const lowest = end.lambda ?? 0;
  if (next.value.fit) {
    points.push({ position: lowest, ...next.value.fit });
  }
  const path = { shape, p, points, relaxation: relaxationOf(next.value.refits) };
  const fits =
    shape === 'knots'
      ? lambdas.filter((at) => at >= lowest).map((at) => fitAt(path, at))
      : lambdas.flatMap((at) => solved.get(at) ?? []);
  const lambdaMax = (steps.at(0) ?? end).lambda;
  return { ...path, lambdaMax, steps, end, fits, selections, notices };
}

/** Whether the last point is the first, or next to a λ that is asked for. */
function isLastNeeded(points: PathPoint[], next: PathPoint, lambdas: readonly number[]): boolean {
  const upper = points.at(-2)?.position;
  return upper === undefined || lambdas.some((at) => at <= upper && at >= next.position);
}

/** A copy of what is recorded so far, as a path in its own right. */
function startOf(
  path: FittedPath,
  steps: DataPath['steps'],
  notices: readonly Notice[],
): RecordedPath | undefined {
  // A knot serves as the end, and a relaxed path has no refit yet at its newest.
  const pointCount = steps.length - (path.relaxation ? 1 : 0);
  const stepCount = pointCount - (path.shape === 'knots' ? 1 : 0);
  if (pointCount < 2 || steps[stepCount - 1].size === 0) {
    return undefined;
  }
  return {
    ...path,
    points: path.points.slice(0, pointCount),
    lambdaMax: steps[0].lambda,
    steps: steps.slice(0, stepCount),
    end: { lambda: steps[pointCount - 1].lambda, reason: 'unfinished' },
    fits: [],
    selections: [],
    notices: [...notices],
  };
}

/** The list goes past the limit only as far as a model that a rule chose. */
function* limitSizes(steps: Steps, { notices, selections }: FitContext): Steps {
  let next = steps.next();
  const limit = Math.max(MAX_SIZE, ...selections.map(({ support }) => support.length));
  for (; !next.done; next = steps.next()) {
    if (next.value.lambda === null && next.value.support.length > limit) {
      const message = `Only the first ${formatCount(limit)} variables are listed.`;
      notices.push({ code: 'max-size', message });
      return { lambda: null, reason: 'max-size' };
    }
    yield next.value;
  }
  return next.value;
}

/** Tells how each support differs from the one before, in time linear in their sizes. */
function supportTracker(p: number): (support: Int32Array) => SupportChange<number> {
  const lastSeen = new Int32Array(p).fill(-1);
  let previous: Int32Array = new Int32Array();
  let step = 0;
  return (support) => {
    const entered = support.filter((j) => lastSeen[j] !== step);
    step++;
    support.forEach((j) => (lastSeen[j] = step));
    const left = previous.filter((j) => lastSeen[j] !== step);
    previous = support;
    return { entered: [...entered.sort()], left: [...left.sort()] };
  };
}
