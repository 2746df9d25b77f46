/** Decides what one variable is, from all of its cells: numbers, TRUE/FALSE, a factor or labels. */
import { isChoiceList, otherMark, parseAnyNumber, parseLogical } from '../cell-text';
import type { GridSlice } from '../formats/grid-slice';
import { parseNumber } from '../formats/numbers';
import type { Decimal } from './layout/decimal';
import { numberColumn, type SortedTexts, sortTexts } from './number-column';
import type { Column, NamedCells, TypingOptions } from './table';
import { LABEL_SHARE, textColumn } from './text-column';

/** "<0.05", "12.5 kg", "1.2.3": measurements that must not pass for levels or labels. */
const MEASUREMENT = /^([<>≤≥~]=?\s?)?[-+]?\d+[.,]\d+(\s?[\p{L}°%*/]{1,6}|-)?$/u;

const WHOLE_WITH_UNIT = /^-?\d+( ?[\p{L}°/]{2,6}| \p{L})$/u;
const MOST_DOSES = 8;
const JUDGED_WORDS = 1000;
const LETTERS = new Map([
  ['T', 1],
  ['F', 0],
]);
const DAY_MS = 86_400_000;

/** Stores 1 and 0 if the words are all TRUE or FALSE, or are R's T and F. */
function convertLogical(cells: GridSlice, words: readonly string[]): boolean {
  const letters = words.length === 2 && words.includes('T') && words.includes('F');
  const valueOf = (text: string): number =>
    (letters ? LETTERS.get(text) : parseLogical(text)) ?? NaN;
  if (words.some((word) => Number.isNaN(valueOf(word)))) {
    return false;
  }
  cells.convert((text) => (words.includes(text) ? valueOf(text) : NaN));
  return true;
}

/** Whether words are numbers that could not be read. A few doses, such as "5 mg", are levels. */
function areMeasurements(words: readonly string[], { mark }: Decimal): boolean {
  const texts = words.slice(0, JUDGED_WORDS);
  const measured = texts.filter(
    (text) => MEASUREMENT.test(text) || !Number.isNaN(parseAnyNumber(text, otherMark(mark))),
  );
  const units = new Set(texts.map((text) => WHOLE_WITH_UNIT.exec(text)?.[1]));
  const oneUnit = units.size === 1 && !units.has(undefined);
  return 2 * measured.length > texts.length || (oneUnit && texts.length > MOST_DOSES);
}

/** Turns cells that equal a numeric code for "missing", such as -999, into that text. */
function markMissingCodes(cells: GridSlice, na: readonly string[]): void {
  for (const code of na) {
    const value = parseNumber(code.replace(',', '.'), '.');
    for (let row = 0; row < cells.length && !Number.isNaN(value); row++) {
      if (cells.value(row) === value) {
        cells.set(row, code);
      }
    }
  }
}

/** Stores days since 1970, as R and pandas count them. Only year-month-day is beyond doubt. */
function convertDates(cells: GridSlice, words: readonly string[]): string | undefined {
  const daysOf = (text: string): number =>
    /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) / DAY_MS : NaN;
  const days = new Map(words.map((word) => [word, daysOf(word)]));
  if ([...days.values()].includes(NaN)) {
    return undefined;
  }
  cells.convert((text) => days.get(text) ?? NaN);
  return `${words[0]} is ${days.get(words[0])} days after 1970-01-01`;
}

/** Whether the cells that hold no text are all whole numbers, and none is negative. */
function restAreCounts(cells: GridSlice): boolean {
  return cells
    .read()
    .every((value) => Number.isNaN(value) || (Number.isInteger(value) && value >= 0));
}

/**
 * Digits that a number would not keep: with leading zeros, or all too long for a double. In a file
 * that goes with the data, padded numbers are what is wanted of it, such as folds 01 to 10.
 */
function areCodes(
  cells: GridSlice,
  { conversions, missing }: SortedTexts,
  { sideFile }: TypingOptions,
): boolean {
  const texts = conversions.map(({ row }) => cells.text(row));
  const padded = !sideFile && texts.some((text) => /^0\d/.test(text));
  const long = texts.length === cells.length - missing && texts.every((text) => text.length >= 16);
  return (padded || long) && texts.every((text) => /^\d+$/.test(text)) && restAreCounts(cells);
}

export function classifyColumn(named: NamedCells, options: TypingOptions): Column {
  const { name, cells } = named;
  markMissingCodes(cells, options.na ?? []);
  if (options.kind === 'factor') {
    return textColumn(named, options);
  }
  const stated = options.kind === 'number';
  if (!cells.mayHaveText()) {
    return { name, kind: 'number', stated, cells, missing: 0 };
  }
  const sorted = sortTexts(cells, options);
  const { missing, conversions, words, wordCells } = sorted;
  const column: Column = { name, kind: 'number', stated, cells, missing };
  if (words.length === 0 && conversions.length === 0) {
    return column;
  }
  if (words.length === 0) {
    const codes = !stated && areCodes(cells, sorted, options);
    return codes ? textColumn(named, options, 'codes') : numberColumn(column, sorted, options);
  }
  const numbers = cells.length - missing - wordCells;
  if (numbers === 0 && convertLogical(cells, words)) {
    return { ...column, kind: 'logical' };
  }
  if (stated) {
    const conversion = numbers === 0 ? convertDates(cells, words) : undefined;
    return conversion ? { ...column, conversion } : numberColumn(column, sorted, options);
  }
  if (words.every(isChoiceList) && restAreCounts(cells)) {
    return { ...textColumn(named, { ...options, kind: 'factor' }, 'lists'), stated: false };
  }
  if (numbers >= wordCells || areMeasurements(words, options.decimal)) {
    return numberColumn(column, sorted, options);
  }
  // Among names, a few may look like numbers. Among repeated words, numbers are measurements.
  const repeats = words.length < LABEL_SHARE * wordCells;
  const text = textColumn(named, options);
  return numbers > 0 && (repeats || text.kind === 'factor')
    ? numberColumn(column, sorted, options)
    : text;
}
