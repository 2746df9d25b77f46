/** Finds the response, in the table or in a second file. */
import { basename } from 'node:path';
import type { DataOptions } from '../../model/data-options';
import type { InputError } from '../../model/errors';
import { countOf, formatCount, listOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import { quoted } from '../file/cells';
import { fileError } from '../file/text';
import type { Column } from '../table/column';
import { cellError } from '../table/series';
import { requireColumn, type Table } from '../table/table';
import {
  companionNotices,
  companionOptions,
  isNumeric,
  onlyColumn,
  readList,
} from '../table/vector';
import { alignRows } from './align';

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
    namedResponse(other, name) ??
      onlyColumn(
        other,
        'the response',
        'Name it with --response; if the commas are decimal marks, use --decimal ",".',
      ),
  );
  if (other.rows !== table.rows) {
    throw lengthError(table, other);
  }
  const { order, notices } = alignRows(table, other, column);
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
