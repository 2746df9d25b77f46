/** Runs a method to its end, and keeps its path as plain data on the mean scale. */
import { formatCount } from '../../model/format';
import type { MethodPath, MethodStep } from '../../model/method-path';
import { methodLabel, METHODS, type MethodSpec } from '../../model/methods';
import { type Monitor, UNMONITORED } from '../../model/monitor';
import type { Notice } from '../../model/notice';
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
    const { steps, end, solved } = record(runMethod(method, task), toMean, task.notices);
    const fits = lambdas.flatMap((lambda) => {
      const fit = shape === 'knots' ? fitBetween(steps, end, lambda, p) : solved.get(lambda);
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
  toMean: (lambda: number) => number,
  notices: Notice[],
): Pick<MethodPath, 'steps' | 'end'> & { solved: Map<number | null, Fit> } {
  const steps: MethodStep[] = [];
  const solved = new Map<number | null, Fit>();
  let selected = new Set<number>();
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
      const support = new Set(value.support);
      steps.push({
        lambda,
        entered: minus(support, selected),
        left: minus(selected, support),
        fit,
      });
      selected = support;
    }
  }
}

function minus(all: Set<number>, some: Set<number>): number[] {
  return [...all].filter((j) => !some.has(j)).sort((a, b) => a - b);
}

/** On a path of knots; undefined past its end. */
function fitBetween(
  steps: MethodStep[],
  end: MethodPath['end'],
  lambda: number,
  p: number,
): Fit | undefined {
  const pointOf = (step: { lambda: number | null; fit: Fit }): Fit & { lambda: number } => ({
    lambda: step.lambda ?? 0,
    ...step.fit,
  });
  const last = { ...pointOf(end), reason: 'complete' as const };
  if (lambda < last.lambda) {
    return undefined;
  }
  const { upper, lower, share } = bracket({ knots: steps.map(pointOf), end: last }, lambda);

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
}
