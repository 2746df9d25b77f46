/** Lines up the rows of a second file with those of the table, by label where both have labels. */
import { basename } from 'node:path';
import type { Notice } from '../../model/notice';
import { quoted } from '../file/cells';
import { isIndexName } from '../file/labels';
import { fileError } from '../file/text';
import { NameIndex } from '../names';
import type { Column } from '../table/column';
import { isIdentifier, type RowLabels, type Table } from '../table/table';
import { isCounter, labelsOf } from '../table/vector';

const MOST_KEYS = 4;

/** For each of our rows, their row of the same label; or the first of our labels that has none. */
function matchLabels(ours: RowLabels, theirs: RowLabels, rows: number): Int32Array | string {
  const order = Int32Array.from({ length: rows }, (_, row) => row);
  if (order.every((row) => ours.text(row) === theirs.text(row))) {
    return order;
  }
  const index = new NameIndex(Array.from(order, (row) => theirs.text(row)));
  const taken = new Uint8Array(rows);
  for (let row = 0; row < rows; row++) {
    const match = index.find(ours.text(row));
    if (match === undefined || taken[match]) {
      return ours.text(row);
    }
    taken[match] = 1;
    order[row] = match;
  }
  return order;
}

interface Key {
  labels: RowLabels;
  /** An index that only counts the rows is no evidence of their order. */
  counter: boolean;
}

function keysOf(table: Table): Key[] {
  const columns = table.columns
    .filter((c) => c.kind === 'label' || isIdentifier(table, c))
    .map(labelsOf);
  return [...(table.labels ? [table.labels] : []), ...columns]
    .slice(0, MOST_KEYS)
    .map((labels) => ({
      labels,
      counter: isIndexName(labels.name) && isCounter(labels, table.rows),
    }));
}

/** The text or whole numbers under a name: what could identify rows, whatever it was taken for. */
function keyCalled(table: Table, name: string): Key | undefined {
  const column = table.columns.find((candidate) => candidate.name === name);
  const usable =
    column && (column.kind !== 'number' || column.cells.read().every(Number.isInteger));
  const labels = table.labels?.name === name ? table.labels : usable && labelsOf(column);
  return labels ? { labels, counter: false } : undefined;
}

/** Each file's labels with each of the other's, and then the columns that both files have. */
function keyPairs(table: Table, other: Table, response: Column): Key[][] {
  const labelled = keysOf(table).flatMap((ours) => keysOf(other).map((theirs) => [ours, theirs]));
  const names = [other.labels?.name ?? '', ...other.names.names.slice(0, MOST_KEYS)];
  const shared = names
    .filter((name) => other.named && name !== response.name && !isIndexName(name))
    .map((name) => [table, other].flatMap((side) => keyCalled(side, name) ?? []));
  return [...labelled, ...shared.filter((pair) => pair.length === 2)];
}

/** For each row of `table`, the row of `other` that belongs to it; no order if it is the same. */
export function alignRows(
  table: Table,
  other: Table,
  response: Column,
): { order?: Int32Array; notices: Notice[] } {
  const [name, otherName] = [table, other].map(({ sheet }) => basename(sheet.file));
  const pairs = keyPairs(table, other, response);
  const real = pairs.filter((pair) => pair.every(({ counter }) => !counter));
  const results = (real.length > 0 ? real : pairs).map(([ours, theirs]) =>
    matchLabels(ours.labels, theirs.labels, table.rows),
  );
  const order = results.find((result) => typeof result !== 'string');
  if (order !== undefined) {
    const message = `The rows of ${otherName} are in another order, and were matched to those of ${name} by label.`;
    const moved = order.some((match, row) => match !== row);
    return moved ? { order, notices: [{ code: 'matched-by-label', message }] } : { notices: [] };
  }
  if (real.length > 0) {
    const message =
      `no row of its own matches the label ${quoted(String(results[0]))} of ${name}. ` +
      'Give both files the same distinct labels, or remove these to match the rows by position.';
    throw fileError(other.sheet.file, 'labels-differ', message);
  }
  const labelled = pairs.some((pair) => pair.some(({ counter }) => !counter));
  const message = `The rows of ${otherName} were matched to those of ${name} by position: one file only numbers its rows.`;
  return { notices: labelled ? [{ code: 'matched-by-position', message }] : [] };
}

/** A column's values for the given rows of the table that it was lined up with, or for all. */
export function readAligned(
  { cells }: Column,
  order?: Int32Array,
  rows?: Int32Array,
): Float64Array {
  return cells.read(rows && order ? rows.map((row) => order[row]) : (rows ?? order));
}
