/** The columns that could tell which row of one file belongs to which of another. */
import { mention } from '../../model/core/remedy';
import { NameIndex } from '../names';
import { countsRows, isIdentifierName, isIndexName } from '../table/identifiers';
import { splitScoped } from '../table/scoped';
import { type Column, labelsOf, type RowLabels, type Table } from '../table/table';

export interface KeyColumn {
  name: string;
  /** Absent for the row labels. */
  column?: Column;
  /**
   * A counter is an index that only counts the rows, and so is no evidence of their order. A value
   * could as well be a variable.
   */
  standing: 'counter' | 'identifier' | 'value';
  /** Spelled so that two programs' copies agree: a spreadsheet drops leading zeros and digits. */
  text(row: number): string;
}

/** One of the data's columns, and the second file's that corresponds to it. */
export type KeyPair = [ours: KeyColumn, theirs: KeyColumn];

function keyColumn(table: Table, labels: RowLabels, column?: Column): KeyColumn {
  const { name } = labels;
  const identifies = column === undefined || column.kind === 'label' || isIdentifierName(name);
  const counts =
    (isIndexName(name) || column?.holds === 'index' || name === 'X') &&
    countsRows(labels, table.rows);
  return {
    name,
    column,
    standing: counts ? 'counter' : identifies ? 'identifier' : 'value',
    text(row) {
      const value = column?.kind === 'number' ? column.cells.value(row) : 0;
      return value % 1 ? value.toPrecision(12) : labels.text(row).replace(/^0+(?=\d+$)/, '');
    },
  };
}

export function keyColumns(table: Table): KeyColumn[] {
  const columns = table.columns.map((column) => keyColumn(table, labelsOf(column), column));
  return table.labels ? [keyColumn(table, table.labels), ...columns] : columns;
}

/** Each row's key, of one column or several. */
export function keyTexts(keys: readonly KeyColumn[], rows: number): string[] {
  return Array.from({ length: rows }, (_, row) => keys.map((key) => key.text(row)).join(' / '));
}

export function isDistinct(texts: readonly string[]): boolean {
  return new Set(texts).size === texts.length;
}

export function isFractional({ column }: KeyColumn): boolean {
  return column?.kind === 'number' && column.cells.read().some((value) => Math.abs(value % 1) > 0);
}

export interface Match {
  pairs: KeyPair[];
  /** For each of our rows, theirs of the same key, or −1. */
  order: Int32Array;
  /** Our keys that they lack. */
  unmatched: string[];
  /** Whether two of our rows have the same key. */
  repeats: boolean;
}

/** Undefined if their key does not tell their rows apart. */
export function matchBy(pairs: KeyPair[], ourRows: number, theirRows: number): Match | undefined {
  const theirs = keyTexts(
    pairs.map((pair) => pair[1]),
    theirRows,
  );
  if (pairs.length === 0 || !isDistinct(theirs)) {
    return undefined;
  }
  const ours = keyTexts(
    pairs.map((pair) => pair[0]),
    ourRows,
  );
  // R may have turned the name "s-1" into "s.1" on one side.
  const index = new NameIndex(theirs);
  const order = Int32Array.from(ours, (text, row) =>
    text === theirs[row] ? row : (index.find(text) ?? -1),
  );
  const found = order.filter((row) => row >= 0);
  return {
    pairs,
    order,
    unmatched: ours.filter((_, row) => order[row] < 0),
    repeats: new Set(found).size < found.length,
  };
}

/** The data's column in an item of `key`, and the second file's if the item is like "eid=IID". */
export function keyNames({ labels, names }: Table, item: string): [ours: string, theirs?: string] {
  const known = new NameIndex([...names.names, ...(labels ? [labels.name] : [])]);
  const scoped = known.find(item) === undefined ? splitScoped(item, known) : undefined;
  return scoped
    ? [known.names[scoped[0]], scoped[1]]
    : [known.names[known.require(item, mention('key'))]];
}
