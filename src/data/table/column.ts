/** Decides what one variable is, from all of its cells: numbers, TRUE/FALSE, a factor or labels. */
import type { ColumnKind } from '../../model/dataset';
import type { InputError } from '../../model/errors';
import { countOf } from '../../model/format';
import { isDate, isMissingNumber, isMissingText, otherMark } from '../file/cells';
import { parseAnyNumber, parseFormatted, parseLogical, quoted } from '../file/cells';
import { parseNumber } from '../file/numbers';
import { cellError, type Series } from './series';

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

/** A text column with more levels, or with nearly as many levels as rows, names the rows. */
const MOST_LEVELS = 10_000;
const LABEL_SHARE = 0.8;
const MOST_PLACES = 20;

/** "<0.05", "12.5 kg", "1.2.3": measurements that must not pass for levels or labels. */
const MEASUREMENT = /^([<>≤≥~]=?\s?)?[-+]?\d+[.,]\d+(\s?[\p{L}°%*/]{1,6}|-)?$/u;

export function isMissingAt({ kind, cells }: Column, row: number, na: Missing): boolean {
  if (kind === 'number' || kind === 'logical') {
    return Number.isNaN(cells.value(row));
  }
  return isMissingText(cells.text(row), na);
}

function strayFault(name: string, cells: Series, rows: readonly number[]): () => InputError {
  const shown = rows.slice(0, MOST_PLACES);
  const others = rows.length - 1;
  return () => {
    const text = cells.text(shown[0]);
    const mark = otherMark(cells.sheet.layout.decimal.mark);
    const places = shown.map((row) => cells.place(row));
    const more = others > 0 ? `, like ${countOf(others, 'more cell')} of this column` : '';
    const remedy = Number.isNaN(parseAnyNumber(text, mark))
      ? 'Correct it, or name it as a missing value with --na. ' +
        'If the column holds categories, use --factor; to leave it out, --exclude.'
      : `It would be one with the decimal mark "${mark}". Use one mark throughout, or --decimal "${mark}".`;
    return cellError(
      places,
      name,
      'stray-text',
      `${quoted(text)} is not a number${more}. ${remedy}`,
    );
  };
}

function ambiguityFault(name: string, cells: Series, row: number): () => InputError {
  const text = cells.text(row);
  const message =
    `${quoted(text)} is ${parseAnyNumber(text, '.')} with a decimal point and ` +
    `${parseAnyNumber(text, ',')} with a decimal comma. Say which with --decimal "." or --decimal ",".`;
  return () => cellError([cells.place(row)], name, 'ambiguous-decimal', message);
}

interface Conversion {
  row: number;
  value: number;
  unit: string;
  grouped: boolean;
}

/**
 * The first cell such as "1,234" that may not have grouped thousands after all: nothing settles the
 * decimal mark, or it stands among fractions, where it is more likely a slip of the finger.
 */
function findDoubtful(cells: Series, conversions: readonly Conversion[]): number | undefined {
  const { mark, basis } = cells.sheet.layout.decimal;
  const given = basis === 'option';
  const grouped = conversions.filter((conversion) => conversion.grouped);
  const doubtful = grouped.filter(({ row, value }) => {
    const other = parseAnyNumber(cells.text(row), otherMark(mark));
    return !Number.isNaN(other) && other !== value;
  });
  if (doubtful.length === 0 || doubtful.length < grouped.length || given) {
    return undefined;
  }
  const fractions = cells.read().some((value) => value % 1 !== 0 && !Number.isNaN(value));
  return basis === 'custom' || fractions ? doubtful[0].row : undefined;
}

