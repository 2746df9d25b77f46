/** What a schema asks of a value, in words. */
import type * as z from 'zod';
import { listOf } from './format';

export function quotedList(names: readonly unknown[]): string {
  return listOf(
    names.map((name) => JSON.stringify(name)),
    12,
  );
}

const TYPE_NAMES: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text in quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
};

function bound(origin: string, relation: string, limit: number | bigint): string {
  const unit = { array: 'item', string: 'character' }[origin];
  return unit
    ? `must have ${relation} ${limit} ${unit}${limit === 1 ? '' : 's'}`
    : `must be ${relation} ${limit}`;
}

function oneOf(values: unknown[]): string {
  return `must be ${values.length > 1 ? 'one of ' : ''}${quotedList(values)}`;
}

/** The words that follow the name of a key or a flag: "must be at least 2". */
export function requirement(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? 'is missing'
        : `must be ${TYPE_NAMES[issue.expected] ?? 'an object in { }'}`;
    case 'too_small':
      return bound(issue.origin, issue.inclusive ? 'at least' : 'above', issue.minimum);
    case 'too_big':
      return bound(issue.origin, issue.inclusive ? 'at most' : 'below', issue.maximum);
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_union': {
      const listed = issue.errors.flat().find((inner) => inner.code === 'invalid_value');
      return listed?.message ?? (Array.isArray(issue.options) ? oneOf(issue.options) : undefined);
    }
    default:
      return undefined;
  }
}
