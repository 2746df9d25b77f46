import Papa from 'papaparse';

export type Cell = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula. */
const FORMULA = /^[=+\-@\t\r]/;

/** As R and pandas both read them: NaN as missing, and infinities as Inf. */
function spelled(cell: Cell): Cell | { toString(): string } {
  if (typeof cell !== 'number' || Number.isFinite(cell)) {
    return cell;
  }
  // Not a string, which would be guarded for its minus sign.
  return Number.isNaN(cell) ? null : { toString: () => (cell > 0 ? 'Inf' : '-Inf') };
}

/** Numbers keep every digit. Text that starts like a formula gets a leading apostrophe. */
export function toCsv(header: string[], rows: Iterable<Cell[]>): string {
  const table = [header, ...Array.from(rows, (row) => row.map(spelled))];
  return `${Papa.unparse(table, { newline: '\n', escapeFormulae: FORMULA })}\n`;
}
