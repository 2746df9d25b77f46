/** Where in a user's file a problem lies. Lines and columns count from 1. */
export interface Place {
  file: string;
  line?: number;
  /** The field's number in a table; the character's in any other file. */
  column?: number;
}

export interface InputErrorDetails {
  /** Stable and kebab-case, so that a view can offer the remedy as a button. */
  code?: string;
  /** The first place is the main one. */
  places?: Place[];
}

/** An `InputError` as plain data, to cross to another thread or to a webview. */
export interface InputProblem {
  message: string;
  code: string;
  places: Place[];
}

/** The one error for bad input. Its message stands alone: the cause, the place and the remedy. */
export class InputError extends Error implements InputProblem {
  override readonly name = 'InputError';
  readonly code: string;
  readonly places: Place[];

  constructor(message: string, { code = 'bad-input', places = [] }: InputErrorDetails = {}) {
    super(message);
    this.code = code;
    this.places = places;
  }
}

export class CancelledError extends Error {
  override readonly name = 'CancelledError';

  constructor() {
    super('Cancelled.');
  }
}
