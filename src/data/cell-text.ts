/** What the text of one cell may mean. */
import { type DecimalMark, parseNumber } from './formats/numbers';

const MISSING = new Set([
  '',
  '.',
  '?',
  'NA',
  'N/A',
  'n/a',
  '#N/A',
  '#NA',
  '<NA>',
  'NaN',
  'NaT',
  'nan',
  'NULL',
  'null',
]);
/** These could be levels of a factor, but among numbers they stand for no finite value. Stata has .a to .z. */
const NOT_FINITE =
  /^([-+]?(inf|infinity|∞|nan|na)|n\.a\.|\.[a-z_]|missing|#(div\/0!|value!|num!|ref!|null!|name\?))$/i;

const LOGICALS = new Map([
  ['true', 1],
  ['false', 0],
]);

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const TIME = '\\d{1,2}:\\d\\d(:\\d\\d([.,]\\d+)?)? ?([ap]m|z|utc|[-+]\\d\\d:?\\d\\d)?';
const DAY = [
  '\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?',
  '\\d\\d?[-/.]\\d\\d?[-/.](\\d\\d|\\d{4})',
  `\\d\\d?[-. ]{0,2}${MONTH}[-, ]{0,2}\\d{2,4}`,
  `${MONTH} \\d\\d?,? \\d{4}`,
  `(mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? (${MONTH} \\d\\d?,?|\\d\\d? ${MONTH}) \\d{4}`,
].join('|');
const COMPACT = '(19|20)\\d{6}[t_ -]\\d{4}(\\d\\d)?z?';
const DATE = new RegExp(`^((${DAY})([t,:_ ]{1,2}${TIME})?|${TIME}|${COMPACT})$`, 'i');

/** A sign or bracket, a currency, the digits, and a currency or per cent sign. */
const DECORATED =
  /^([-+(]?)(\p{Sc}?)\s?([-+]?[\d.,][\d.,'’\s]*?(?:[de][-+]?\d+)?)\s?([%\p{Sc}]?)(\)?)$/iu;
const GROUPED = {
  '.': /^[-+]?[1-9]\d{0,2}(?:([,'’\s])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})(?:\.\d*)?$/,
  ',': /^[-+]?[1-9]\d{0,2}([.'’\s])\d{3}(?:\1\d{3})*(?:,\d*)?$/,
};
const LONGEST_FORMATTED = 48;

/** Whether a cell of a text column is missing. Spellings that the user gives add to the usual ones. */
export function isMissingText(text: string, na?: readonly string[]): boolean {
  return MISSING.has(text) || (na?.includes(text) ?? false);
}

/** Whether a cell of a number column is missing. */
export function isMissingNumber(text: string, na?: readonly string[]): boolean {
  return isMissingText(text, na) || NOT_FINITE.test(text);
}

export function parseLogical(text: string): number | undefined {
  return text.length <= 5 ? LOGICALS.get(text.toLowerCase()) : undefined;
}

export function isDate(text: string): boolean {
  return DATE.test(text);
}

/** Whether a cell could be the boxes ticked in a survey: "1,2" or "2,4,11", in rising order. */
export function isChoiceList(text: string): boolean {
  const items = /^[1-9]\d?(,[1-9]\d?)+$/.test(text) ? text.split(',').map(Number) : [];
  return items.length > 0 && items.every((item, k) => k === 0 || item > items[k - 1]);
}

/** The limit in a cell such as "<4.2" or "≥100", or undefined for any other. */
export function parseBound(
  text: string,
  mark: DecimalMark,
): { limit: number; below: boolean } | undefined {
  const [, sign, rest] = /^([<>≤≥])=?\s?(.+)$/.exec(text) ?? [];
  const limit = sign === undefined ? NaN : parseAnyNumber(rest, mark);
  return Number.isFinite(limit) ? { limit, below: '<≤'.includes(sign) } : undefined;
}

export interface FormattedNumber {
  value: number;
  /** A currency or per cent sign, or empty. */
  unit: string;
  /** Whether thousands were grouped. */
  grouped: boolean;
}

/** A number as a spreadsheet may show it: "1,234.50", "−3", "(12.5)", "$40", "12%". */
export function parseFormatted(text: string, mark: DecimalMark): FormattedNumber | undefined {
  const parts = text.length > LONGEST_FORMATTED ? null : DECORATED.exec(text.replace(/[−–]/g, '-'));
  if (parts === null) {
    return undefined;
  }
  const [, sign, before, digits, after, bracket] = parts;
  const signedTwice = sign !== '' && /^[-+]/.test(digits);
  if ((sign === '(') !== (bracket === ')') || signedTwice || (before !== '' && after !== '')) {
    return undefined;
  }
  const grouped = GROUPED[mark].test(digits);
  const plain = grouped ? digits.replace(mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '') : digits;
  // Fortran writes its exponents with a D, and always with a decimal point.
  const written = plain.replace(/(?<=\.\d+)d/i, 'e');
  const size = parseNumber(after === '%' ? `${written}e-2` : written, mark);
  const value = sign === '-' || sign === '(' ? -size : size;
  return Number.isFinite(value) ? { value, unit: before + after, grouped } : undefined;
}

/** The value of a number in any format, or NaN. */
export function parseAnyNumber(text: string, mark: DecimalMark): number {
  const plain = parseNumber(text, mark);
  return Number.isNaN(plain) ? (parseFormatted(text, mark)?.value ?? NaN) : plain;
}

export function otherMark(mark: DecimalMark): DecimalMark {
  return mark === '.' ? ',' : '.';
}

export type CellType = 'blank' | 'missing' | 'number' | 'word';

/** A first look, before the decimal mark is known. TRUE and FALSE count as numbers. */
export function cellType(text: string, na?: readonly string[]): CellType {
  if (text === '') {
    return 'blank';
  }
  if (!Number.isNaN(parseNumber(text, '.')) || !Number.isNaN(parseNumber(text, ','))) {
    return 'number';
  }
  if (isMissingNumber(text, na)) {
    return 'missing';
  }
  const number = parseLogical(text) ?? parseFormatted(text, '.') ?? parseFormatted(text, ',');
  return number === undefined ? 'word' : 'number';
}

export function countType(
  cells: readonly string[],
  type: CellType,
  na?: readonly string[],
): number {
  return cells.reduce((count, cell) => count + Number(cellType(cell, na) === type), 0);
}
