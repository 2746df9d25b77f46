/** Finds the table in a file's first lines: where it starts, how wide it is, and its names. */
import type { ReadOptions } from '../../model/data-options';
import { countOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import { cellType, countType, quoted } from './cells';
import { type Decimal, delimiterOf, detectDecimal, detectDelimiter } from './dialect';
import { isComment, usualLength } from './dialect';
import type { Head } from './head';
import { judgeHeader, numericFields, type Reading, startsWithLabels } from './header';
import type { DecimalMark } from './numbers';
import { SPACES, splitRecords, type Syntax, type TextRecord } from './records';
import { fileError } from './text';

export interface FileOptions extends ReadOptions {
  /** For a file that goes with another: the mark to take if its own cells do not settle it. */
  decimalHint?: DecimalMark;
  /** No option overrides the header of such a file, so in doubt its first row is data. */
  companion?: boolean;
}

export interface Layout extends Syntax {
  decimal: Decimal;
  /** Fields in a row, without those that a trailing delimiter adds. */
  width: number;
  /** One name for each field; empty where there is none. */
  header: string[] | null;
  /** The line of the header, or else of the first row. */
  startLine: number;
  /** The line of the first row. */
  dataLine: number;
  /** The table's top left cell, as it is spelled. */
  firstCell: string;
  notices: Notice[];
}

/** How far below a title its table's header may be. */
const MOST_TITLES = 50;

/** How many fields there are up to the last one that holds something. */
export function extent(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1;
}

export function raggedError(file: string, line: number, fields: number, width: number): Error {
  return fileError(
    file,
    'ragged-row',
    `there ${fields === 1 ? 'is' : 'are'} ${countOf(fields, 'field')}, but the table's rows have ` +
      `${width}. Look for a lost cell, or for a delimiter inside a cell that lacks quotation ` +
      'marks. If the table starts further down, use --skip; if it is split wrongly, --delimiter.',
    line,
  );
}

function filled(record: TextRecord): number {
  return record.cells.filter((cell) => cell !== '').length;
}

/** NumPy writes "# " before a header. */
function uncomment(record: TextRecord, delimiter: string): TextRecord {
  if (!isComment(record.cells)) {
    return record;
  }
  const [first, ...rest] = record.cells;
  const name = first.replace(/^#+\s*/, '');
  return { ...record, cells: name === '' && delimiter === SPACES ? rest : [name, ...rest] };
}

/** The first records of a file, and the shape that most of them share. */
class Sample {
  readonly length: number;
  private readonly fields: number[];

  constructor(
    readonly records: readonly TextRecord[],
    private readonly delimiter: string,
    private readonly reading: Reading,
  ) {
    this.length = usualLength(records);
    const rows = this.rowsFrom(0);
    this.fields = numericFields(rows.slice(rows.length >> 1), this.length, reading);
  }

  /** The records of the usual length, from an index on. */
  rowsFrom(index: number): TextRecord[] {
    return this.records.slice(index).filter(({ cells }) => cells.length === this.length);
  }

  /** A record without its comment sign, unless that belongs to a row label such as "#1". */
  uncommented(index: number): TextRecord {
    const record = this.records[index];
    return this.isData(record) ? record : uncomment(record, this.delimiter);
  }

  /** Whether a record stands above the table. What could be a row of it never does. */
  isTitle(index: number): boolean {
    const record = this.records[index];
    const next = this.records.at(index + 1);
    if (next === undefined) {
      return false;
    }
    if (isComment(record.cells) && !this.isData(record)) {
      const names = uncomment(record, this.delimiter).cells;
      const lastComment = !isComment(next.cells) || this.isData(next);
      return !(lastComment && !this.isHeader(next) && extent(names) === extent(next.cells));
    }
    const words = countType(record.cells, 'word', this.reading.na);
    if (words === 0 || this.isData(record)) {
      return false;
    }
    const prose = /[\s:]/.test(record.cells[0]);
    const header = this.headerBelow(index);
    if (header !== undefined) {
      const setApart = next.line > record.line + 1 || (this.length === 1 && prose);
      return setApart || !this.fits(record) || filled(header) > filled(record);
    }
    const alone = extent(record.cells) === 1 && this.length > 1;
    const namesColumn = this.length === 2 && record.cells.length === 1 && startsWithLabels([next]);
    return alone && !namesColumn && (prose || record.cells.length !== this.length);
  }

  private headerBelow(index: number): TextRecord | undefined {
    const below = this.records.slice(index + 1, index + MOST_TITLES);
    const data = below.findIndex((record) => this.isData(record));
    const headers = below.slice(0, Math.max(data, 0)).filter((record) => this.isHeader(record));
    return headers.at(-1);
  }

  private fits({ cells }: TextRecord): boolean {
    return cells.length >= this.length - 1 && extent(cells) <= this.length;
  }

  /** How many of the number columns hold a cell of this type. */
  private count({ cells }: TextRecord, type: string): number {
    const shift = Math.max(0, this.length - cells.length);
    return this.fields.filter((j) => cellType(cells[j - shift] ?? '', this.reading.na) === type)
      .length;
  }

  private isData(record: TextRecord): boolean {
    const full = record.cells.length === this.length;
    const commented = /^#+(\s|$)/.test(record.cells[0]);
    return full && !commented && 2 * this.count(record, 'number') > this.fields.length;
  }

  private isHeader(record: TextRecord): boolean {
    const { cells } = uncomment(record, this.delimiter);
    const names = { ...record, cells };
    return this.fits(names) && this.count(names, 'word') > this.count(names, 'number');
  }
}

function findHeader(
  file: string,
  first: TextRecord,
  body: readonly TextRecord[],
  width: number,
  options: Reading & FileOptions,
): { header: string[] | null; notices: Notice[] } {
  const { cells, line } = first;
  if (options.header === false) {
    return { header: null, notices: [] };
  }
  if (cells.length === width - 1 && body.length > 0 && startsWithLabels(body)) {
    // R leaves out the name of the row labels. A row that has lost a cell is no such header.
    const rest = body.map((record) => ({ ...record, cells: record.cells.slice(1) }));
    const verdict = options.header ? 'names' : judgeHeader(first, rest, options);
    if (verdict === 'names' || verdict === 'numbers') {
      return { header: ['', ...cells], notices: [] };
    }
  }
  if (cells.length < width || extent(cells) > width) {
    throw raggedError(file, line, cells.length, width);
  }
  const names = cells.slice(0, width);
  const verdict = options.header ? 'names' : judgeHeader({ ...first, cells: names }, body, options);
  const start = names.slice(0, 3).map(quoted).join(', ');
  if (verdict === 'ambiguous' && !options.companion) {
    const word = names.find((name) => cellType(name, options.na) === 'word');
    const message =
      `this row (${start}, …) could hold names or data` +
      (word === undefined ? '' : ` with the stray word ${quoted(word)}`) +
      '. Say which with --header or --no-header.';
    throw fileError(file, 'ambiguous-header', message, line);
  }
  const message = `The numbers on line ${line} (${start}, …) were read as names. If they are data, use --no-header.`;
  return {
    header: verdict === 'names' || verdict === 'numbers' ? names : null,
    notices: verdict === 'numbers' ? [{ code: 'numeric-header', message }] : [],
  };
}

export function detectLayout(file: string, head: Head, options: FileOptions): Layout {
  const { sample: text, newline } = head;
  const delimiter =
    options.delimiter === undefined
      ? detectDelimiter(text, newline, options.decimal ?? options.decimalHint)
      : delimiterOf(options.delimiter);
  const records = splitRecords(text, { delimiter, newline }, head.line);
  if (records.length === 0) {
    throw text.includes('"') && /[^\s",;]/.test(text)
      ? fileError(file, 'bad-quotes', 'a quotation mark is never closed. Close it.', head.line)
      : fileError(file, 'empty-file', `the file is empty${options.skip ? ' after --skip' : ''}.`);
  }
  const decimal: Decimal =
    options.decimal === undefined
      ? detectDecimal(records.slice(records.length > 1 ? 1 : 0), delimiter, options.decimalHint)
      : { mark: options.decimal, basis: 'option' };
  const reading = { mark: decimal.mark, na: options.na };

  const sample = new Sample(records, delimiter, reading);
  const start = options.skip === undefined ? records.findIndex((_, i) => !sample.isTitle(i)) : 0;
  const first = sample.uncommented(start);
  const body = sample.rowsFrom(start + 1);
  const named = body.length > 0 ? first.cells.slice(0, sample.length) : first.cells;
  const width = body.reduce((most, { cells }) => Math.max(most, extent(cells)), extent(named));

  const { header, notices } = findHeader(file, first, body, width, {
    ...options,
    ...reading,
  });
  const dataLine = header === null ? first.line : (records.at(start + 1)?.line ?? first.line + 1);
  return {
    delimiter,
    newline,
    decimal,
    width,
    header,
    startLine: first.line,
    dataLine,
    firstCell: first.cells[0],
    notices,
  };
}
