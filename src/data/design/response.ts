/** Finds the response, in the table or in a second file. */
import { basename } from 'node:path';
import { InputError } from '../../model/core/errors';
import { countOf, formatCount, listOf, quoted } from '../../model/core/format';
import { mention } from '../../model/core/remedy';
import type { DataOptions } from '../../model/data/data-options';
import { fileError } from '../file-error';
import { isIdentifier } from '../roles/numbers';
import { isCalledY, mayBeCoordinate, type Response } from '../roles/response-like';
import { alignRows } from '../side-files/align';
import { keyNames } from '../side-files/keys';
import { onlyColumn, readList, sideFileNotices, sideFileOptions } from '../side-files/list';
import { isIdentifierName } from '../table/identifiers';
import {
  type Column,
  columnError,
  isMissingAt,
  isNumeric,
  namesOf,
  requireColumn,
  type Table,
  textsOf,
} from '../table/table';
import { responseLevels } from './binary';

export function canBeResponse(column: Column): boolean {
  return isNumeric(column) || column.holds === 'codes' || column.levels?.length === 2;
}

export function noResponseError(table: Table): InputError {
  const names = table.columns.filter(canBeResponse).map(({ name }) => name);
  const { file, labels } = table;
  const inRows = labels && textsOf(labels, table.rows).some(isCalledY);
  const shown = names.length > 6 ? [...names.slice(0, 4), '…', ...names.slice(-1)] : names;
  const cause =
    names.filter(isCalledY).length > 1
      ? 'both y and Y are columns'
      : names.some(isCalledY)
        ? 'the column called y is a predictor'
        : 'no column is called y';
  const remedy = inRows
    ? `A row is called y: if the variables are in rows, use ${mention('transpose')}.`
    : `Name it with ${mention('response')}${shown.length > 0 ? ` (${shown.join(', ')})` : ''}, or give ${mention('responseFile')}.`;
  const remedies = [
    ...names
      .slice(-1)
      .map((value) => ({ option: 'response', value, label: `Use ${quoted(value)}` })),
    { option: 'responseFile', label: 'Take it from another file' },
  ];
  const message = `the response is not known, since ${cause}. ${remedy}`;
  return fileError(file, 'no-response', message, undefined, inRows ? [] : remedies);
}

function valuesOf(column: Column, order?: Int32Array): Pick<Response, 'values' | 'levels'> {
  const { cells, levels, fault } = column;
  if (!canBeResponse(column)) {
    const holds = levels?.length ? `the levels ${listOf(levels.map(quoted), 4)}` : 'labels';
    const message = `the response must be numbers or have two levels, but it holds ${holds}. Recode it, or choose another with ${mention('response')}.`;
    throw fault?.() ?? columnError(column, [0], 'bad-response', message);
  }
  const labels = responseLevels(column);
  if (isNumeric(column) && order === undefined) {
    return { values: cells.read(), levels: labels };
  }
  const valueAt = (row: number): number => {
    if (isNumeric(column)) {
      return cells.value(row);
    }
    if (isMissingAt(column, row)) {
      return NaN;
    }
    return labels?.indexOf(cells.text(row)) ?? Number(cells.text(row));
  };
  const values = new Float64Array((order ?? cells).length);
  for (let i = 0; i < values.length; i++) {
    const row = order?.[i] ?? i;
    values[i] = row < 0 ? NaN : valueAt(row);
  }
  return { values, levels: labels };
}

/** A second file's only column of numbers or, if it has none, of two labels. Keys do not count. */
function unnamedResponse(table: Table, other: Table, { key = [] }: DataOptions): Column {
  const keys = key.map((item) => keyNames(table, item).at(-1));
  const isKey = (column: Column): boolean =>
    isIdentifier(other, column) ||
    (other.named && (keys.includes(column.name) || isIdentifierName(column.name)));
  const rest = other.columns.filter((column) => !isKey(column));
  if (rest.length === 0 && other.named) {
    const { name } = other.columns[other.columns.length - 1];
    const message = `it holds only identifiers (${namesOf(other.columns)}), and no response.`;
    const remedy = { option: 'response', value: name, label: `Use ${quoted(name)} anyway` };
    throw fileError(other.file, 'not-a-vector', message, undefined, [remedy]);
  }
  const unshared = rest.filter(({ name }) => !other.named || table.names.find(name) === undefined);
  const candidates = unshared.some(canBeResponse) ? unshared : rest;
  const factors = candidates.filter(({ kind }) => kind === 'factor');
  if (factors.length === 1 && !candidates.some(isNumeric)) {
    return factors[0];
  }
  const remedy = `Name it with ${mention('response')}; if the commas are decimal marks, use ${mention('decimal', ',')}.`;
  return onlyColumn(
    { ...other, columns: candidates.length > 0 ? candidates : other.columns },
    'the response',
    remedy,
  );
}

function namedResponse(table: Table, { response, include = [] }: DataOptions): Column | undefined {
  if (response !== undefined) {
    return requireColumn(table, response, 'response');
  }
  const called = table.columns.filter(
    (column) =>
      isCalledY(column.name) && !(include.includes(column.name) && mayBeCoordinate(table, column)),
  );
  return called.length === 1 ? called[0] : undefined;
}

function lengthError(table: Table, other: Table): InputError {
  const transposed = table.columns.length === other.rows && !table.options.transpose;
  const remedy = transposed
    ? `It has ${formatCount(other.rows)} columns: if the variables are in rows, use ${mention('transpose')}.`
    : 'Look for a header that was read as data, or for blank lines in place of missing values.';
  const message = `the lengths differ. This has ${countOf(other.rows, 'value')}, and ${basename(table.file)} has ${countOf(table.rows, 'row')}. ${remedy}`;
  return fileError(other.file, 'lengths-differ', message);
}

async function readResponseFile(
  table: Table,
  file: string,
  options: DataOptions,
): Promise<Response> {
  const { na = [], notNa, censored, responseSheet: sheet } = options;
  const other = await readList(
    file,
    { ...sideFileOptions(table), na, notNa, censored, sheet, sheetOption: 'responseSheet' },
    table.rows,
  );
  const column = namedResponse(other, options) ?? unnamedResponse(table, other, options);
  const { order, keys, notices } = alignRows(table, other, column, options);
  if (order === undefined && other.rows !== table.rows) {
    throw lengthError(table, other);
  }
  const read = { column, table: other, order, keys, ...valuesOf(column, order) };
  return { name: basename(file), ...read, notices: [...sideFileNotices(other), ...notices] };
}

/** Null when none is given and no column is called y. */
export async function findResponse(table: Table, options: DataOptions): Promise<Response | null> {
  if (options.responseFile !== undefined) {
    return readResponseFile(table, options.responseFile, options);
  }
  if (options.responseSheet !== undefined) {
    const message = `${mention('responseSheet')} goes with ${mention('responseFile')}, which may be the same workbook.`;
    throw new InputError(message, {
      inapplicable: {
        option: 'responseSheet',
        reason: 'There is no response file to have a sheet',
      },
    });
  }
  const column = namedResponse(table, options);
  return column
    ? { name: column.name, column, table, keys: [], ...valuesOf(column), notices: [] }
    : null;
}