/** Stores the values of formatted numbers, provided that they can be read in one way only. */
function numberColumn(column: Column, conversions: Conversion[], strays: number[]): Column {
  const { name, cells } = column;
  const unit = conversions.find((conversion) => conversion.unit !== '')?.unit ?? '';
  const plain = cells.length - column.missing - strays.length - conversions.length;
  const mixed = plain > 0 || conversions.some((conversion) => conversion.unit === '');
  const isOdd = (conversion: Conversion): boolean =>
    conversion.unit !== '' && (conversion.unit !== unit || (unit === '%' && mixed));
  const faulty = [...strays, ...conversions.filter(isOdd).map(({ row }) => row)];
  const doubtful = findDoubtful(cells, conversions);
  if (faulty.length > 0 || doubtful !== undefined) {
    const fault =
      doubtful === undefined || faulty.length > 0
        ? strayFault(name, cells, faulty)
        : ambiguityFault(name, cells, doubtful);
    return { ...column, missing: column.missing + strays.length + conversions.length, fault };
  }
  const example = conversions.find((conversion) => conversion.grouped || conversion.unit !== '');
  const formatted = example && { text: cells.text(example.row), value: example.value };
  conversions.forEach(({ row, value }) => cells.set(row, value));
  return { ...column, formatted };
}

/** The distinct texts of some rows, or undefined when there are too many for a factor. */
function distinctTexts(cells: Series, rows: readonly number[]): Set<string> | undefined {
  const texts = new Set<string>();
  for (const row of rows) {
    if (texts.add(cells.text(row)).size > MOST_LEVELS) {
      return undefined;
    }
  }
  return texts;
}

/** Numbers by value and text by code point, which is the order of its UTF-8 bytes. */
function sortLevels(texts: ReadonlySet<string>): string[] {
  const levels = [...texts];
  return levels.every((level) => !Number.isNaN(parseNumber(level, '.')))
    ? levels.sort((a, b) => Number(a) - Number(b))
    : levels.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

function textColumn(name: string, cells: Series, na: Missing, forced: boolean): Column {
  const all = Array.from({ length: cells.length }, (_, row) => row);
  const rows = all.filter((row) => !isMissingText(cells.text(row), na));
  const column: Column = { name, kind: 'label', cells, missing: cells.length - rows.length };
  const texts = distinctTexts(cells, rows);
  if (texts === undefined) {
    const message = `a factor may have at most ${countOf(MOST_LEVELS, 'level')}. Leave it out of --factor.`;
    const fault = (): InputError => cellError([cells.place(0)], name, 'too-large', message);
    return forced ? { ...column, kind: 'factor', levels: [], fault } : column;
  }
  const distinct =
    texts.size === rows.length || texts.size > Math.max(8, LABEL_SHARE * rows.length);
  return !forced && (distinct || [...texts].every(isDate))
    ? column
    : { ...column, kind: 'factor', levels: sortLevels(texts) };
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

/** Sorts the cells that hold text into missing values, formatted numbers and words. */
function sortTexts(
  cells: Series,
  na: Missing,
): { missing: number; conversions: Conversion[]; words: number[] } {
  const { mark } = cells.sheet.layout.decimal;
  const sorted = { missing: 0, conversions: [] as Conversion[], words: [] as number[] };
  for (const row of cells.textRows()) {
    const text = cells.text(row);
    const plain = parseNumber(text, mark);
    if (isMissingNumber(text, na) || Math.abs(plain) === Infinity) {
      sorted.missing++;
    } else {
      const number = Number.isNaN(plain)
        ? parseFormatted(text, mark)
        : { value: plain, unit: '', grouped: false };
      if (number === undefined) {
        sorted.words.push(row);
      } else {
        sorted.conversions.push({ row, ...number });
      }
    }
  }
  return sorted;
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
  const mark = otherMark(cells.sheet.layout.decimal.mark);
  const measured = words.filter((row) => {
    const text = cells.text(row);
    return MEASUREMENT.test(text) || !Number.isNaN(parseAnyNumber(text, mark));
  });
  if (numbers >= words.length || 2 * measured.length > words.length) {
    return numberColumn(column, conversions, words);
  }
  // Among names, a few may look like numbers. Among repeated words, numbers are measurements.
  const repeats = (distinctTexts(cells, words)?.size ?? Infinity) < LABEL_SHARE * words.length;
  const text = textColumn(name, cells, na, false);
  return numbers > 0 && (repeats || text.kind === 'factor')
    ? numberColumn(column, conversions, words)
    : text;
}
