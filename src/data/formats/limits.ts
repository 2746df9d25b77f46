/** The size of the largest table. */
import { formatCount } from '../../model/core/format';
import { fileError } from '../file-error';

export const MOST_CELLS = 200_000_000;
export const MOST_COLUMNS = 2_000_000;
/** In bytes. */
export const LONGEST_LINE = 1 << 26;
/** A workbook is read whole, and takes several times its unpacked size in memory. */
export const MOST_WORKBOOK_BYTES = 400e6;

/**
 * How many rows to turn into columns at a time: few enough to stay in the processor's cache, yet
 * enough that each column gets more than a cache line, as far as 8 MB allow.
 */
export function bandRows(width: number): number {
  const cells = Math.min(Math.max(1 << 15, 32 * width), 1 << 20);
  return Math.ceil(cells / width);
}

/** The limit is on the design, so a wide table has one field to spare for labels or a response. */
export function mostRowsOf(width: number): number {
  return Math.floor(MOST_CELLS / (width > 20 ? width - 1 : width));
}

export function tooManyCells(file: string, found: string): Error {
  const message = `the table has ${found}, and the limit is 200 million cells. Save fewer rows or columns.`;
  return fileError(file, 'too-large', message);
}

export function checkCellCount(file: string, rows: number, width: number): void {
  if (rows > mostRowsOf(width)) {
    const found = `more than ${formatCount(mostRowsOf(width))} rows of ${formatCount(width)} fields`;
    throw tooManyCells(file, found);
  }
}

/** For a table whose size is known beforehand. */
export function checkSize(file: string, rows: number, width: number): void {
  if (rows > mostRowsOf(width)) {
    throw tooManyCells(file, `${formatCount(rows)} rows of ${formatCount(width)} columns`);
  }
}

export function checkColumnCount(file: string, columns: number): void {
  if (columns > MOST_COLUMNS) {
    const message =
      `the table has ${formatCount(columns)} columns, and the limit is ` +
      `${formatCount(MOST_COLUMNS)}. Save fewer of them.`;
    throw fileError(file, 'too-large', message);
  }
}

export function longLineError(file: string, line: number): Error {
  const message = 'the line is longer than the limit of 64 MB. Save the table with fewer columns.';
  return fileError(file, 'too-large', message, line);
}
