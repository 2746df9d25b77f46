/** Faults in an experiment file, by the path of the offending key, in words for its author. */
import { closest, distance } from 'fastest-levenshtein';
import type * as z from 'zod';
import { quotedList, requirement } from '../../model/core/requirement';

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

function predicate(issue: z.core.$ZodRawIssue): string | undefined {
  return issue.code === 'unrecognized_keys'
    ? suggestion(issue.keys[0], Object.keys((issue.inst as z.ZodObject).shape))
    : requirement(issue);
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
  const message = `${keyName(path)}${joint}${issue.message.replace(/[^.?]$/, '$&.')}`;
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
