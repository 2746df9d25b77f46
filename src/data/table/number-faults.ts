/** What is said of a column of numbers with cells that cannot be read, and what may be done. */
import type { InputError } from '../../model/core/errors';
import { countOf, listOf, quoted } from '../../model/core/format';
import type { Advice, Remedy } from '../../model/core/remedy';
import { otherMark, parseAnyNumber } from '../cell-text';
import type { DecimalMark } from '../formats/numbers';
import type { Decimal } from './layout/decimal';
import { type Column, columnError, roleRemedies, textsOf, type TypingOptions } from './table';

const MOST_SPELLINGS = 5;
const MOST_OFFERED_LEVELS = 50;

/** A file that goes with the data shares only the options about the cells of a response. */
function offered(remedies: Remedy[], { sideFile, na }: TypingOptions): Remedy[] {
  const shared = na === undefined ? [] : ['na', 'censored'];
  return sideFile ? remedies.filter(({ option }) => shared.includes(option)) : remedies;
}

function strayAdvice(column: Column, rows: readonly number[], { mark }: Decimal): Required<Advice> {
  const { cells } = column;
  const text = cells.text(rows[0]);
  const exclude = roleRemedies(column, 'exclude');
  if (!Number.isNaN(parseAnyNumber(text, mark))) {
    return { message: 'Write the whole column in one unit.', remedies: exclude };
  }
  if (!Number.isNaN(parseAnyNumber(text, otherMark(mark)))) {
    const message = `It would be one with the decimal mark "${otherMark(mark)}". Use one mark throughout.`;
    return { message, remedies: [decimalRemedy(otherMark(mark)), ...exclude] };
  }
  const spellings = [...new Set(rows.map((row) => cells.text(row)))];
  const label = `Read ${listOf(spellings.map(quoted))} as missing`;
  const asMissing =
    spellings.length <= MOST_SPELLINGS ? [{ option: 'na', value: spellings, label }] : [];
  const fewLevels =
    new Set(textsOf(cells, cells.length)).size <= Math.min(MOST_OFFERED_LEVELS, cells.length / 2);
  const asFactor = fewLevels ? roleRemedies(column, 'factor') : [];
  const mayBeUnit = rows.length === 1 && rows[0] === 0 && !/\d[.,]/.test(text);
  const asHeader = mayBeUnit
    ? [{ option: 'headerRows', value: 2, label: 'Pass over this row, as units' }]
    : [];
  return { message: 'Correct it.', remedies: [...asFactor, ...asMissing, ...asHeader, ...exclude] };
}

function likeOthers(rows: readonly number[]): string {
  return rows.length > 1 ? `, like ${countOf(rows.length - 1, 'more cell')} of this column` : '';
}

export function strayError(
  column: Column,
  rows: readonly number[],
  options: TypingOptions,
): InputError {
  const advice = strayAdvice(column, rows, options.decimal);
  const message = `${quoted(column.cells.text(rows[0]))} is not a number${likeOthers(rows)}. ${advice.message}`;
  return columnError(column, rows, 'stray-text', message, offered([...advice.remedies], options));
}

export function censoredError(
  column: Column,
  rows: readonly number[],
  options: TypingOptions,
): InputError {
  const message = `${quoted(column.cells.text(rows[0]))} is a limit of detection and not a value${likeOthers(rows)}.`;
  const remedies = [
    { option: 'censored', value: 'half', label: 'Use half the limit' },
    { option: 'censored', value: 'limit', label: 'Use the limit' },
    { option: 'censored', value: 'missing', label: 'Read it as missing' },
    ...roleRemedies(column, 'exclude'),
  ];
  const isBelow = rows.some((row) => /^[<≤]/.test(column.cells.text(row)));
  return columnError(
    column,
    rows,
    'censored-values',
    message,
    offered(remedies.slice(isBelow ? 0 : 1), options),
  );
}

export function decimalRemedy(mark: DecimalMark): Remedy {
  return {
    option: 'decimal',
    value: mark,
    label: `Read a decimal ${mark === '.' ? 'point' : 'comma'}`,
  };
}

export function ambiguityError(column: Column, row: number): InputError {
  const text = column.cells.text(row);
  const message =
    `${quoted(text)} is ${parseAnyNumber(text, '.')} with a decimal point and ` +
    `${parseAnyNumber(text, ',')} with a decimal comma.`;
  return columnError(column, [row], 'ambiguous-decimal', message, [
    decimalRemedy('.'),
    decimalRemedy(','),
  ]);
}
