/** Finds the response, in the table or in a second file, and lines it up with the table's rows. */
import { basename } from 'node:path';
import type { DataOptions } from '../../model/data-options';
import type { InputError } from '../../model/errors';
import { countOf, formatCount, listOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import { quoted } from '../file/cells';
import { isIndexName } from '../file/sheet';
import { fileError } from '../file/text';
import { NameIndex } from '../names';
import type { Column } from '../table/column';
import { cellError } from '../table/series';
import { requireColumn, type RowLabels, type Table } from '../table/table';
import { companionOptions, isCounter, isNumeric, labelsOf } from '../table/vector';
import { companionNotices, onlyColumn, readList } from '../table/vector';

export interface Response {
  /** The column's name, or the second file's. */
  name: string;
  column: Column;
  /** For each row of the table, the column's row; absent when they are the same. */
  order?: Int32Array;
  notices: Notice[];
}

export function isCalledY(name: string): boolean {
  return name === 'y' || name === 'Y';
}

export function noResponseError(table: Table): InputError {
  const { file } = table.sheet;
  const names = table.columns.filter(isNumeric).map(({ name }) => name);
  const { labels } = table;
  const inRows =
    labels && Array.from({ length: table.rows }, (_, i) => labels.text(i)).some(isCalledY);
  const shown = names.length > 6 ? [...names.slice(0, 4), '…', ...names.slice(-1)] : names;
  const cause =
    names.filter(isCalledY).length > 1 ? 'both y and Y are columns' : 'no column is called y';
  const remedy = inRows
    ? 'A row is called y: if the variables are in rows, use --transpose.'
    : `Name it with --response${shown.length > 0 ? ` (${shown.join(', ')})` : ''}, or give --response-file.`;
  return fileError(file, 'no-response', `the response is not known, since ${cause}. ${remedy}`);
}

function checkNumeric(column: Column): Column {
  if (!isNumeric(column)) {
    const { cells, name, levels } = column;
    const holds = levels === undefined ? 'labels' : `the levels ${listOf(levels.map(quoted), 4)}`;
    const message = `the response must be numbers or TRUE/FALSE, but it holds ${holds}. Code it as numbers, or choose another with --response.`;
    throw cellError([cells.place(0)], name, 'bad-response', message);
  }
  return column;
}

function namedResponse(table: Table, name: string | undefined): Column | undefined {
  if (name !== undefined) {
    return requireColumn(table, name, '--response');
  }
  const called = table.columns.filter((column) => isCalledY(column.name));
  return called.length === 1 ? called[0] : undefined;
}

/** For each of our rows, their row of the same label; or the first of our labels that has none. */
function matchLabels(ours: RowLabels, theirs: RowLabels, rows: number): Int32Array | string {
  const order = Int32Array.from({ length: rows }, (_, row) => row);
  if (order.every((row) => ours.text(row) === theirs.text(row))) {
    return order;
  }
  const index = new NameIndex(Array.from(order, (row) => theirs.text(row)));
  const taken = new Uint8Array(rows);
  for (let row = 0; row < rows; row++) {
    const match = index.find(ours.text(row));
    if (match === undefined || taken[match]) {
      return ours.text(row);
    }
    taken[match] = 1;
    order[row] = match;
  }
  return order;
}

/** Everything that may identify a table's rows. An index that only counts them is no evidence. */
function keysOf(table: Table): { labels: RowLabels; counter: boolean }[] {
  const columns = table.columns.filter(({ kind }) => kind === 'label').map(labelsOf);
  return [...(table.labels ? [table.labels] : []), ...columns].slice(0, 4).map((labels) => ({
    labels,
    counter: isIndexName(labels.name) && isCounter(labels, table.rows),
  }));
}

function align(table: Table, other: Table): Pick<Response, 'order' | 'notices'> {
  const [name, otherName] = [table, other].map(({ sheet }) => basename(sheet.file));
  const pairs = keysOf(table).flatMap((ours) => keysOf(other).map((theirs) => [ours, theirs]));
  const real = pairs.filter((pair) => pair.every(({ counter }) => !counter));
  const results = (real.length > 0 ? real : pairs).map(([ours, theirs]) =>
    matchLabels(ours.labels, theirs.labels, table.rows),
  );
  const order = results.find((result) => typeof result !== 'string');
  if (order !== undefined) {
    const message = `The rows of ${otherName} are in another order, and were matched to those of ${name} by label.`;
    const moved = order.some((match, row) => match !== row);
    return moved ? { order, notices: [{ code: 'matched-by-label', message }] } : { notices: [] };
  }
  if (real.length > 0) {
    const message =
      `no row of its own matches the label ${quoted(String(results[0]))} of ${name}. ` +
      'Give both files the same distinct labels, or remove these to match the rows by position.';
    throw fileError(other.sheet.file, 'labels-differ', message);
  }
  const labelled = pairs.some((pair) => pair.some(({ counter }) => !counter));
  const message = `The rows of ${otherName} were matched to those of ${name} by position: one file only numbers its rows.`;
  return { notices: labelled ? [{ code: 'matched-by-position', message }] : [] };
}

function lengthError(table: Table, other: Table): InputError {
  const transposed = table.columns.length === other.rows && !table.options.transpose;
  const remedy = transposed
    ? `It has ${formatCount(other.rows)} columns: if the variables are in rows, use --transpose.`
    : 'Look for a header that was read as data, or for blank lines in place of missing values.';
  const message = `the lengths differ. This has ${countOf(other.rows, 'value')}, and ${basename(table.sheet.file)} has ${countOf(table.rows, 'row')}. ${remedy}`;
  return fileError(other.sheet.file, 'lengths-differ', message);
}

async function readResponseFile(table: Table, file: string, name?: string): Promise<Response> {
  const options = { ...companionOptions(table), na: table.options.na };
  const other = await readList(file, options, table.rows);
  const column = checkNumeric(
    namedResponse(other, name) ?? onlyColumn(other, 'the response', 'Name it with --response.'),
  );
  if (other.rows !== table.rows) {
    throw lengthError(table, other);
  }
  const { order, notices } = align(table, other);
  return { name: basename(file), column, order, notices: [...companionNotices(other), ...notices] };
}

/** Null when none is given and no column is called y. */
export async function findResponse(table: Table, options: DataOptions): Promise<Response | null> {
  if (options.responseFile !== undefined) {
    return readResponseFile(table, options.responseFile, options.response);
  }
  const column = namedResponse(table, options.response);
  return column === undefined
    ? null
    : { name: column.name, column: checkNumeric(column), notices: [] };
}
