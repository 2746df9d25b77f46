/** Columns that might be taken for the response, or that give it away. */
import type { InputError } from '../../model/core/errors';
import { countOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { Remedy } from '../../model/core/remedy';
import type { DesignOptions } from '../../model/data/data-options';
import { type Column, columnError, isNumeric, type Table } from '../table/table';
import { isIdentifier } from './numbers';

export interface Response {
  /** The column's name, or the second file's. */
  name: string;
  column: Column;
  /** The table that the column is in. */
  table: Table;
  /** For each row of the data, the column's row, or −1 if it has none; absent when they are the same. */
  order?: Int32Array;
  /** The columns of the data by which a second file's rows were matched. */
  keys: Column[];
  /** For each row of the data: a number, or which of the levels it is. NaN if missing. */
  values: Float64Array;
  /** The two labels that the values 0 and 1 stand for, unless it holds numbers. */
  levels?: string[];
  notices: Notice[];
}

/** Text that has been written with 15 digits and with 17 is still the same number. */
const COPY_TOLERANCE = 1e-13;

export function isCalledY(name: string): boolean {
  return name === 'y' || name === 'Y';
}

/** Whether a column called Y comes straight after a measurement called X. */
export function isCoordinate(table: Table, column: Column): boolean {
  const before = table.columns[table.columns.indexOf(column) - 1] as Column | undefined;
  const paired = before?.name === (column.name === 'Y' ? 'X' : 'x');
  return (
    paired && before.kind === 'number' && column.kind === 'number' && !isIdentifier(table, before)
  );
}

/** Whether Y is as likely a coordinate as the response: more than one column follows the pair. */
export function mayBeCoordinate(table: Table, column: Column): boolean {
  return isCoordinate(table, column) && table.columns.indexOf(column) < table.columns.length - 2;
}

export function isCopy(column: Column, { values, levels }: Response): boolean {
  const { cells } = column;
  if (column.levels !== undefined) {
    const agrees = (value: number, row: number): boolean =>
      Number.isNaN(value) || cells.text(row) === levels?.[value];
    return levels !== undefined && values.every(agrees);
  }
  const agrees = (y: number, row: number): boolean => {
    const value = cells.value(row);
    return Object.is(value, y) || Math.abs(value - y) <= COPY_TOLERANCE * Math.abs(y);
  };
  return isNumeric(column) && values.every(agrees);
}

/** Asked when a column is the response only because it is called y, and that may mean something else. */
export function responseQuestion(
  table: Table,
  column: Column,
  { response }: DesignOptions,
): InputError | undefined {
  if (response !== undefined) {
    return undefined;
  }
  const use = ({ name }: Column): Remedy => ({
    option: 'response',
    value: name,
    label: `Use ${quoted(name)} as the response`,
  });
  const namesakes = table.columns.filter(({ duplicateOf }) => duplicateOf === column.name);
  if (namesakes.length > 0) {
    const message = `${countOf(namesakes.length + 1, 'column')} have this name.`;
    return columnError(column, [0], 'doubtful-column', message, [column, namesakes[0]].map(use));
  }
  if (mayBeCoordinate(table, column)) {
    const message = 'it is called like the response, but stands beside X like a coordinate.';
    const keep = { option: 'include', value: [column.name], label: 'Keep it as a predictor' };
    return columnError(column, [0], 'doubtful-column', message, [use(column), keep]);
  }
  return undefined;
}
