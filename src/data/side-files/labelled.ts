/** A table of numbers with optional labels on both sides, as coefficients are saved. */
import type { Place } from '../../model/core/errors';
import { quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { NameIndex } from '../names';
import { readTable } from '../table/read';
import { type Column, columnError, isNumeric, textsOf } from '../table/table';
import { completeValues, entryLabels, sideFileNotices, withoutEmptyColumns } from './list';
import { type LabelledColumns, readPrintedMatrix } from './printed';

export interface LabelledTable {
  file: string;
  rows: number;
  columns: number;
  /** As written, even where they are numbers. */
  rowLabels: string[] | null;
  columnLabels: string[] | null;
  notices: Notice[];
  column(j: number): Float64Array;
  row(i: number): Float64Array;
  place(i: number, j: number): Place;
}

/** R prints the zeros of a sparse matrix as dots. */
function valuesWithDots(column: Column): Float64Array {
  const { cells } = column;
  cells.textRows().forEach((row) => cells.text(row) === '.' && cells.set(row, 0));
  return completeValues(column);
}

async function readSaved(file: string, variables?: NameIndex): Promise<LabelledColumns> {
  const isVariable = (name: string): boolean => variables?.find(name) !== undefined;
  const read = await readTable(file, { sideFile: true, sheetOption: null, isVariable });
  const labels = entryLabels(read);
  // Where the variables run across, an empty column is a missing coefficient.
  const runsDown = labels
    ? textsOf(labels, read.rows).some(isVariable)
    : read.named && read.columns.length === 2 && !read.columns.some(({ name }) => isVariable(name));
  const table = runsDown ? withoutEmptyColumns(read) : read;
  const numeric = table.columns.filter(isNumeric);
  if (numeric.length === 0) {
    const last = table.columns[table.columns.length - 1];
    const message = `${quoted(last.cells.text(0))} is not a number, and no other column holds any.`;
    throw columnError(last, [0], 'stray-text', message);
  }
  return {
    notices: sideFileNotices(table),
    rowLabels: labels && textsOf(labels, table.rows),
    columns: numeric.map((column) => ({
      label: table.named ? column.name : '',
      values: valuesWithDots(column),
      place: (row) => column.cells.place(row),
    })),
  };
}

/** Every value is finite. The caller decides which way the variables run. */
export async function readLabelled(file: string, variables?: NameIndex): Promise<LabelledTable> {
  const {
    rowLabels,
    columns,
    notices = [],
  } = (await readPrintedMatrix(file)) ?? (await readSaved(file, variables));
  const labels = columns.map(({ label }) => label);
  return {
    file,
    rows: columns[0].values.length,
    columns: columns.length,
    notices,
    rowLabels,
    columnLabels: labels.some((label) => label !== '') ? labels : null,
    column: (j) => Float64Array.from(columns[j].values),
    row: (i) => Float64Array.from(columns, ({ values }) => values[i]),
    place: (i, j) => columns[j].place(i),
  };
}
