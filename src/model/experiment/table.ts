/** One of an experiment's `tables`, as plain data. Its words have mathematics between dollar signs. */
import type { Summary } from './summary';

/** Each is also its file's suffix. */
export const TABLE_FORMATS = ['tex', 'md', 'csv'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

export function tableFormatOf(path: string): TableFormat | undefined {
  return TABLE_FORMATS.find((format) => path.toLowerCase().endsWith(`.${format}`));
}

/** A column that tells rows apart: the case, a swept key, or the method, which comes last. */
export interface KeyColumn {
  /** As a file spells it: `case`, `signal.k`, `method`. */
  name: string;
  heading: string;
}

export interface MeasureColumn {
  measure: string;
  /** It holds paired differences from the reference method. */
  isDifference: boolean;
  /** Such as "FDP". Neighbours with the same `where`, such as "at TPP 0.8", share that heading. */
  what: string;
  where: string;
}

export interface TableCell {
  /** Null if no replicate has the measure. */
  summary: Summary | null;
  /** A column lines up between these two, as in "0.213" and "(0.004)". */
  value: string;
  remark: string;
}

export interface TableRow {
  /** Parallel to the key columns. */
  keys: (string | number)[];
  /** The same as they are shown: a column's numbers have equally many decimals. */
  keyTexts: string[];
  /** How many of its first keys the row above has too. */
  sharedKeys: number;
  replicates: number;
  /** Parallel to the measure columns. */
  cells: TableCell[];
}

export interface MeasureTable {
  id: string;
  /** What a cell holds, in a sentence. */
  description: string;
  /** The name of the method that differences are taken from. */
  reference?: string;
  keyColumns: KeyColumn[];
  columns: MeasureColumn[];
  rows: TableRow[];
  /** What a reader needs so as not to misread a cell. They go under the table in every format. */
  notes: string[];
}

export interface Headings {
  /** Empty if one row is enough. Each covers `span` measure columns. */
  upper: { text: string; span: number }[];
  /** Parallel to the measure columns. */
  lower: string[];
}

/** Neighbours share their place as an upper heading. A lone column's label just breaks in two. */
export function headingsOf({ columns }: MeasureTable): Headings {
  const groups: MeasureColumn[][] = [];
  columns.forEach((column, at) => {
    if (column.where === '' || column.where !== columns[at - 1]?.where) {
      groups.push([]);
    }
    groups[groups.length - 1].push(column);
  });
  const upper = groups.map(([{ what, where }, ...others]) => ({
    text: others.length > 0 ? where[0].toUpperCase() + where.slice(1) : where && what,
    span: 1 + others.length,
  }));
  return {
    upper: upper.some(({ text }) => text !== '') ? upper : [],
    lower: groups.flatMap((group) =>
      group.map(({ what, where }) => (group.length === 1 && where) || what),
    ),
  };
}

/** Whether the row begins a block of several, such as the methods of one setting, after another. */
export function startsBlock({ rows, keyColumns }: MeasureTable, at: number): boolean {
  const continues = ({ sharedKeys }: TableRow): boolean => sharedKeys === keyColumns.length - 1;
  return at > 0 && !continues(rows[at]) && rows.some(continues);
}

/** With one row of headings and every key spelled out, for a format that has no more. */
export function flatTable({ keyColumns, columns, rows }: MeasureTable): {
  headings: string[];
  rows: string[][];
} {
  return {
    headings: [
      ...keyColumns.map(({ heading }) => heading),
      ...columns.map(({ what, where }) => `${what} ${where}`.trim()),
    ],
    rows: rows.map(({ keyTexts, cells }) => [
      ...keyTexts,
      ...cells.map(({ value, remark }) => `${value} ${remark}`.trim()),
    ]),
  };
}
