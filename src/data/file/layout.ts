/** Finds the table in a file's first lines: where it starts, how wide it is, and its names. */
import type { ReadOptions } from '../../model/data-options';
import { countOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import { cellType, quoted } from './cells';
import { type Decimal, delimiterOf, detectDecimal, detectDelimiter, isRule } from './dialect';
import type { Head } from './head';
import { judgeHeader, type Reading, startsWithLabels } from './header';
import type { DecimalMark } from './numbers';
import { extent, SPACES, splitRecords, type Syntax, type TextRecord } from './records';
import { isIdentifierName, isRising } from './labels';
import { Sample } from './sample';
import { fileError } from './text';

export interface FileOptions extends ReadOptions {
  /** For a file that goes with another: the mark to take if its own cells do not settle it. */
  decimalHint?: DecimalMark;
  /** No option applies to such a file, so in doubt its first row is data, and names may repeat. */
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

export function raggedError(file: string, line: number, fields: number, width: number): Error {
  return fileError(
    file,
    'ragged-row',
    `there ${fields === 1 ? 'is' : 'are'} ${countOf(fields, 'field')}, but the table's rows have ` +
      `${width}. Look for a lost cell, or for a delimiter inside a cell that lacks quotation ` +
      'marks. If the layout was misjudged, use --skip, --delimiter or --row-names.',
    line,
  );
}

/**
 * Whether a header is one field short because R left out the name of the row labels. Decimal commas
 * that split a column in two look the same, so between commas the labels must be unmistakable.
 */
function omitsLabelName(
  header: TextRecord,
  body: readonly TextRecord[],
  delimiter?: string,
): boolean {
  const labels = body.map(({ cells }) => cells[0]);
  if (labels.length === 0 || new Set(labels).size < labels.length || !startsWithLabels(body)) {
    return false;
  }
  if (body.every(({ quotes }) => quotes > 0)) {
    return true;
  }
  const named = isIdentifierName(header.cells[0]) || /name$/i.test(header.cells[0]);
  if (labels.some((label) => cellType(label) === 'word')) {
    return !named || (delimiter !== ',' && delimiter !== SPACES);
  }
  return delimiter !== ',' || (!named && isRising(labels));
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
  if (
    cells.length === width - 1 &&
    (options.rowNames || omitsLabelName(first, body, options.delimiter))
  ) {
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

/** `settled` is the decimal mark that an earlier reading found below the first lines. */
export function detectLayout(
  file: string,
  head: Head,
  options: FileOptions,
  settled?: Decimal,
): Layout {
  const { sample: text, newline } = head;
  const delimiter =
    options.delimiter === undefined
      ? detectDelimiter(text, newline, options.decimal ?? options.decimalHint)
      : delimiterOf(options.delimiter);
  const records = splitRecords(text, { delimiter, newline }, head.line).filter(
    (record) => !isRule(record),
  );
  if (records.length === 0) {
    throw text.includes('"') && /[^\s",;]/.test(text)
      ? fileError(file, 'bad-quotes', 'a quotation mark is never closed. Close it.', head.line)
      : fileError(file, 'empty-file', `the file is empty${options.skip ? ' after --skip' : ''}.`);
  }
  const decimal: Decimal =
    options.decimal === undefined
      ? (settled ?? detectDecimal(records, delimiter, options.decimalHint))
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
    delimiter,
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
