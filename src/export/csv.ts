import Papa from 'papaparse';

export type Cell = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula. */
const FORMULA = /^(?!-Inf$)[=+\-@\t\r]/;

/** As R and pandas both read them: NaN as missing, and infinities as Inf. */
function spelled(cell: Cell): Cell {
  if (typeof cell !== 'number' || Number.isFinite(cell)) {
    return cell;
  }
  return Number.isNaN(cell) ? null : String(cell).replace('Infinity', 'Inf');
}

/** Numbers keep every digit. Text that starts like a formula gets a leading apostrophe. */
export function toCsv(header: string[], rows: Iterable<Cell[]>): string {
  const table = [header, ...Array.from(rows, (row) => row.map(spelled))];
  return `${Papa.unparse(table, { newline: '\n', escapeFormulae: FORMULA })}\n`;
}
