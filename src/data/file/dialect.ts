/** Recognises the delimiter and the decimal mark from a file's first lines. */
import { cellType, countType, parseAnyNumber } from './cells';
import type { DecimalMark } from './numbers';
import { SPACES, splitRecords, type Syntax, type TextRecord } from './records';

/** In order of preference: a comma may also be a decimal mark, and the others cannot. */
const PUNCTUATION = ['\t', ';', '|', ','];

const DELIMITER_NAMES = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', SPACES],
  ['comma', ','],
  ['semicolon', ';'],
]);

/** Excel's way to name the delimiter, on a first line of its own. */
const DECLARED = /^"?sep=([^"\r\n])"?[\r\n]/;

const JUDGED_AT_EACH_END = 200;

/** Enough of a row to judge it by. The end counts too, since the response is often there. */
export function judgedPart<Item>(row: readonly Item[]): Item[] {
  const count = JUDGED_AT_EACH_END;
  return [...row.slice(0, count), ...row.slice(Math.max(count, row.length - count))];
}

export function delimiterOf(option: string): string {
  return DELIMITER_NAMES.get(option) ?? option;
}

export function delimiterName(delimiter: string): string | undefined {
  return [...DELIMITER_NAMES].find(([, character]) => character === delimiter)?.[0];
}

export function isComment(cells: readonly string[]): boolean {
  return cells[0].startsWith('#') && cellType(cells[0]) === 'word';
}

/** Whether a record is digits and punctuation alone: data, however badly it has been split. */
export function isNumeral(cells: readonly string[]): boolean {
  return (
    cells.every((cell) => /^[-+\d\s.,;|eE]*$/.test(cell)) && cells.some((cell) => /\d/.test(cell))
  );
}

/** Whether a record is a line drawn across the table, as under a header in Markdown. */
export function isRule({ cells }: TextRecord): boolean {
  return cells.every((cell) => /^[-=:+|\s]*$/.test(cell)) && /[-=]{3}/.test(cells.join());
}

/** The most common number of fields among the records that look like data. */
export function usualLength(records: readonly TextRecord[]): number {
  const uncommented = records.filter(({ cells }) => !isComment(cells));
  const numeric = uncommented.filter(({ cells }) => cells.some((c) => cellType(c) === 'number'));
  const counts = new Map<number, number>();
  let usual = 0;
  for (const { cells } of [numeric, uncommented].find((some) => some.length > 0) ?? records) {
    const count = (counts.get(cells.length) ?? 0) + 1;
    counts.set(cells.length, count);
    usual = count > (counts.get(usual) ?? 0) ? cells.length : usual;
  }
  return usual;
}

interface Trial {
  delimiter: string;
  records: TextRecord[];
  length: number;
  /** The cells of the records that hold a number. */
  cells: string[];
  numbers: number;
}

function tryDelimiter(text: string, syntax: Syntax): Trial {
  const records = splitRecords(text, syntax);
  const length = usualLength(records);
  const cells = records
    .filter((record) => length > 1 && record.cells.length > 1)
    .map((record) => judgedPart(record.cells))
    .filter((row) => countType(row, 'number') > 0)
    .flat();
  return { ...syntax, records, length, cells, numbers: countType(cells, 'number') };
}

/** Labels hold spaces too, so spaces win only if they split better and leave no comma unexplained. */
function beatsComma(spaces: Trial, comma: Trial): boolean {
  const fitting = ({ records, length }: Trial): number =>
    records.filter(({ cells }) => cells.length === length || isComment(cells)).length;
  const lead =
    spaces.numbers - comma.numbers ||
    comma.cells.length - spaces.cells.length ||
    fitting(spaces) - fitting(comma);
  return lead > 0 && !spaces.cells.some((cell) => cell.includes(',') && cellType(cell) === 'word');
}

