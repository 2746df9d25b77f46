/** A file that holds one list of values: a response, coefficients, folds or λ values. */
import { basename } from 'node:path';
import { listOf } from '../../model/format';
import { UNMONITORED } from '../../model/monitor';
import type { Notice } from '../../model/notice';
import { cellType, quoted } from '../file/cells';
import type { FileOptions } from '../file/layout';
import { readSheet, type Sheet } from '../file/sheet';
import { fileError } from '../file/text';
import type { Column } from './column';
import { cellError } from './series';
import { isIdentifier, type RowLabels, type Table, tableOf } from './table';

export function isNumeric({ kind }: Column): boolean {
  return kind === 'number' || kind === 'logical';
}

/** The options for a file that goes with a table: those that tell of the program that saved both. */
export function companionOptions({ options, sheet }: Table): FileOptions {
  const { mark, basis } = sheet.layout.decimal;
  const decimalHint = basis === 'option' || (basis === 'cells' && mark === ',') ? mark : undefined;
  return { encoding: options.encoding, decimalHint, companion: true };
}

/** What was chosen in reading such a file, without the remedies: those options are the table's. */
export function companionNotices({ sheet, notices }: Table): Notice[] {
  return notices
    .filter(({ code }) => code !== 'identifier-labels')
    .map(({ code, message }) => ({
      code,
      message: `${basename(sheet.file)}: ${message.replace(/ (If|To) [^.]*, use --[^.]*\.$/, '')}`,
    }));
}

/** pandas writes "0" above a Series that has no name. Only the length tells that from a value. */
function hasZeroForName({ grid, layout }: Sheet, length?: number): boolean {
  return (
    grid.width === 1 &&
    layout.header === null &&
    layout.firstCell === '0' &&
    grid.rows - 1 === length
  );
}

/** Reads a list as a column, whether it was written down the file or along one line. */
export async function readList(
  file: string,
  options: FileOptions,
  length?: number,
): Promise<Table> {
  let sheet = await readSheet(file, options, UNMONITORED);
  if (hasZeroForName(sheet, length)) {
    sheet = await readSheet(file, { ...options, header: true }, UNMONITORED);
    const message = 'The first line, "0", was read as the name that pandas gives to a Series.';
    sheet.notices.push({ code: 'numeric-header', message });
  }
  const { grid, layout } = sheet;
  const labelled = layout.header?.[0] === '' || cellType(grid.text(0)) === 'word';
  const transpose = grid.rows === 1 && grid.width - Number(labelled) > 1;
  return tableOf(sheet, { ...options, transpose });
}

/** The only column of numbers. */
export function onlyColumn(table: Table, what: string, remedy = 'Keep only that one.'): Column {
  const all = table.columns.filter(isNumeric);
  const numeric = all.length > 1 ? all.filter((column) => !isIdentifier(table, column)) : all;
  if (numeric.length === 1) {
    return numeric[0];
  }
  const names = listOf(numeric.map(({ name }) => quoted(name)));
  const message =
    numeric.length === 0
      ? `there is no column of numbers to hold ${what}.`
      : `one column should hold ${what}, but there are ${numeric.length} (${names}). ${remedy}`;
  throw fileError(table.sheet.file, 'not-a-vector', message);
}

/** A number column's values, none of which may be missing. */
export function completeValues(column: Column): Float64Array {
  const { name, cells, fault } = column;
  if (fault !== undefined) {
    throw fault();
  }
  const [row] = cells.textRows();
  if (row !== undefined) {
    const message = `the value is missing or infinite (${cells.text(row) || 'empty'}). Put a number there.`;
    throw cellError([cells.place(row)], name, 'missing-entry', message);
  }
  return cells.read();
}

/** Whether labels only count the rows, as R and pandas do when they have no names. */
export function isCounter(labels: RowLabels, rows: number): boolean {
  const start = labels.text(0) === '0' ? 0 : 1;
  let row = 0;
  while (row < rows && labels.text(row) === String(start + row)) {
    row++;
  }
  return row === rows;
}

export function labelsOf({ name, cells }: Column): RowLabels {
  return { name, text: (row) => cells.text(row) };
}

/** What names the entries of a list. A column of text is preferred to an index beside it. */
export function entryLabels(table: Table): RowLabels | null {
  const { labels, columns } = table;
  const text = columns.find((column) => !isNumeric(column));
  const indexed = labels === null || cellType(labels.text(0)) === 'number';
  return text !== undefined && indexed ? labelsOf(text) : labels;
}
