/** The shapes of records, by which both a delimiter and a table's layout are judged. */
import { cellType } from '../cell-text';
import type { TextRecord } from './format';

/** Stands for any run of spaces and tabs. */
export const SPACES = ' ';

/** A field without its padding or the quotes that padding hides, and with accents composed. */
export function cleanCell(field: string): string {
  const text = field.trim().normalize();
  const padded = field.startsWith(' ') && text.length > 1;
  return padded && text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1).trim() : text;
}

/** How many fields there are up to the last one that holds something. */
export function extent(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1;
}

export const JUDGED_AT_EACH_END = 200;

/** Enough of a row to judge it by. The end counts too, since the response is often there. */
export function judgedPart<Item>(row: readonly Item[]): Item[] {
  const count = JUDGED_AT_EACH_END;
  return row.slice(0, count).concat(row.slice(Math.max(count, row.length - count)));
}

export function isComment(cells: readonly string[]): boolean {
  return cells[0].startsWith('#') && cellType(cells[0]) === 'word';
}

/** Whether a record is digits and punctuation alone: data, however badly it has been split. */
export function isNumeral(cells: readonly string[]): boolean {
  return (
    cells.every((cell) => /^[-+\d\s.,;|eE]*$/.test(cell)) && cells.some((cell) => /\d/.test(cell))
  );
}

/** The most common number of fields among the records that look like data. */
export function usualLength(records: readonly TextRecord[]): number {
  const uncommented = records.filter(({ cells }) => !isComment(cells));
  const holdsNumber = ({ cells }: TextRecord): boolean =>
    judgedPart(cells).some((cell) => cellType(cell) === 'number');
  const numeric = uncommented.filter(holdsNumber);
  const counts = new Map<number, number>();
  let usual = 0;
  for (const { cells } of [numeric, uncommented].find((some) => some.length > 0) ?? records) {
    const count = (counts.get(cells.length) ?? 0) + 1;
    counts.set(cells.length, count);
    usual = count > (counts.get(usual) ?? 0) ? cells.length : usual;
  }
  return usual;
}
