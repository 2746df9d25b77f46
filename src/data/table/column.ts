/** Decides what one variable is, from all of its cells: numbers, TRUE/FALSE, a factor or labels. */
import type { ColumnKind } from '../../model/dataset';
import type { InputError } from '../../model/errors';
import { isMissingText, otherMark, parseAnyNumber, parseLogical } from '../file/cells';
import { parseNumber } from '../file/numbers';
import { numberColumn, sortTexts } from './number-column';
import type { Series } from './series';
import { distinctTexts, LABEL_SHARE, textColumn } from './text-column';

export interface Column {
  name: string;
  kind: ColumnKind;
  /** In a number or logical column, only the cells that are missing or faulty still hold text. */
  cells: Series;
  missing: number;
  /** Of a factor, in order. */
  levels?: string[];
  /** The first cell that was read through its format, such as "12%" or "1,200". */
  formatted?: { text: string; value: number };
  /** Why it cannot be used. It is built only when needed, since the column may be left out. */
  fault?: () => InputError;
}

type Missing = readonly string[] | undefined;

/** "<0.05", "12.5 kg", "1.2.3": measurements that must not pass for levels or labels. */
const MEASUREMENT = /^([<>≤≥~]=?\s?)?[-+]?\d+[.,]\d+(\s?[\p{L}°%*/]{1,6}|-)?$/u;

const WHOLE_WITH_UNIT = /^-?\d+( ?[\p{L}°/]{2,6}| \p{L})$/u;
const MOST_DOSES = 8;
const JUDGED_WORDS = 1000;

export function isMissingAt({ kind, cells }: Column, row: number, na: Missing): boolean {
  if (kind === 'number' || kind === 'logical') {
    return Number.isNaN(cells.value(row));
  }
  return isMissingText(cells.text(row), na);
}

/** Stores 1 and 0 if the words are all TRUE or FALSE, or are R's T and F. */
function convertLogical(cells: Series, rows: readonly number[]): boolean {
  const letters =
    rows.every((row) => cells.text(row) === 'T' || cells.text(row) === 'F') &&
    distinctTexts(cells, rows)?.size === 2;
  const valueAt = (row: number): number | undefined =>
    letters ? Number(cells.text(row) === 'T') : parseLogical(cells.text(row));
  if (rows.some((row) => valueAt(row) === undefined)) {
    return false;
  }
  rows.forEach((row) => cells.set(row, valueAt(row) ?? NaN));
  return true;
}

/** Whether words are numbers that could not be read. A few doses, such as "5 mg", are levels. */
function areMeasurements(cells: Series, rows: readonly number[]): boolean {
  const mark = otherMark(cells.sheet.layout.decimal.mark);
  const texts = [...new Set(rows.slice(0, JUDGED_WORDS).map((row) => cells.text(row)))];
  const measured = texts.filter(
    (text) => MEASUREMENT.test(text) || !Number.isNaN(parseAnyNumber(text, mark)),
  );
  const units = new Set(texts.map((text) => WHOLE_WITH_UNIT.exec(text)?.[1]));
  const oneUnit = units.size === 1 && !units.has(undefined);
  return 2 * measured.length > texts.length || (oneUnit && texts.length > MOST_DOSES);
}

/** Turns cells that equal a numeric code for "missing", such as -999, into that text. */
function markMissingCodes(cells: Series, na: readonly string[]): void {
  for (const code of na) {
    const value = parseNumber(code.replace(',', '.'), '.');
    for (let row = 0; row < cells.length && !Number.isNaN(value); row++) {
      if (cells.value(row) === value) {
        cells.set(row, code);
      }
    }
  }
}

export function classifyColumn(
  name: string,
  cells: Series,
  na: Missing,
  isFactor: boolean,
): Column {
  markMissingCodes(cells, na ?? []);
  if (isFactor) {
    return textColumn(name, cells, na, true);
  }
  const { missing, conversions, words } = sortTexts(cells, na);
  const column: Column = { name, kind: 'number', cells, missing };
  if (words.length === 0) {
    return conversions.length === 0 ? column : numberColumn(column, conversions, words);
  }
  const numbers = cells.length - missing - words.length;
  if (numbers === 0 && convertLogical(cells, words)) {
    return { ...column, kind: 'logical' };
  }
  if (numbers >= words.length || areMeasurements(cells, words)) {
    return numberColumn(column, conversions, words);
  }
  // Among names, a few may look like numbers. Among repeated words, numbers are measurements.
  const repeats = (distinctTexts(cells, words)?.size ?? Infinity) < LABEL_SHARE * words.length;
  const text = textColumn(name, cells, na, false);
  return numbers > 0 && (repeats || text.kind === 'factor')
    ? numberColumn(column, conversions, words)
    : text;
}
