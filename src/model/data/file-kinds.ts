/** What a file's name says about it. The reader itself goes by a file's first bytes. */
import type { ReadOptions } from './data-options';
import type { Origin } from './dataset';

const TEXT_EXTENSIONS = ['csv', 'tsv', 'tab', 'dat', 'txt'];

/** The likeliest to hold data come first. package.json repeats them, and a test compares the two. */
export const TABLE_EXTENSIONS = [
  ...['csv', 'tsv', 'xlsx', 'xlsm', 'parquet', 'npy', 'tab', 'dat', 'txt'],
  ...TEXT_EXTENSIONS.map((extension) => `${extension}.gz`),
];

/** Whether its places are rows of cells, and not lines of text. */
function hasRows(file: string): boolean {
  return /\.(xls[xm]|parquet|pq|npy(\.gz)?)$/i.test(file);
}

/** Whether a text editor cannot show it. */
export function isBinary(file: string): boolean {
  return hasRows(file) || /\.b?gz$/i.test(file);
}

export function lineWord(file: string): string {
  return hasRows(file) ? 'row' : 'line';
}

/** Such as "line 3", or "row 3" of a workbook. */
export function lineName(file: string, line: number | undefined): string {
  return `${lineWord(file)} ${line}`;
}

/** The options that mean nothing for a format. To pass over one in silence could change a result. */
export const IDLE_OPTIONS: Record<Origin['format'], (keyof ReadOptions)[]> = {
  text: ['sheet'],
  xlsx: ['delimiter'],
  parquet: ['sheet', 'delimiter', 'skip', 'headerRows'],
  npy: ['sheet', 'delimiter', 'skip', 'headerRows'],
};
