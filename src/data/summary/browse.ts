/** Pieces of a table for a view that shows only what fits on the screen. */
import type { Place } from '../../model/core/errors';
import type { TableCell, TableWindow, WindowRange } from '../../model/data/dataset';
import { isMissingText } from '../cell-text';
import type { Column, Table } from '../table/table';

/** A value as it was read, so that a misreading shows. Stray text is left as it was written. */
function display({ kind, cells, isMissing, fault }: Column, row: number): string {
  const value = cells.value(row);
  if (kind === 'logical' && !Number.isNaN(value)) {
    return value === 1 ? 'TRUE' : 'FALSE';
  }
  const text = cells.text(row);
  const missing =
    isMissing?.(text) ??
    (kind !== 'label' && Number.isNaN(value) && (!fault || isMissingText(text)));
  return missing ? 'NA' : text;
}

/** Where a cell of the file is in its table. Either is absent if the place lies outside. */
export function cellAt({ columns, rows, options }: Table, place: Place): TableCell {
  const [alongRow, downColumn] = options.transpose
    ? (['line', 'column'] as const)
    : (['column', 'line'] as const);
  const column = columns.findIndex(({ cells }) => cells.place(0)[alongRow] === place[alongRow]);
  let row = 0;
  while (row < rows && columns[0].cells.place(row)[downColumn] !== place[downColumn]) {
    row++;
  }
  return { row: row < rows ? row : undefined, column: column < 0 ? undefined : column };
}

/** As much of the range as the table has. */
export function windowOf(table: Table, range: WindowRange): TableWindow {
  const row = Math.max(0, range.row);
  const column = Math.max(0, range.column);
  const columns = table.columns.slice(column, column + range.columnCount);
  const length = Math.min(range.rowCount, table.rows - row);
  const rows = Array.from({ length }, (_, i) => row + i);
  return {
    row,
    column,
    names: columns.map(({ name }) => name),
    rowLabels: rows.map((i) => table.labels?.text(i) ?? String(i + 1)),
    cells: rows.map((i) => columns.map((shown) => display(shown, i))),
  };
}
