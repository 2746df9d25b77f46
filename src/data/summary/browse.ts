/** Pieces of a table for a view that shows only what fits on the screen. */
import type { TableWindow, WindowRange } from '../../model/dataset';
import { isMissingText } from '../file/cells';
import type { Column } from '../table/column';
import type { Table } from '../table/table';

/** A value as it was read, so that a misreading shows. Stray text is left as it was written. */
function display({ kind, cells }: Column, row: number, na?: readonly string[]): string {
  const value = cells.value(row);
  if (kind === 'logical' && !Number.isNaN(value)) {
    return value === 1 ? 'TRUE' : 'FALSE';
  }
  return isMissingText(cells.text(row), na) ? 'NA' : cells.text(row);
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
    cells: rows.map((i) => columns.map((shown) => display(shown, i, table.options.na))),
  };
}