/** Whether the commas lie inside the numbers of a single column, as in "y", "1,73", "-0,5". */
function isOneColumn({ records }: Trial, decimal?: DecimalMark): boolean {
  const isNumber = ({ cells }: TextRecord): boolean => cellType(cells.join()) === 'number';
  const start = records.findIndex(isNumber);
  const body = records.slice(start);
  const isValue = (record: TextRecord): boolean =>
    cellType(record.cells.join()) !== 'word' && (record.quotes === 0 || record.cells.length === 1);
  const spaced = records.some(({ cells }) => /\d +[-+]?\d/.test(cells.join()) && isNumeral(cells));
  if (start < 0 || spaced || !body.every(isValue)) {
    return false;
  }
  if (start > 0) {
    const numbered = body.length > 2 && body.every(({ cells }, i) => cells[0] === String(i + 1));
    return records[start - 1].cells.length === 1 && !numbered;
  }
  const cannotBeTwo = ({ cells }: TextRecord): boolean =>
    cells.length === 1 || cells[0] === '-0' || /^0\d/.test(cells[1]);
  return decimal === ',' || body.some(cannotBeTwo);
}

/** The delimiter that turns the most cells into numbers. One column gets one that it lacks. */
export function detectDelimiter(
  text: string,
  newline: Syntax['newline'],
  decimal?: DecimalMark,
): string {
  const declared = DECLARED.exec(text);
  if (declared) {
    return declared[1];
  }
  const trials = PUNCTUATION.filter((delimiter) => text.includes(delimiter))
    .map((delimiter) => tryDelimiter(text, { delimiter, newline }))
    .filter((trial) => trial.length > 1)
    .sort((a, b) => b.numbers - a.numbers);
  const best = trials.at(0);
  if (best?.delimiter === ',' && isOneColumn(best, decimal)) {
    return ';';
  }
  const unopposed = best === undefined || best.numbers === 0;
  if ((unopposed || best.delimiter === ',') && /[ \t]/.test(text)) {
    const spaces = tryDelimiter(text, { delimiter: SPACES, newline });
    // A stray record that splits, such as a title, does not make a delimiter.
    const split = spaces.records.filter(({ cells }) => cells.length > 1).length;
    const plausible = spaces.numbers > 0 && 2 * split >= spaces.records.length;
    if (plausible && (unopposed || beatsComma(spaces, best))) {
      return SPACES;
    }
  }
  return best?.delimiter ?? ',';
}

export interface Decimal {
  mark: DecimalMark;
  /** With only custom to go by, "1,234" could mean either of two numbers. */
  basis: 'option' | 'cells' | 'custom';
}

/** The decimal mark that a cell can only be read with. */
export function requiredMark(cell: string): DecimalMark | undefined {
  const withPoint = !Number.isNaN(parseAnyNumber(cell, '.'));
  const withComma = !Number.isNaN(parseAnyNumber(cell, ','));
  return withPoint === withComma ? undefined : withPoint ? '.' : ',';
}

/** Whether a column runs like 987, 1.234, 2.050: counts with their thousands grouped, perhaps. */
function mayGroupWithPoints(rows: readonly string[][]): boolean {
  return rows[0].some(
    (_, field) =>
      rows.some((cells) => /^-?\d{3}$/.test(cells[field])) &&
      rows.some((cells) => /^-?\d\d?\.\d{3}$/.test(cells[field])),
  );
}

/** By a vote of the cells that can be read in only one way; failing that, by the delimiter. */
export function detectDecimal(
  records: readonly TextRecord[],
  delimiter: string,
  hint?: DecimalMark,
): Decimal {
  const rows = records.map(({ cells }) => judgedPart(cells));
  const marks = rows.flat().map(requiredMark);
  const points = marks.filter((mark) => mark === '.').length;
  const commas = marks.filter((mark) => mark === ',').length;
  if (points + commas > 0) {
    return { mark: commas > points ? ',' : '.', basis: 'cells' };
  }
  if (hint !== undefined) {
    return { mark: hint, basis: 'option' };
  }
  const semicolons = delimiter === ';' && rows.some((cells) => cells.length > 1);
  const comma = semicolons || (delimiter !== ',' && rows.length > 0 && mayGroupWithPoints(rows));
  return { mark: comma ? ',' : '.', basis: 'custom' };
}
