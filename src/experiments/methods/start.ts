/** The methods as experiments use them: on the sum scale, with the design as it is. */
import { UNMONITORED } from '../../model/core/monitor';
import type { RegressionData } from '../../model/core/regression';
import type { Random } from '../../numerics/random';
import { DenseDesign, type Design } from '../../solvers/design';
import type { Estimator, FitContext, Steps } from '../../solvers/estimator';
import { type FitSettings, prepareProblem } from '../../solvers/problem';
import { notApplicable } from '../../methods/method';
import { withOptions } from '../../methods/spec';
import type { Supplied } from '../external/method';
import { methodLabel, METHODS, type MethodSpec } from './index';

/** The design as it is, with each column's group if there are any. */
export function settingsAsDrawn(groupOf?: Int32Array): FitSettings {
  return { intercept: false, standardize: false, groups: groupOf && { groupOf, factors: [] } };
}

export function selectsGroups({ name }: MethodSpec): boolean {
  return METHODS[name].selectsGroups === true;
}

type ReplicateOptions = Pick<FitContext, 'arena' | 'random' | 'sigma'> &
  Partial<Pick<FitContext, 'monitor' | 'isAnswered' | 'onlyFits'>> & {
    /** For an external method. */
    supplied?: Supplied;
    groupOf?: Int32Array;
  };

/** Notices and selections fill as steps are drawn. */
export interface StartedMethod extends Pick<FitContext, 'notices' | 'selections'> {
  steps: Steps;
}

export function startMethod(
  method: MethodSpec,
  design: Design,
  {
    monitor = UNMONITORED,
    isAnswered = () => true,
    supplied,
    groupOf,
    ...options
  }: ReplicateOptions,
): StartedMethod {
  const settings = settingsAsDrawn(groupOf);
  let data: RegressionData | undefined;
  const context: FitContext = {
    ...options,
    get data() {
      return (data ??= dataOf(design, method));
    },
    settings,
    prepare: (changes) => prepareProblem(options.arena, context.data, { ...settings, ...changes }),
    solvable: () => ({ design, unscale: (coefficients) => ({ intercept: 0, coefficients }) }),
    lambdaUnit: 1,
    lambdas: [],
    isAnswered,
    isOneOfMany: true,
    settled: {},
    monitor,
    notices: [],
    selections: [],
  };
  const { notices, selections } = context;
  const estimator = withOptions(METHODS[method.name], { ...method, ...(supplied && { supplied }) });
  return { steps: estimator.steps(context), notices, selections };
}

/**
 * The same method for `fitPath`, and so for cross-validation, which work on the mean scale. Its
 * options are still on the sum scale of all `n` rows, and shrink with a fold's rows as λ does.
 */
export function sumScaleEstimator(
  method: MethodSpec,
  { n, sigma, newRandom }: { n: number; sigma?: number; newRandom(): Random },
): Estimator {
  const estimator = withOptions(METHODS[method.name], method);
  const steps: Estimator['steps'] = (context) =>
    estimator.steps({
      ...context,
      lambdaUnit: context.lambdaUnit / n,
      sigma,
      random: newRandom(),
      isAnswered: () => true,
    });
  return { ...estimator, steps };
}

export function dataOf(design: Design, method: MethodSpec): RegressionData {
  if (!(design instanceof DenseDesign)) {
    throw notApplicable(
      `${methodLabel(method)} needs the rows of the design. Set design.sampling to "matrix".`,
    );
  }
  const { x, y, p } = design;
  const n = x.rows;
  const entries = new Float64Array(n * p);
  const names = Array.from({ length: p }, (_, j) => `column ${j + 1}`);
  names.forEach((_, j) => entries.set(x.column(j), j * n));
  return { n, p, x: entries, y, names };
}
