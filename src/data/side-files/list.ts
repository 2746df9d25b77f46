/** A file that holds one list of values: a response, coefficients, folds or λ values. */
import { basename } from 'node:path';
import { quoted } from '../../model/core/format';
import { UNMONITORED } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { cellType } from '../cell-text';
import { fileError } from '../file-error';
import { GridSlice } from '../formats/grid-slice';
import { isIdentifier } from '../roles/numbers';
import { countsRows, isIdentifierName, isNamesHeading } from '../table/identifiers';
import type { FileOptions } from '../table/layout/layout';
import { readSheet, type Sheet } from '../table/layout/sheet';
import { isBlank, tableOf } from '../table/read';
import {
  type Column,
  columnError,
  isNumeric,
  labelsOf,
  namesOf,
  type RowLabels,
  type Table,
  textsOf,
} from '../table/table';

/** The options for a file that goes with a table: those that tell of the program that saved both. */
export function sideFileOptions({ options, layout }: Table): FileOptions {
  const { mark, basis } = layout.decimal;
  const decimalHint = basis === 'option' || (basis === 'cells' && mark === ',') ? mark : undefined;
  return { encoding: options.encoding, decimalHint, sideFile: true, sheetOption: null };
}

/** What was chosen in reading such a file, without the remedies: those options are the table's. */
export function sideFileNotices({ file, notices }: Pick<Table, 'file' | 'notices'>): Notice[] {
  return notices
    .filter(({ code }) => code !== 'identifier-labels')
    .map(({ code, message }) => ({
      code,
      message: `${basename(file)}: ${message}`,
    }));
}

/**
 * Whether a list's first entry is its name: pandas' "0" above a Series that has none, or "y" above
 * the labels y and n. Only the length tells that from a value.
 */
function startsWithName({ grid, header, firstCell }: Sheet, length?: number): boolean {
  const mayBeName = firstCell === '0' || cellType(firstCell) === 'word';
  if (header !== null || !mayBeName || grid.rows - 1 !== length) {
    return false;
  }
  const fields = Array.from({ length: grid.width }, (_, field) => GridSlice.column(grid, field));
  return fields.filter((cells) => !isBlank(cells)).length === 1;
}

/** Reads a list as a column, whether it was written down the file or along one line. */
export async function readList(
  file: string,
  options: FileOptions,
  length?: number,
): Promise<Table> {
  let sheet = await readSheet(file, options, UNMONITORED);
  if (startsWithName(sheet, length)) {
    sheet = await readSheet(file, { ...options, header: true }, UNMONITORED);
    const message = `The first line, ${quoted(sheet.firstCell)}, was read as a name, since that leaves the right length.`;
    sheet.notices.push({ code: 'numeric-header', message });
  }
  const { grid, header } = sheet;
  const [first, ...rest] = textsOf(GridSlice.row(grid, 0), grid.width);
  const headed = isNamesHeading(header?.[0] ?? '') && options.isVariable?.(first) === true;
  const labelled =
    header?.[0] === '' || headed || (cellType(first) === 'word' && !rest.includes(first));
  const filled = [first, ...rest].filter((text) => text !== '');
  const isOneEntry = filled.length === 2 && options.isVariable?.(filled[0]) === true && !header;
  const transpose = grid.rows === 1 && grid.width - Number(labelled) > 1 && !isOneEntry;
  return tableOf(sheet, {
    ...options,
    transpose,
    rowNames: transpose && !labelled ? false : undefined,
  });
}

/** Passes over columns without a value, such as one for remarks, if another has the numbers. */
export function withoutEmptyColumns(table: Table): Table {
  const isEmpty = ({ missing }: Column): boolean => missing === table.rows;
  const empty = table.columns.filter(isEmpty);
  const columns = table.columns.filter((column) => !isEmpty(column));
  const holdsValues = (column: Column): boolean =>
    isNumeric(column) && !countsRows(column.cells, table.rows) && !isIdentifierName(column.name);
  if (empty.length === 0 || !columns.some(holdsValues)) {
    return table;
  }
  const message = `Columns without any value were passed over: ${namesOf(empty)}.`;
  return { ...table, columns, notices: [...table.notices, { code: 'empty-columns', message }] };
}

/** The only column of numbers. */
export function onlyColumn(table: Table, what: string, remedy = 'Keep only that one.'): Column {
  const all = table.columns.filter(isNumeric);
  const numeric =
    all.length > 1
      ? all.filter((column) => !isIdentifier(table, column) && !isIdentifierName(column.name))
      : all;
  if (numeric.length === 1) {
    return numeric[0];
  }
  const names = namesOf(numeric);
  const message =
    numeric.length === 0
      ? `there is no column of numbers to hold ${what}.`
      : `one column should hold ${what}, but there are ${numeric.length} (${names}). ${remedy}`;
  throw fileError(table.file, 'not-a-vector', message);
}

/** What each value of a list must be, and what is said of one that is not. */
export interface ValueRule {
  allows(value: number): boolean;
  code: string;
  message(text: string): string;
}

const PRESENT: ValueRule = {
  allows: (value) => !Number.isNaN(value),
  code: 'missing-entry',
  message: (text) => `the value is missing or infinite (${text || 'empty'}). Put a number there.`,
};

/** A number column's values, none of which may be missing. */
export function completeValues(column: Column, ...rules: ValueRule[]): Float64Array {
  if (column.fault !== undefined) {
    throw column.fault();
  }
  const values = column.cells.read();
  for (const { allows, code, message } of [PRESENT, ...rules]) {
    const row = values.findIndex((value) => !allows(value));
    if (row >= 0) {
      throw columnError(column, [row], code, message(column.cells.text(row)));
    }
  }
  return values;
}

/** What names the entries of a list. A column of text is preferred to an index beside it. */
export function entryLabels(table: Table): RowLabels | null {
  const { labels, columns } = table;
  const text = columns.find((column) => !isNumeric(column));
  const indexed = labels === null || cellType(labels.text(0)) === 'number';
  return text !== undefined && indexed ? labelsOf(text) : labels;
}
