import type { Notice } from './notice';
import type { Remedy } from './remedy';

/** Where in a user's file a problem lies. Lines and columns count from 1. */
export interface Place {
  file: string;
  line?: number;
  /** The field's number in a table; the character's in any other file. */
  column?: number;
}

/** A choice that the data no longer allow, and that a view may go on without. */
export interface InapplicableChoice {
  option: string;
  /** For an option that is a list. */
  item?: string;
  /** Such as `The file has no column "age" to exclude`. */
  reason: string;
}

/** An `InputError` as plain data, to cross to another thread or to a webview. */
export interface InputProblem extends Notice {
  /** The first place is the main one. */
  places: Place[];
  inapplicable?: InapplicableChoice;
}

/** The one error for bad input. It gives the cause, the place and the remedy. */
export class InputError extends Error implements InputProblem {
  override readonly name = 'InputError';
  readonly code: string;
  readonly places: Place[];
  readonly remedies?: readonly Remedy[];
  readonly inapplicable?: InapplicableChoice;

  constructor(message: string, details: Partial<Omit<InputProblem, 'message'>> = {}) {
    super(message);
    this.code = details.code ?? 'bad-input';
    this.places = details.places ?? [];
    this.remedies = details.remedies;
    this.inapplicable = details.inapplicable;
  }
}

export function problemOf(error: InputError): InputProblem {
  const { message, code, places, remedies, inapplicable } = error;
  return { message, code, places, remedies, inapplicable };
}

export class CancelledError extends Error {
  override readonly name = 'CancelledError';

  constructor() {
    super('Cancelled.');
  }
}
