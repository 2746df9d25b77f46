/** A response with two values, and which of them a logistic model gives the odds of. */
import { InputError } from '../../model/core/errors';
import { listOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { RegressionData } from '../../model/core/regression';
import { mention } from '../../model/core/remedy';
import { parseNumber } from '../formats/numbers';
import type { Response } from '../roles/response-like';
import type { Column } from '../table/table';

type Binary = NonNullable<RegressionData['binary']>;

/** The labels that a column's values 0 and 1 stand for, or undefined if it holds numbers. */
export function responseLevels({ kind, holds, levels = [] }: Column): string[] | undefined {
  if (kind !== 'factor' || holds === 'codes') {
    return kind === 'logical' ? ['FALSE', 'TRUE'] : undefined;
  }
  const numeric = levels.every((level) => !Number.isNaN(parseNumber(level, '.')));
  // As R orders a factor's levels in English: "no" before "Yes". It models the second.
  return numeric ? levels : levels.toSorted((a, b) => a.localeCompare(b, 'en'));
}

/** In rising order; undefined unless there are exactly two. */
function twoValues(values: Float64Array): number[] | undefined {
  const distinct = new Set<number>();
  for (const value of values) {
    if (!Number.isNaN(value) && distinct.add(value).size > 2) {
      return undefined;
    }
  }
  return distinct.size === 2 ? [...distinct].sort((a, b) => a - b) : undefined;
}

function unknownLevel(message: string, level: string): InputError {
  const reason = `The response is not one of two values with a level ${quoted(level)} to model`;
  return new InputError(message, {
    code: 'unknown-level',
    inapplicable: { option: 'positive', reason },
  });
}

function indexOfLevel(labels: string[], wanted: string, column: Column): number {
  const spellings = [wanted, String(parseNumber(wanted, '.'))];
  if (column.kind === 'logical') {
    spellings.push({ T: 'TRUE', F: 'FALSE' }[wanted] ?? wanted.toUpperCase());
  }
  const index = labels.findIndex((label) => spellings.includes(label));
  if (index < 0) {
    const message = `The response has no level ${quoted(wanted)} (${mention('positive')}). Its levels are ${listOf(labels.map(quoted))}.`;
    throw unknownLevel(message, wanted);
  }
  return index;
}

export interface CodedResponse {
  y: Float64Array;
  binary?: Binary;
  notices: Notice[];
}

/** Labels become 1 for the modelled level and 0 for the other. Numbers stay as they are. */
export function codeResponse(
  { column, values, levels }: Response,
  rows: Int32Array | undefined,
  positive?: string,
): CodedResponse {
  const y = rows ? Float64Array.from(rows, (row) => values[row]) : values;
  const pair = twoValues(y);
  if (pair === undefined) {
    if (positive !== undefined) {
      const message = `${mention('positive')} is for a response with two values, which ${quoted(column.name)} is not.`;
      throw unknownLevel(message, positive);
    }
    return { y, notices: [] };
  }
  const labels = levels ?? pair.map(String);
  const index = positive === undefined ? 1 : indexOfLevel(labels, positive, column);
  const [baseline, modelled] = [labels[1 - index], labels[index]];
  if (levels === undefined) {
    return { y, binary: { modelled: pair[index], labels: [baseline, modelled] }, notices: [] };
  }
  const message = `The response is 1 for ${quoted(modelled)} and 0 for ${quoted(baseline)}.`;
  const remedies = [{ option: 'positive', value: baseline, label: `Model ${quoted(baseline)}` }];
  return {
    y: index === 1 ? y : y.map((value) => 1 - value),
    binary: { modelled: 1, labels: [baseline, modelled] },
    notices: [{ code: 'response-coded', message, remedies }],
  };
}
