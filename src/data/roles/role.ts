/** A column's one role, the reason for it, and the question that it raises if the evidence is weak. */
import type { InputError } from '../../model/core/errors';
import type { Remedy } from '../../model/core/remedy';
import type { ColumnRole } from '../../model/data/dataset';
import { type Column, columnError } from '../table/table';

export interface Assignment {
  role: ColumnRole;
  /** A phrase that can follow the role: "key: numbers the rows". */
  reason: string;
  /** With one, the role is only the likeliest, and no fit is made until the user has answered. */
  question?: InputError;
  /** It is left out because it is called like weights, which only the user may apply. */
  mayBeWeights?: true;
}

export const CHOSEN = 'your choice';

export function isPredictor({ role }: Assignment): boolean {
  return role === 'number' || role === 'factor';
}

/** The likeliest role of a column that may have another. The first remedy should give that role. */
export function inDoubt(
  column: Column,
  assignment: Assignment,
  cause: string,
  remedies: Remedy[],
): Assignment {
  return { ...assignment, question: columnError(column, [0], 'doubtful-column', cause, remedies) };
}
