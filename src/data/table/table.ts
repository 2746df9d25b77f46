/** A table of typed columns, whatever file it came from. */
import { InputError } from '../../model/core/errors';
import { listOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { mention, type Remedy } from '../../model/core/remedy';
import type { ReadOptions } from '../../model/data/data-options';
import type { ColumnKind } from '../../model/data/dataset';
import { cellError } from '../file-error';
import type { GridSlice } from '../formats/grid-slice';
import type { NameIndex } from '../names';
import type { Decimal } from './layout/decimal';
import type { FileOptions, Layout } from './layout/layout';

export interface NamedCells {
  name: string;
  cells: GridSlice;
}

/** In a number or logical column, only the cells that are missing or faulty still hold text. */
export interface Column extends NamedCells {
  kind: ColumnKind;
  /** Whether the user said what kind it is. */
  stated?: boolean;
  missing: number;
  /** Of a column of text: whether a cell stands for a missing value. */
  isMissing?(text: string): boolean;
  /** Of a factor, in order. */
  levels?: string[];
  /** What its text is, if not words. Codes are digits that are no number: "01010". */
  holds?: 'dates' | 'codes' | 'lists' | 'index';
  /** How its cells became numbers, such as "12% is 0.12". */
  conversion?: string;
  /** What stood beside its numbers, such as "%" or "$". */
  unit?: string;
  /** The name that it shares with an earlier column of the file. */
  duplicateOf?: string;
  /** Why it cannot be used. It is built only when needed, since the column may be left out. */
  fault?: () => InputError;
}

/** How the text of one column's cells is understood. */
export interface TypingOptions extends Pick<ReadOptions, 'na' | 'notNa' | 'censored'> {
  decimal: Decimal;
  /** The kind that the user asked for. */
  kind?: 'number' | 'factor';
  /** Whether the table goes with another, to which the user's options belong. */
  sideFile?: boolean;
}

/** How many cells an error points to. */
export const MOST_PLACES = 20;

export interface RowLabels {
  /** The name of their column; empty if it has none. */
  name: string;
  text(row: number): string;
}

export interface Table {
  file: string;
  /** How it lay in its file: only for telling the user, and for the files that go with it. */
  layout: Layout;
  options: FileOptions;
  rows: number;
  /** Without the row labels. */
  columns: Column[];
  names: NameIndex;
  /** Whether the file gave the columns their names. */
  named: boolean;
  labels: RowLabels | null;
  /** Whether the first field of the file's lines holds labels. */
  rowNames: boolean;
  notices: Notice[];
}

export function isLabelsName({ labels, names }: Table, name: string): boolean {
  return name === labels?.name && names.find(name) === undefined;
}

/** The column of a name that the user gave to an option. */
export function requireColumn(table: Table, name: string, option: string): Column {
  if (isLabelsName(table, name)) {
    throw new InputError(`${quoted(name)} (${mention(option)}) holds the row labels.`, {
      code: 'unknown-name',
      remedies: [{ option: 'rowNames', value: false, label: 'Read it as a variable' }],
    });
  }
  // No other column can stand in for the response, so that choice is never set aside.
  const { names, columns } = table;
  return columns[
    option === 'response' ? names.require(name, mention(option)) : names.requireChosen(name, option)
  ];
}

export function labelsOf({ name, cells }: NamedCells): RowLabels {
  return { name, text: (row) => cells.text(row) };
}

export function isNumeric({ kind }: Column): boolean {
  return kind === 'number' || kind === 'logical';
}

export function isMissingAt({ cells, isMissing }: Column, row: number): boolean {
  return isMissing ? isMissing(cells.text(row)) : Number.isNaN(cells.value(row));
}

/** An error about some of a column's cells. */
export function columnError(
  { name, cells }: NamedCells,
  rows: readonly number[],
  code: string,
  message: string,
  remedies?: Remedy[],
): InputError {
  const places = rows.slice(0, MOST_PLACES).map((row) => cells.place(row));
  return cellError(places, name, code, message, remedies);
}

const ROLE_REMEDIES = {
  exclude: 'Leave it out',
  factor: 'Treat it as a factor',
  number: 'Use it as a number',
  key: 'Treat it as a key',
};

/** The remedies that give a column a role, in the order asked for. */
export function roleRemedies(
  { name }: NamedCells,
  ...options: (keyof typeof ROLE_REMEDIES)[]
): Remedy[] {
  return options.map((option) => ({ option, value: [name], label: ROLE_REMEDIES[option] }));
}

export function namesOf(columns: readonly NamedCells[]): string {
  return listOf(columns.map(({ name }) => quoted(name)));
}

export function textsOf(labels: Pick<RowLabels, 'text'>, rows: number): string[] {
  return Array.from({ length: rows }, (_, row) => labels.text(row));
}
