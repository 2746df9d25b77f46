/** Runs a method to its end, and keeps its path as plain data on the mean scale. */
import { formatCount } from '../../model/format';
import type { MethodPath, MethodStep } from '../../model/method-path';
import { methodLabel, METHODS, type MethodSpec } from '../../model/methods';
import { type Monitor, UNMONITORED } from '../../model/monitor';
import type { Fit, RegressionData } from '../../model/regression';
import { withArena } from '../../numerics/arena';
import { Random } from '../../numerics/random';
import { bracket, interpolate } from '../path';
import { type FitSettings, prepareProblem } from '../problem';
import { runMethod } from './index';
import type { Steps } from './method';
import type { Task } from './task';

/** Steps hold their fits, so a path of k sizes takes O(k²) memory. */
const MAX_SIZE = 1000;

/** For a fold that fails at the first λ of its grid. */
const NO_FIT: Fit = {
  intercept: NaN,
  coefficients: { columns: new Int32Array(), values: new Float64Array() },
};

export interface TraceOptions {
  lambdas?: readonly number[];
  /** Replaces the method's own grid of λ. */
  grid?: readonly number[];
  minRatio?: number;
  /** For the folds of a method that cross-validates within itself. */
  seed?: number;
  monitor?: Monitor;
}

/** The whole path, with a fit for each λ that was asked for and reached. */
export function tracePath(
  method: MethodSpec,
  data: RegressionData,
  settings: FitSettings,
  { lambdas = [], grid, minRatio, seed = 1, monitor = UNMONITORED }: TraceOptions,
): MethodPath {
  const { n, p } = data;
  const { shape } = METHODS[method.name];
  // A λ that was given comes back as it was, which dividing by n again would not ensure.
  const given = new Map([...lambdas, ...(grid ?? [])].map((lambda) => [n * lambda, lambda]));
  const toMean = (lambda: number): number => given.get(lambda) ?? lambda / n;

  return withArena((arena) => {
    const task: Task = {
      data,
      settings,
      prepare(changes) {
        const problem = prepareProblem(arena, data, { ...settings, ...changes });
        task.notices.push(...problem.notices);
        return problem;
      },
      lambdaUnit: n,
      minRatio,
      lambdas: lambdas.map((lambda) => n * lambda),
      grid: grid?.map((lambda) => n * lambda),
      random: new Random(seed, 'folds'),
      arena,
      monitor,
      notices: [],
      marks: [],
    };
    const { steps, end, solved } = record(runMethod(method, task), task, toMean);
    const fitAt =
      shape === 'knots' ? interpolator(steps, end, p) : (lambda: number) => solved.get(lambda);
    const fits = lambdas.flatMap((lambda) => {
      const fit = fitAt(lambda);
      return fit ? [{ lambda, ...fit }] : [];
    });
    const marks = task.marks
      .map(({ label, support }) => ({ label, step: support.length }))
      .filter(({ step }) => step < steps.length);
    const { notices } = task;
    const label = methodLabel(method, notices);
    const lambdaMax = (steps.at(0) ?? end).lambda;
    return { method, label, shape, lambdaMax, steps, end, fits, marks, notices };
  });
}

function record(
  source: Steps,
  { data, notices }: Task,
  toMean: (lambda: number) => number,
): Pick<MethodPath, 'steps' | 'end'> & { solved: Map<number | null, Fit> } {
  const steps: MethodStep[] = [];
  const solved = new Map<number | null, Fit>();
  const changesTo = supportTracker(data.p);
  for (;;) {
    const { done, value } = source.next();
    const lambda = value.lambda === null ? null : toMean(value.lambda);
    if (done) {
      const fit = value.fit ?? steps.at(-1)?.fit ?? NO_FIT;
      return { steps, solved, end: { lambda, reason: value.reason, fit } };
    }
    if (lambda === null && steps.length > MAX_SIZE) {
      const message = `Only the first ${formatCount(MAX_SIZE)} variables are listed.`;
      notices.push({ code: 'max-size', message });
      return { steps, solved, end: { lambda, reason: 'max-size', fit: steps[MAX_SIZE].fit } };
    }
    const fit = value.fit();
    solved.set(lambda, fit);
    if (!value.aside) {
      steps.push({ lambda, ...changesTo(value.support), fit });
    }
  }
}

/** Tells how each support differs from the one before, in time linear in their sizes. */
function supportTracker(p: number): (support: Int32Array) => Pick<MethodStep, 'entered' | 'left'> {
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

/** The fit at any λ of a path of knots; undefined past its end. */
function interpolator(
  steps: MethodStep[],
  end: MethodPath['end'],
  p: number,
): (lambda: number) => Fit | undefined {
  const knots = steps.map(({ lambda, fit }) => ({ lambda: lambda ?? 0, ...fit }));
  const last = { lambda: end.lambda ?? 0, ...end.fit, reason: 'complete' as const };
  return (lambda) => {
    if (lambda < last.lambda) {
      return undefined;
    }
    const { upper, lower, share } = bracket({ knots, end: last }, lambda);
    // Interpolation wants the entering columns listed at the upper knot, as zeros.
    const columns = Int32Array.from(
      new Set([...upper.coefficients.columns, ...lower.coefficients.columns]),
    );
    const values = new Float64Array(columns.length);
    values.set(upper.coefficients.values);
    const padded = { ...upper, coefficients: { columns, values } };
    return {
      intercept: lower.intercept + share * (upper.intercept - lower.intercept),
      coefficients: interpolate({ upper: padded, lower, share }, p),
    };
  };
}
