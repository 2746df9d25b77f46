import { formatEntry } from '../model/core/format';
import type { Cell } from '../model/core/report';

/** Columns under their headers. A column that holds a number aligns right. */
export function textTable(headers: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [headers, ...rows].map((row) => row.map(cellText));
  const columns = headers.map((_, j) => ({
    width: lines.reduce((widest, line) => Math.max(widest, line[j]?.length ?? 0), 0),
    numeric: rows.some((row) => typeof row[j] === 'number'),
  }));
  return lines
    .map((line) =>
      columns
        .map(({ width, numeric }, j) => (line[j] ?? '')[numeric ? 'padStart' : 'padEnd'](width))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell.replace(/\s/g, ' ') : formatEntry(cell);
}
