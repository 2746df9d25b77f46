/** A method's steps as plain data, with λ on the mean scale. */
import { formatCount } from '../model/core/format';
import type { Notice } from '../model/core/notice';
import { fitAt, type FittedPath, type PathPoint } from '../model/path/fit-at';
import type { PathEnd, PathStep, SupportChange } from '../model/path/path';
import type { Selection } from '../model/path/rules';
import type { Estimator, FitContext, Step, Steps, SupportRefit } from './estimator';

/** Steps hold their fits, so a path of k sizes takes O(k²) memory. */
const MAX_SIZE = 1000;

/** While it is being followed, its end is `unfinished`. */
export interface RecordedPath extends FittedPath {
  /** Null on a path of sizes. */
  lambdaMax: number | null;
  /** Parallel to `points`. */
  steps: PathStep<number>[];
  end: PathEnd;
  /** One for each λ that was asked for and reached, in that order. */
  fits: PathPoint[];
  selections: Selection[];
  notices: Notice[];
}

export interface RecordingOptions {
  /** Where to give the fit. */
  lambdas?: readonly number[];
  /** A path of knots then keeps only the `points` that its `fits` need, since all may take gigabytes. */
  onlyFits?: boolean;
  /** Called at each step, with a way to get the path so far: nothing, while that is too short. */
  onStep?(soFar: () => RecordedPath | undefined): void;
}

/** Runs a method to its end, and keeps its steps as plain data. */
export function record(
  estimator: Estimator,
  context: FitContext,
  p: number,
  { lambdas = [], onlyFits, onStep }: RecordingOptions,
): RecordedPath {
  const { shape } = estimator;
  const { notices, selections, lambdaUnit } = context;
  // A λ that was given comes back as it was, which dividing by n again would not ensure.
  const given = new Map(lambdas.map((lambda, k) => [context.lambdas[k], lambda]));
  const toMean = (lambda: number | null): number | null =>
    lambda === null ? null : (given.get(lambda) ?? lambda / lambdaUnit);

  const steps: PathStep<number>[] = [];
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

  const neighbours = onlyFits && shape === 'knots' ? new Neighbours(points, lambdas) : undefined;

  const source =
    shape === 'sizes' ? limitSizes(estimator.steps(context), context) : estimator.steps(context);
  let next = source.next();
  for (; !next.done; next = source.next()) {
    const step = next.value;
    const { support, change, proved, aside, refits } = step;
    const lambda = toMean(step.lambda);
    const position = lambda ?? support.length;
    if (neighbours) {
      neighbours.offer(position, step);
    } else {
      const point = pointOf(position, step);
      if (shape === 'grid') {
        solved.set(position, point);
      }
      if (!aside) {
        points.push(point);
      }
    }
    if (!aside) {
      const { entered, left } = change ?? changeTo(support);
      steps.push({ lambda, entered, left, size: support.length, proved });
      onStep?.(() =>
        startOf({ shape, p, points, relaxation: relaxationOf(refits) }, steps, notices),
      );
    }
  }
  neighbours?.keepLatest();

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

function pointOf(position: number, step: Step): PathPoint {
  const { intercept, coefficients } = step.fit();
  return { position, intercept, coefficients };
}

/** Adds to `points` the first knot, and those on either side of each λ. No other's fit is computed. */
class Neighbours {
  /** The λ that are not above the knot before the latest, rising. */
  private readonly waiting: number[];
  private latest?: { position: number; step: Step };

  constructor(
    private readonly points: PathPoint[],
    lambdas: readonly number[],
  ) {
    this.waiting = lambdas.toSorted((a, b) => a - b);
  }

  offer(position: number, step: Step): void {
    const { waiting, latest } = this;
    if (this.points.length === 0 || (waiting.at(-1) ?? -Infinity) >= position) {
      this.keepLatest();
    }
    while (latest && (waiting.at(-1) ?? -Infinity) > latest.position) {
      waiting.pop();
    }
    this.latest = { position, step };
  }

  keepLatest(): void {
    if (this.latest) {
      this.points.push(pointOf(this.latest.position, this.latest.step));
    }
  }
}

/** A copy of what is recorded so far, as a path in its own right. */
function startOf(
  path: FittedPath,
  steps: PathStep<number>[],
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
    if (next.value.support.length > limit) {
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
