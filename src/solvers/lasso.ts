/** The Lasso, ½‖y − Xb‖² + λ‖b‖₁, as steps: one for each knot of the exact homotopy. */
import { formatNumber, listOf } from '../model/core/format';
import type { Notice } from '../model/core/notice';
import type { Fit, SparseVector } from '../model/core/regression';
import type { Estimator, FitContext, Solvable, Steps } from './estimator';
import { largestLambda, lassoKnots } from './homotopy/homotopy';

export const LASSO: Estimator = {
  shape: 'knots',
  family: 'gaussian',
  needsOnlyProducts: true,
  steps: (context) => knotSteps(context, context.solvable()),
};

/** The λ at which a path of knots may end. */
export function lowestLambda({ minRatio = 0, lambdas }: FitContext, lambdaMax: number): number {
  return lambdas.reduce((least, lambda) => Math.min(least, lambda), minRatio * lambdaMax);
}

export function* knotSteps(context: FitContext, { design, unscale }: Solvable): Steps {
  const { arena, monitor, notices, isOneOfMany, onlyFits } = context;
  const groups = new Map<string, number[]>();
  const knots = lassoKnots(design, arena, {
    minLambda: lowestLambda(context, largestLambda(design)),
    takesEveryKnot: !isOneOfMany,
    checkpoints: design.isRough ? context.lambdas : [],
    areFleeting: onlyFits,
    monitor,
    onDependent: isOneOfMany ? undefined : (group) => groups.set(group.join(), group),
  });
  let next = knots.next();
  for (; !next.done; next = knots.next()) {
    const { lambda, entered, left, coefficients } = next.value;
    const change = { entered, left };
    const fit = (): Fit => unscale(onlyFits ? copyOf(coefficients) : coefficients, true);
    yield { lambda, support: coefficients.columns, change, fit };
  }

  const { lambda, reason, coefficients } = next.value;
  if (groups.size > 0) {
    notices.push(dependenceNotice([...groups.values()], context.data.names));
  }
  if (reason === 'uncertified') {
    notices.push(uncertifiedNotice(context, lambda));
  }
  const fit = unscale(coefficients);
  return { lambda, reason: reason === 'stopped' ? 'min-lambda' : reason, fit };
}

function copyOf({ columns, values }: SparseVector): SparseVector {
  return { columns: columns.slice(), values: values.slice() };
}

export function uncertifiedNotice({ isOneOfMany, lambdaUnit }: FitContext, lambda: number): Notice {
  const where = isOneOfMany
    ? 'early: further down,'
    : `at λ = ${formatNumber(lambda / lambdaUnit)} (mean scale): below it`;
  const message =
    `The path ends ${where} the selected columns are too nearly dependent to certify a solution ` +
    'in double precision.';
  return { code: 'uncertified-end', message };
}

export function dependenceNotice(groups: number[][], names: readonly string[]): Notice {
  const named = groups.map((group) => group.map((j) => names[j]));
  const sets = listOf(named.map((group) => `{${listOf(group, 12)}}`));
  const message =
    `Linearly dependent columns tie on the path: ${sets}. The fitted values are unique ` +
    'but the coefficients need not be; among tied columns, the earliest enters.';
  return { code: 'dependent-columns', message };
}
