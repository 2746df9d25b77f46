/** The methods on a user's data: λ on the mean scale, coefficients in the original units. */
import type { RegressionData } from '../model/core/regression';
import { pastEndError } from '../model/path/fit-at';
import {
  type DataPath,
  type DataPathOptions,
  fitPath,
  type RecordedPath,
} from '../solvers/data-path';
import type { FitSettings } from '../solvers/problem';
import { METHODS } from './index';
import { notApplicable } from './method';
import { estimatorOf, labelOf, type MethodSpec } from './spec';

export interface LabelledPath extends RecordedPath {
  label: string;
  selectsGroups?: true;
}

export type MethodPath = DataPath & LabelledPath;

/** Refuses a λ that the path does not reach. */
export function fitMethod(
  method: MethodSpec,
  data: RegressionData,
  settings: FitSettings,
  options: DataPathOptions = {},
): MethodPath {
  const { lambdas = [] } = options;
  if (lambdas.length > 0) {
    requireLambda(method, 'fit at');
  }
  const path = fitPath(data, settings, { ...options, estimator: estimatorOf(method) });
  const missed = lambdas.find((lambda, k) => path.fits[k]?.position !== lambda);
  if (missed !== undefined) {
    throw pastEndError(missed, path.end.lambda ?? 0, path.end.reason);
  }
  return labelPath(method, path);
}

export function labelPath<Path extends RecordedPath>(
  { name, ...given }: MethodSpec,
  path: Path,
): Path & LabelledPath {
  const { selectsGroups } = METHODS[name];
  return { ...path, label: labelOf(METHODS[name], given, path.notices), selectsGroups };
}

export function requireLambda({ name }: MethodSpec, purpose: string): void {
  if (METHODS[name].shape === 'sizes') {
    throw notApplicable(
      `The method ${name} gives one model of each size, so its path has no λ to ${purpose}.`,
    );
  }
}
