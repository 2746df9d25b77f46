/** Finds the column of X that a cell of an external method's file means. */
import { basename } from 'node:path';
import { isMissingText } from '../../data/cell-text';
import { NameIndex } from '../../data/names';
import { columnError, type NamedCells } from '../../data/table/table';
import { formatCount, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { PreparedSetting } from '../run/prepared-setting';
import { suggestion } from '../spec/issue';
import { simulatedColumn } from '../spec/resolve-setting';

/** A row without a variable says only that its draw was run. */
export const NO_VARIABLE = -1;

export class VariableFinder {
  /** The largest column number that the file has given. */
  private highestNumber = 0;
  private readonly known = new Map<string, number>();
  private readonly names?: NameIndex;
  /** Where names are numbers, such as those of probes, a number could be taken in two ways. */
  private readonly takesNumbers: boolean;

  constructor(
    private readonly variable: NamedCells,
    private readonly prepared: PreparedSetting,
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

  /** Numbers that count from 0 give themselves away only if the first column is among them. */
  get notices(): Notice[] {
    const message =
      `${basename(this.variable.cells.grid.file)}: its variables were read as column numbers that ` +
      'count from 1. If they count from 0, as in Python, add 1 or give names.';
    const isInDoubt = this.highestNumber > 0 && this.highestNumber < this.prepared.p;
    return isInDoubt ? [{ code: 'variables-from-one', message }] : [];
  }

  private numbered(number: number, row: number): number {
    const { p } = this.prepared;
    if (!Number.isInteger(number) || number < 1 || number > p) {
      const message = `there is no variable ${number}. Columns are numbered from 1 to ${formatCount(p)}.`;
      throw columnError(this.variable, [row], 'unknown-name', message);
    }
    this.highestNumber = Math.max(this.highestNumber, number);
    return number - 1;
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
