/** Finds the column of X that a cell of an external method's file means. */
import { isMissingText } from '../../data/cell-text';
import { NameIndex } from '../../data/names';
import { columnError, type NamedCells } from '../../data/table/table';
import { formatCount, quoted } from '../../model/core/format';
import type { PreparedSetting } from '../run/prepared-setting';
import { suggestion } from '../spec/issue';
import { simulatedColumn } from '../spec/resolve-setting';

/** A row without a variable says only that its draw was run. */
export const NO_VARIABLE = -1;

export class VariableFinder {
  /** The first row that gave its variable by number. */
  firstNumbered?: number;
  hasLastNumber = false;
  private readonly known = new Map<string, number>();
  private readonly names?: NameIndex;
  /** Where names are numbers, such as those of probes, a number could be taken in two ways. */
  private readonly takesNumbers: boolean;

  constructor(
    private readonly variable: NamedCells,
    private readonly prepared: PreparedSetting,
    private readonly numberedFrom?: number,
  ) {
    const names = prepared.table?.names;
    this.names = names && new NameIndex(names);
    this.takesNumbers = !names?.some((name) => /^\d+$/.test(name));
  }

  /** The column, from 0, of the variable in that row. */
  columnAt(row: number): number {
    const { cells } = this.variable;
    const number = cells.value(row);
    if (this.takesNumbers && !Number.isNaN(number)) {
      return this.numbered(number, row);
    }
    const name = cells.text(row);
    let column = this.known.get(name);
    if (column === undefined) {
      column = this.named(name, row);
      this.known.set(name, column);
    }
    return column;
  }

  private numbered(number: number, row: number): number {
    const first = this.numberedFrom ?? 1;
    const last = first + this.prepared.p - 1;
    if (!Number.isInteger(number) || number < first || number > last) {
      const range = `Columns are numbered from ${first} to ${formatCount(last)}.`;
      const help = number === 0 ? ' If yours count from 0, give the method "numberedFrom": 0.' : '';
      const message = `there is no variable ${number}. ${range}${help}`;
      throw columnError(this.variable, [row], 'unknown-name', message);
    }
    this.firstNumbered ??= row;
    this.hasLastNumber ||= number === last;
    return number - first;
  }

  private named(name: string, row: number): number {
    const { names, prepared } = this;
    const column = names ? (names.find(name) ?? Infinity) : simulatedColumn(name);
    if (column < prepared.p) {
      return column;
    }
    if (isMissingText(name)) {
      return NO_VARIABLE;
    }
    const help = names ? suggestion(name, names.names) : ` The columns are V1 to V${prepared.p}.`;
    const message = `there is no variable called ${quoted(name)}.${help}`;
    throw columnError(this.variable, [row], 'unknown-name', message);
  }
}

/** For a file that does not say how it counts. Only a column numbered p shows that it is from 1. */
export function checkNumbering(variable: NamedCells, finders: VariableFinder[]): void {
  const [row] = finders.flatMap(({ firstNumbered }) => firstNumbered ?? []);
  if (row !== undefined && !finders.some(({ hasLastNumber }) => hasLastNumber)) {
    const message =
      'these numbers could count the columns from 1, as R does, or from 0, as Python does. ' +
      'Give the method "numberedFrom": 1 or "numberedFrom": 0, or write the names.';
    throw columnError(variable, [row], 'unclear-numbering', message);
  }
}
