/** The methods on a user's data: λ on the mean scale, coefficients in the original units. */
import { InputError } from '../../model/errors';
import { countOf, formatNumber } from '../../model/format';
import type { MethodPath } from '../../model/method-path';
import { METHODS, type MethodSpec } from '../../model/methods';
import type { Notice } from '../../model/notice';
import type { RegressionData } from '../../model/regression';
import type { FitSettings } from '../problem';
import { notApplicable } from './method';
import { type TraceOptions, tracePath } from './trace';

export function fitMethod(
  method: MethodSpec,
  given: RegressionData,
  settings: FitSettings,
  request: Omit<TraceOptions, 'grid'> = {},
): MethodPath {
  const { lambdas = [] } = request;
  if (lambdas.length > 0) {
    requireLambda(method, 'fit at');
  }
  const { data, notices } = codeResponse(method, given);
  const path = tracePath(method, data, settings, request);
  path.notices.unshift(...notices);
  const missed = lambdas.find((lambda) => !path.fits.some((fit) => fit.lambda === lambda));
  if (missed !== undefined) {
    throw new InputError(
      `There is no solution for λ = ${formatNumber(missed, 6)}: the path ends at ` +
        `λ = ${formatNumber(path.end.lambda ?? 0, 6)}, below which ${method.name} could not ` +
        'certify one. Ask for a larger λ.',
      { code: 'lambda-past-end' },
    );
  }
  return path;
}

export function requireLambda({ name }: MethodSpec, purpose: string): void {
  if (METHODS[name].shape === 'sizes') {
    throw notApplicable(
      `The method ${name} gives one model of each size, so its path has no λ to ${purpose}.`,
    );
  }
}

/** For a method that needs a binary response, codes the larger of its two values as 1. */
export function codeResponse(
  { name }: MethodSpec,
  data: RegressionData,
): { data: RegressionData; notices: Notice[] } {
  if (!METHODS[name].binary) {
    return { data, notices: [] };
  }
  const values = [...new Set(data.y)].sort((a, b) => a - b);
  if (values.length !== 2) {
    throw notApplicable(
      `The method ${name} needs a response with two values, and this one has ` +
        `${countOf(values.length, 'value')}. Choose another response or another method.`,
    );
  }
  const message = `Coefficients are the log-odds of the response ${values[1]} against ${values[0]}.`;
  return {
    data: { ...data, y: data.y.map((value) => Number(value === values[1])) },
    notices: [{ code: 'log-odds', message }],
  };
}
