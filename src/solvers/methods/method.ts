/** The interface that every method implements. Within a method, λ is on the sum scale. */
import { InputError } from '../../model/errors';
import type { EndReason } from '../../model/method-path';
import type { MethodName, MethodOptions } from '../../model/methods';
import type { Fit } from '../../model/regression';
import type { Task } from './task';

export interface Step {
  /** Null on a path of sizes. */
  lambda: number | null;
  /** The selected penalised columns; at a knot, those just below its λ. Not to be changed. */
  support: Int32Array;
  /** In the original units. Valid until the next step is drawn. */
  fit(): Fit;
  /** A λ that was asked for, off the method's own grid. */
  aside?: true;
}

export interface Ending {
  lambda: number | null;
  reason: EndReason;
  /** Only a path of knots goes on below its last step. */
  fit?: Fit;
}

/** From the smallest model on, each computed when it is drawn. */
export type Steps = Generator<Step, Ending>;

export type Method<Name extends MethodName> = (task: Task, options: MethodOptions<Name>) => Steps;

/** The model that a criterion such as BIC chooses. */
export interface Mark {
  label: string;
  support: Int32Array;
}

export function notApplicable(message: string): InputError {
  return new InputError(message, { code: 'method-not-applicable' });
}
