/** Finds the table in a file's first lines: where it starts, how wide it is, and its names. */
import { countOf, quoted } from '../../../model/core/format';
import type { Notice } from '../../../model/core/notice';
import { mention } from '../../../model/core/remedy';
import type { Origin } from '../../../model/data/dataset';
import { lineName } from '../../../model/data/file-kinds';
import { cellType, countType } from '../../cell-text';
import { fileError } from '../../file-error';
import type { OpenFile, OpenOptions, TextRecord } from '../../formats/format';
import type { DecimalMark } from '../../formats/numbers';
import { extent, SPACES } from '../../formats/record';
import { isIdentifierName, isNamesHeading, isRising } from '../identifiers';
import { type Decimal, detectDecimal } from './decimal';
import { type CellReading, judgeHeader, startsWithLabels } from './header';
import { Sample } from './titles';

export interface FileOptions extends OpenOptions {
  /** For a file that goes with another: the mark to take if its own cells do not settle it. */
  decimalHint?: DecimalMark;
  /** Whether it is such a file. No option applies to it, so in doubt its first row is data. */
  sideFile?: boolean;
  /** For a file with a row for each variable. A row of such a name is data, whatever it looks like. */
  isVariable?(name: string): boolean;
}

export interface Layout {
  origin?: Origin;
  delimiter?: string;
  decimal: Decimal;
  /** Fields in a row, without those that a trailing delimiter adds. */
  width: number;
  /** One name for each field; empty where there is none. */
  header: string[] | null;
  /** The line of the header, or else of the first row. */
  startLine: number;
  /** The line of the first row. */
  dataLine: number;
  /** The first cell of the table's first line that is not empty, as it is spelled. */
  firstCell: string;
  notices: Notice[];
}

const AS_DATA = { option: 'header', value: false, label: 'Read it as data' };

export function raggedError(file: string, line: number, fields: number, width: number): Error {
  return fileError(
    file,
    'ragged-row',
    `there ${fields === 1 ? 'is' : 'are'} ${countOf(fields, 'field')}, but the table's rows have ` +
      `${width}. Look for a lost cell, or for a delimiter inside a cell that lacks quotation ` +
      `marks. If the layout was misjudged, use ${mention('skip')}, ${mention('delimiter')} or ${mention('rowNames')}.`,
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
  options: CellReading & FileOptions,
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
  if (verdict === 'ambiguous' && !options.sideFile) {
    const word = names.find((name) => cellType(name, options.na) === 'word');
    const message =
      `this row (${start}, …) could hold names or data` +
      (word === undefined ? '' : ` with the stray word ${quoted(word)}`) +
      `. Say which with ${mention('header')} or ${mention('header', false)}.`;
    throw fileError(file, 'ambiguous-header', message, line, [
      { option: 'header', value: true, label: 'Read it as names' },
      AS_DATA,
    ]);
  }
  const message = `The numbers on ${lineName(file, line)} (${start}, …) were read as names.`;
  return {
    header: verdict === 'names' || verdict === 'numbers' ? names : null,
    notices:
      verdict === 'numbers' ? [{ code: 'numeric-header', message, remedies: [AS_DATA] }] : [],
  };
}

/** Whether a record is like "variable,beta", below which anything may be a name. */
function headsNames({ cells: [first, ...rest] }: TextRecord): boolean {
  return isNamesHeading(first) && rest.length > 0 && countType(rest, 'word') === rest.length;
}

/** Whether a record is a line drawn across the table, as under a header in Markdown. */
function isRule({ cells }: TextRecord): boolean {
  return cells.every((cell) => /^[-=:+|\s]*$/.test(cell)) && /[-=]{3}/.test(cells.join());
}

/**
 * A heading that is merged over several columns fills only the first, and the row below tells them
 * apart. Each is then named by both, as "Baseline weight" and "Baseline height".
 */
function joinSpans(header: readonly string[], below: readonly string[]): string[] {
  const continues = (field: number): boolean => header[field] === '' && Boolean(below[field]);
  let heading = '';
  return header.map((name, field) => {
    heading = continues(field) ? heading : name;
    const spans = heading !== '' && Boolean(below[field]) && (name === '' || continues(field + 1));
    return spans ? `${heading} ${below[field]}` : name;
  });
}

export function detectLayout(
  file: string,
  opened: OpenFile,
  options: FileOptions,
  settled?: Decimal,
): Layout {
  const { delimiter, columns } = opened;
  if (columns) {
    const decimal: Decimal = { mark: '.', basis: 'option' };
    return { ...columns, decimal, startLine: 1, dataLine: 1, firstCell: '', notices: [] };
  }
  const records = opened.records.filter((record) => !isRule(record));
  if (records.length === 0) {
    const skipped = options.skip ? ` after ${mention('skip')}` : '';
    throw fileError(file, 'empty-file', `the file is empty${skipped}.`);
  }
  const [top] = records;
  const headed = options.isVariable !== undefined && headsNames(top);
  const values = headed
    ? records.map((record) => ({ ...record, cells: record.cells.slice(1) }))
    : records;
  const decimal: Decimal =
    options.decimal === undefined
      ? (settled ?? detectDecimal(values, delimiter, options.decimalHint))
      : { mark: options.decimal, basis: 'option' };
  const reading = { mark: decimal.mark, na: options.na, isVariable: options.isVariable };

  if (headed) {
    const lines = { startLine: top.line, dataLine: top.line + 1 };
    const firstCell = top.cells.find(Boolean) ?? '';
    const header = top.cells.slice(0, extent(top.cells));
    return { delimiter, decimal, width: header.length, header, ...lines, firstCell, notices: [] };
  }

  const sample = new Sample(records, delimiter, reading);
  const start = options.skip === undefined ? records.findIndex((_, i) => !sample.isTitle(i)) : 0;
  const first = sample.uncommented(start);
  const subheaders =
    options.header === false
      ? 0
      : (options.headerRows ?? 1 + sample.countSubheaders(start + 1)) - 1;
  const body = sample.rowsFrom(start + 1 + subheaders);
  const named = body.length > 0 ? first.cells.slice(0, sample.length) : first.cells;
  const width = body.reduce((most, { cells }) => Math.max(most, extent(cells)), extent(named));

  const found = findHeader(file, first, body, width, { ...options, ...reading, delimiter });
  const dataLine =
    found.header === null
      ? first.line
      : (records.at(start + 1 + subheaders)?.line ?? (records.at(-1) ?? first).line + 1);
  const below = subheaders > 0 ? records.at(start + 1)?.cells : undefined;
  if (found.header !== null && below !== undefined && first.cells.length >= width) {
    found.header = joinSpans(found.header, below);
  }
  if (found.header !== null && subheaders > 0 && options.headerRows === undefined) {
    const { line, cells } = records[start + 1];
    const message = `Passed over as part of the header: ${countOf(subheaders, 'row')} of words from ${lineName(file, line)} (${cells.filter(Boolean).slice(0, 3).map(quoted).join(', ')}, …).`;
    const remedies = [
      { option: 'headerRows', value: 1, label: 'Read the rows below the names as data' },
    ];
    found.notices.push({ code: 'header-rows', message, remedies });
  }
  const firstCell = first.cells.find(Boolean) ?? '';
  return { ...found, delimiter, decimal, width, startLine: first.line, dataLine, firstCell };
}
