/** What crosses between the extension host and a webview, and the parts that workers share. */
import { CancelledError, InputError, type InputProblem, problemOf } from '../core/errors';

export interface Progress {
  stage: string;
  /** The share of the stage that is done, where it is known. */
  fraction?: number;
}

/** How a caller follows and cancels a piece of work. */
export interface Supervision {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** An error as plain data. */
export type Failure =
  | ({ kind: 'input' } & InputProblem)
  | { kind: 'cancelled' }
  | { kind: 'fault'; message: string; stack?: string };

export function toFailure(error: unknown): Failure {
  if (error instanceof InputError) {
    return { kind: 'input', ...problemOf(error) };
  }
  if (error instanceof CancelledError) {
    return { kind: 'cancelled' };
  }
  return error instanceof Error
    ? { kind: 'fault', message: error.message, stack: error.stack }
    : { kind: 'fault', message: String(error) };
}

export function fromFailure(failure: Failure): Error {
  switch (failure.kind) {
    case 'input':
      return new InputError(failure.message, failure);
    case 'cancelled':
      return new CancelledError();
    case 'fault':
      return Object.assign(new Error(failure.message), { stack: failure.stack });
  }
}

/** What a view may ask, as methods of at most one parameter, and what it may be told unasked. */
export interface Protocol {
  requests: object;
  events: object;
}

export type RequestName<P extends Protocol> = keyof P['requests'] & string;
export type EventName<P extends Protocol> = keyof P['events'] & string;

export type ParamsOf<Method> = Method extends (...args: infer Args) => unknown ? Args[0] : never;
export type AnswerOf<Method> = Method extends (...args: never[]) => infer R ? Awaited<R> : never;

export type ViewMessage =
  | { type: 'ready' }
  | { type: 'request'; id: number; name: string; params: unknown }
  | { type: 'cancel'; id: number };

export type HostMessage =
  | { type: 'result'; id: number; value: unknown }
  | { type: 'failure'; id: number; failure: Failure }
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'event'; name: string; payload: unknown };
