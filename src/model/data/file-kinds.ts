/** The formats of a table, and what a file's name says about it. The reader goes by its first bytes. */
import type { ReadOptions } from './data-options';

interface FileFormat {
  /** As in "this is …". */
  name: string;
  /** Tested on a file's first bytes, as Latin-1. Text has none: it is whatever is left. */
  signature?: RegExp;
  /** package.json repeats them, and a test compares the two. */
  extensions: string[];
  /** Options that mean nothing for it. To pass over one in silence could change a result. */
  idleOptions: (keyof ReadOptions)[];
}

/* eslint-disable no-control-regex -- signatures are bytes */
const FORMATS = {
  text: { name: 'text', extensions: ['csv', 'tsv', 'tab', 'dat', 'txt'], idleOptions: ['sheet'] },
  xlsx: {
    name: 'a workbook',
    signature: /^PK\x03\x04/,
    extensions: ['xlsx', 'xlsm'],
    idleOptions: ['delimiter'],
  },
  parquet: {
    name: 'a Parquet file',
    signature: /^PAR1[\0-\x08\x15-\x1f]/,
    extensions: ['parquet'],
    idleOptions: ['sheet', 'delimiter', 'skip', 'headerRows'],
  },
  npy: {
    name: 'a NumPy array',
    signature: /^\x93NUMPY/,
    extensions: ['npy'],
    idleOptions: ['sheet', 'delimiter', 'skip', 'headerRows'],
  },
} satisfies Record<string, FileFormat>;
/* eslint-enable no-control-regex */

export type FormatId = keyof typeof FORMATS;
export const FILE_FORMATS: Record<FormatId, FileFormat> = FORMATS;

export function formatOf(firstBytes: string): FormatId {
  const ids = Object.keys(FILE_FORMATS) as FormatId[];
  return ids.find((id) => FILE_FORMATS[id].signature?.test(firstBytes)) ?? 'text';
}

const TEXT_EXTENSIONS = FORMATS.text.extensions;
const BINARY_EXTENSIONS = Object.values(FILE_FORMATS).flatMap(({ signature, extensions }) =>
  signature ? extensions : [],
);

/** The likeliest to hold data come first. */
export const TABLE_EXTENSIONS = [
  ...new Set(['csv', 'tsv', ...BINARY_EXTENSIONS, ...TEXT_EXTENSIONS]),
  ...TEXT_EXTENSIONS.map((extension) => `${extension}.gz`),
];

const NAME_WITH_ROWS = new RegExp(`\\.(${BINARY_EXTENSIONS.join('|')}|pq)(\\.gz)?$`, 'i');

/** Whether its places are rows of cells, and not lines of text. */
function hasRows(file: string): boolean {
  return NAME_WITH_ROWS.test(file);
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
