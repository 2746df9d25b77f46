/** Columns of numbers, some of which may be formatted, and some of which may not be numbers. */
import {
  type FormattedNumber,
  isMissingNumber,
  otherMark,
  parseAnyNumber,
  parseBound,
  parseFormatted,
} from '../cell-text';
import type { GridSlice } from '../formats/grid-slice';
import { parseNumber } from '../formats/numbers';
import type { Decimal } from './layout/decimal';
import { ambiguityError, censoredError, strayError } from './number-faults';
import type { Column, TypingOptions } from './table';

interface Conversion extends FormattedNumber {
  row: number;
}

/**
 * The first cell such as "1,234" that may not have grouped thousands after all: nothing settles the
 * decimal mark, or it stands among fractions, where it is more likely a slip of the finger.
 */
function findDoubtful(
  cells: GridSlice,
  conversions: readonly Conversion[],
  { mark, basis }: Decimal,
): number | undefined {
  const grouped = conversions.filter((conversion) => conversion.grouped);
  const doubtful = grouped.filter(({ row, value }) => {
    const other = parseAnyNumber(cells.text(row), otherMark(mark));
    return !Number.isNaN(other) && other !== value;
  });
  if (doubtful.length === 0 || doubtful.length < grouped.length || basis === 'option') {
    return undefined;
  }
  const fractions = cells.read().some((value) => value % 1 !== 0 && !Number.isNaN(value));
  return basis === 'custom' || fractions ? doubtful[0].row : undefined;
}

/** Replaces bounds such as "<4.2" as the user asked. Half of an upper limit would mean nothing. */
function replaceBounds(column: Column, rows: readonly number[], options: TypingOptions): Column {
  const { cells } = column;
  const example = cells.text(rows[0]);
  if (options.censored === 'missing') {
    return {
      ...column,
      missing: column.missing + rows.length,
      conversion: `${example} is missing`,
    };
  }
  for (const row of rows) {
    const { limit = NaN, below } = parseBound(cells.text(row), options.decimal.mark) ?? {};
    cells.set(row, below && options.censored === 'half' ? limit / 2 : limit);
  }
  return { ...column, conversion: `${example} is ${cells.value(rows[0])}` };
}

/** Stores the values of formatted numbers, provided that they can be read in one way only. */
export function numberColumn(column: Column, sorted: SortedTexts, options: TypingOptions): Column {
  const { conversions } = sorted;
  const wordSet = new Set(sorted.words);
  const words =
    wordSet.size === 0
      ? []
      : column.cells.textRows().filter((row) => wordSet.has(column.cells.text(row)));
  const isBound = (row: number): boolean =>
    parseBound(column.cells.text(row), options.decimal.mark) !== undefined;
  const bounds = words.filter(isBound);
  const strays = words.filter((row) => !isBound(row));
  const { cells } = column;
  const unit = conversions.find((conversion) => conversion.unit !== '')?.unit ?? '';
  const plain = cells.length - column.missing - words.length - conversions.length;
  const mixed = plain > 0 || conversions.some((conversion) => conversion.unit === '');
  const isOdd = (conversion: Conversion): boolean =>
    conversion.unit !== '' && (conversion.unit !== unit || (unit === '%' && mixed));
  const faulty = [...strays, ...conversions.filter(isOdd).map(({ row }) => row)];
  const doubtful = findDoubtful(cells, conversions, options.decimal);
  const unread = { ...column, missing: column.missing + words.length + conversions.length };
  if (faulty.length > 0) {
    return { ...unread, fault: () => strayError(column, faulty, options) };
  }
  if (doubtful !== undefined) {
    return { ...unread, fault: () => ambiguityError(column, doubtful) };
  }
  if (bounds.length > 0 && options.censored === undefined) {
    return { ...unread, fault: () => censoredError(column, bounds, options) };
  }
  const example = conversions.find((conversion) => conversion.grouped || conversion.unit !== '');
  const converted = {
    ...column,
    conversion: example && `${cells.text(example.row)} is ${example.value}`,
    unit,
  };
  conversions.forEach(({ row, value }) => cells.set(row, value));
  return bounds.length > 0 ? replaceBounds(converted, bounds, options) : converted;
}

export interface SortedTexts {
  missing: number;
  conversions: Conversion[];
  /** The distinct ones, as they first occur, and how many cells hold one. */
  words: string[];
  wordCells: number;
}

function meaningOf(
  text: string,
  { decimal: { mark }, na }: TypingOptions,
): FormattedNumber | 'missing' | 'word' {
  const value = parseNumber(text, mark);
  if (isMissingNumber(text, na) || Math.abs(value) === Infinity) {
    return 'missing';
  }
  return Number.isNaN(value)
    ? (parseFormatted(text, mark) ?? 'word')
    : { value, unit: '', grouped: false };
}

/** Sorts the cells that hold text into missing values, formatted numbers and words. */
export function sortTexts(cells: GridSlice, options: TypingOptions): SortedTexts {
  const sorted: SortedTexts = { missing: 0, conversions: [], words: [], wordCells: 0 };
  const numbers = new Map<string, FormattedNumber>();
  for (const [text, count] of cells.textCounts()) {
    const meaning = meaningOf(text, options);
    if (meaning === 'missing') {
      sorted.missing += count;
    } else if (meaning === 'word') {
      sorted.words.push(text);
      sorted.wordCells += count;
    } else {
      numbers.set(text, meaning);
    }
  }
  for (const row of numbers.size > 0 ? cells.textRows() : []) {
    const number = numbers.get(cells.text(row));
    if (number !== undefined) {
      sorted.conversions.push({ row, ...number });
    }
  }
  return sorted;
}
