/** A method that the user ran elsewhere. Nothing is fitted here: its answers come from a file. */
import * as z from 'zod';
import { type Method, notApplicable } from '../../methods/method';
import type { Steps } from '../../solvers/estimator';
import { rankedSteps } from '../methods/ranked';

export interface ExternalOptions {
  /** Absolute, once the setting is resolved. */
  path: string;
  skipOtherDraws?: boolean;
  numberedFrom?: 0 | 1;
}

/** The answers to one series of draws. They lie in shared memory, so no batch copies them. */
export interface ExternalResults {
  /** The entries of replicate r, from 0, are those from `starts[r]` up to `starts[r + 1]`. */
  starts: Int32Array;
  columns: Int32Array;
  /** Parallel to `columns`, if the file has them. A variable with −∞ or NaN never enters. */
  scores?: Float64Array;
  selected?: Uint8Array;
  /** A hash of all the above. */
  digest: string;
}

/** What the method's `steps` is given beside its options. */
export interface Supplied {
  results: ExternalResults;
  /** From 0. */
  replicate: number;
}

function* noPath(): Steps {
  yield* [];
  return { lambda: null, reason: 'complete' };
}

export const external: Method = {
  label: 'External',
  summary: 'Your own method, run in any language: its scores or selections, from a file.',
  shape: 'sizes',
  options: z.strictObject({
    path: z
      .string()
      .min(1)
      .optional()
      .describe(
        'A table with the columns draw, variable, and score, selected or both. Relative to this file.',
      ),
    skipOtherDraws: z
      .boolean()
      .optional()
      .describe(
        'Pass over results for data that this experiment does not have, in place of refusing them.',
      ),
    numberedFrom: z
      .literal([0, 1])
      .optional()
      .describe(
        'If variables are given by number, that of the first column: 1 as in R, or 0 as in Python.',
      ),
  }),

  steps(context, given) {
    if (!given.supplied) {
      throw notApplicable('It has no results yet.');
    }
    const { results, replicate } = given.supplied as Supplied;
    const { starts, scores, selected } = results;
    const first = starts[replicate];
    const columns = results.columns.subarray(first, starts[replicate + 1]);
    if (selected) {
      const support = columns.filter((_, at) => selected[first + at] === 1);
      context.selections.push({ rule: 'selected', support });
    }
    if (!scores) {
      return noPath();
    }
    const byColumn = new Float64Array(context.solvable().design.p).fill(-Infinity);
    columns.forEach((column, at) => (byColumn[column] = scores[first + at]));
    return rankedSteps(byColumn, -Infinity);
  },
};
