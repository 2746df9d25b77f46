/** What a method's file defines. */
import type * as z from 'zod';
import { InputError } from '../model/core/errors';
import type { PathShape } from '../model/path/fit-at';
import type { FitContext, Steps } from '../solvers/estimator';
import type { FamilyName } from '../solvers/family';

export interface Method<Options extends z.ZodObject = z.ZodObject> {
  label: string;
  /** One sentence, for hover help. */
  summary: string;
  shape: PathShape;
  /** Gaussian unless stated. */
  family?: FamilyName;
  /** It takes each group of `FitSettings.groups` whole or not at all. */
  selectsGroups?: true;
  /** As of its `Estimator`. */
  needsOnlyProducts?: boolean;
  /** The experiment file, the command line and the Path tab all read this. */
  options: Options;
  /** Of a method whose steps are blended with refits: the `gammas` of its `Estimator`. */
  gammasOf?(options: z.output<Options>): readonly number[];
  steps(context: FitContext, options: z.output<Options>): Steps;
}

/** Gives `steps` the type of its options. */
export function defineMethod<Options extends z.ZodObject>(
  method: Method<Options>,
): Method<Options> {
  return method;
}

/** The code of the notice that a method's answer is not proved to be the one it is named for. */
export const HEURISTIC = 'heuristic';
/** Likewise, where a proof was attempted and held for only some of the path. */
export const PARTLY_PROVED = 'partly-proved';

export function notApplicable(message: string): InputError {
  return new InputError(message, { code: 'method-not-applicable' });
}
