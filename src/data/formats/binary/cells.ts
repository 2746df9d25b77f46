/** Typed values as cells. Each becomes what its program would have written to a CSV. */
import { CancelledError, InputError } from '../../../model/core/errors';
import { mention } from '../../../model/core/remedy';
import type { ReadOptions } from '../../../model/data/data-options';
import { fileError } from '../../file-error';
import { type ByteStream, damaged, fileState } from '../bytes';
import type { Grid } from '../grid';
import { checkColumnCount, checkSize } from '../limits';
import { cleanCell } from '../record';

/** From here on, a whole number is kept as text, as it is in a CSV: a double could round it. */
const LONGEST_WHOLE = 10n ** 15n;

/** Such as "2024-03-01", or "2024-03-01 12:30:00". */
export function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) {
    return '';
  }
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, '')
    .replace('T', ' ');
}

export function cellOf(value: unknown): number | string {
  switch (typeof value) {
    case 'number':
      return Number.isFinite(value) ? value : String(value).replace('Infinity', 'Inf');
    case 'bigint':
      return value > -LONGEST_WHOLE && value < LONGEST_WHOLE ? Number(value) : String(value);
    case 'boolean':
      return value ? 'TRUE' : 'FALSE';
    case 'string':
      return cleanCell(value);
    default:
      return value instanceof Date ? dateText(value) : '';
  }
}

/** Writes part of a column, from `row` down. */
export function writeColumn(
  grid: Grid,
  row: number,
  field: number,
  values: ArrayLike<unknown>,
): void {
  const { rowStep } = grid;
  for (let i = 0, index = grid.indexOf(row, field); i < values.length; i++, index += rowStep) {
    grid.set(index, cellOf(values[i]));
  }
}

/** For a format that states its size and whether it has names, before any cell is read. */
export function checkStated(
  file: string,
  { rows, width, named }: { rows: number; width: number; named: boolean },
  { header }: ReadOptions,
): void {
  if (rows === 0 || width === 0) {
    throw fileError(file, 'empty-file', 'the table is empty.');
  }
  checkColumnCount(file, width);
  checkSize(file, rows, width);
  if (header !== undefined && header !== named) {
    const names = named ? 'states the names of its columns' : 'holds no names';
    const message = `the file ${names}, so ${mention('header', header)} does not apply. Leave that out.`;
    throw fileError(file, 'idle-option', message);
  }
}

/** The size of a file that is read in any order, and so cannot be a stream. */
export async function sizeOnDisk(bytes: ByteStream, kind: string): Promise<number> {
  const { size } = await fileState(bytes.file);
  if (bytes.isPacked || size === 0) {
    const remedy = bytes.isPacked ? 'Unpack it with gunzip' : 'Save it as a file';
    const where = bytes.isPacked ? 'inside gzip' : 'from a pipe';
    throw fileError(bytes.file, 'binary-file', `a ${kind} cannot be read ${where}. ${remedy}.`);
  }
  return size;
}

/** Runs a library on a file. What it throws is put down to the file. */
export async function decoding<Result>(
  file: string,
  kind: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError || error instanceof CancelledError
      ? error
      : damaged(file, kind, error);
  }
}
