/** Faults in an experiment file, by the path of the offending key, in words for its author. */
import { closest, distance } from 'fastest-levenshtein';
import type * as z from 'zod';
import { listOf } from '../model/format';

export type KeyPath = (string | number)[];

export class KeyError extends Error {
  constructor(
    readonly path: KeyPath,
    message: string,
    /** Whether the JSON schema, which knows nothing of refinements, catches it too. */
    readonly inSchema = false,
  ) {
    super(message);
  }
}

export function keyName(path: KeyPath): string {
  return path.length === 0 ? 'The experiment' : `"${path.join('.')}"`;
}

export function quotedList(names: readonly unknown[]): string {
  return listOf(
    names.map((name) => JSON.stringify(name)),
    12,
  );
}

/** " Did you mean …?" for a likely slip, else what is allowed. */
export function suggestion(given: string, known: readonly string[]): string {
  if (known.length === 0) {
    return '';
  }
  const nearest = closest(given, known);
  return distance(given.toLowerCase(), nearest.toLowerCase()) <= Math.min(2, given.length / 2)
    ? ` Did you mean "${nearest}"?`
    : ` Choose from ${quotedList(known)}.`;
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

/** The words that follow a key's name. */
function predicate(issue: z.core.$ZodRawIssue): string | undefined {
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
    case 'unrecognized_keys':
      return suggestion(issue.keys[0], Object.keys((issue.inst as z.ZodObject).shape));
    default:
      return undefined;
  }
}

function errorsOf(issue: z.core.$ZodIssue, prefix: KeyPath): KeyError[] {
  const path = [...prefix, ...(issue.path as KeyPath)];
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key, index) => {
      const remedy = index === 0 ? issue.message : ' Remove it.';
      return new KeyError([...path, key], `Unknown key "${key}".${remedy}`, true);
    });
  }
  if (issue.code === 'invalid_union') {
    // A branch that took the value's type and failed further in says more than the union does.
    const deeper = issue.errors.find((branch) =>
      branch.every((inner) => inner.path.length > 0 || inner.code === 'unrecognized_keys'),
    );
    if (deeper) {
      return deeper.flatMap((inner) => errorsOf(inner, path));
    }
  }
  const joint = /^[a-z]/.test(issue.message) ? ' ' : ': ';
  const message = `${keyName(path)}${joint}${issue.message.replace(/\.$/, '')}.`;
  return [new KeyError(path, message, issue.code !== 'custom')];
}

/** Throws an `AggregateError` of `KeyError`s when the value does not fit. */
export function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, { error: predicate });
  if (!result.success) {
    throw new AggregateError(result.error.issues.flatMap((issue) => errorsOf(issue, [])));
  }
  return result.data;
}

/** The `KeyError`s that were thrown; anything else is thrown on. */
export function keyErrors(thrown: unknown): KeyError[] {
  if (thrown instanceof AggregateError) {
    return thrown.errors.flatMap(keyErrors);
  }
  if (thrown instanceof KeyError) {
    return [thrown];
  }
  throw thrown;
}
