/** A table of numbers with optional labels on both sides, as coefficients are saved. */
import type { ReadOptions } from '../model/data-options';
import type { Place } from '../model/errors';
import { quoted } from './file/cells';
import { readPrintedMatrix } from './printed';
import type { Column } from './table/column';
import { cellError } from './table/series';
import { readTable } from './table/table';
import { completeValues, entryLabels, isNumeric } from './table/vector';

export interface LabelledTable {
  file: string;
  rows: number;
  columns: number;
  /** As written, even where they are numbers. */
  rowLabels: string[] | null;
  columnLabels: string[] | null;
  column(j: number): Float64Array;
  row(i: number): Float64Array;
  place(i: number, j: number): Place;
}

export interface LabelledColumn {
  label: string;
  values: ArrayLike<number>;
  place(row: number): Place;
}

export interface LabelledColumns {
  rowLabels: string[] | null;
  columns: LabelledColumn[];
}

/** R prints the zeros of a sparse matrix as dots. */
function valuesWithDots(column: Column): Float64Array {
  const { cells } = column;
  cells.textRows().forEach((row) => cells.text(row) === '.' && cells.set(row, 0));
  return completeValues(column);
}

async function readSaved(file: string, options: ReadOptions): Promise<LabelledColumns> {
  const table = await readTable(file, { ...options, companion: true });
  const labels = entryLabels(table);
  const numeric = table.columns.filter(isNumeric);
  if (numeric.length === 0) {
    const { name, cells } = table.columns[table.columns.length - 1];
    const message = `${quoted(cells.text(0))} is not a number, and no other column holds any.`;
    throw cellError([cells.place(0)], name, 'stray-text', message);
  }
  return {
    rowLabels: labels && Array.from({ length: table.rows }, (_, row) => labels.text(row)),
    columns: numeric.map((column) => ({
      label: table.named ? column.name : '',
      values: valuesWithDots(column),
      place: (row) => column.cells.place(row),
    })),
  };
}

/** Every value is finite. The caller decides which way the variables run. */
export async function readLabelled(
  file: string,
  options: ReadOptions = {},
): Promise<LabelledTable> {
  const { rowLabels, columns } =
    (await readPrintedMatrix(file, options.encoding)) ?? (await readSaved(file, options));
  const labels = columns.map(({ label }) => label);
  return {
    file,
    rows: columns[0].values.length,
    columns: columns.length,
    rowLabels,
    columnLabels: labels.some((label) => label !== '') ? labels : null,
    column: (j) => Float64Array.from(columns[j].values),
    row: (i) => Float64Array.from(columns, ({ values }) => values[i]),
    place: (i, j) => columns[j].place(i),
  };
}
