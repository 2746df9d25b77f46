/** The column that weights the rows: what it may hold, and who must refuse it. */
import { InputError } from '../../model/core/errors';
import { quoted } from '../../model/core/format';
import type { Remedy } from '../../model/core/remedy';
import type { ReadReport } from '../../model/data/dataset';
import { type Column, columnError, isNumeric } from '../table/table';

/** Weights are summed and multiplied in pairs, so the largest lies between this and its inverse. */
const LARGEST = 1e70;

export function weightsRemedy({ name }: Pick<Column, 'name'>): Remedy {
  return { option: 'weights', value: name, label: `Weight the rows by ${quoted(name)}` };
}

function unweightedRemedy(name: string): Remedy {
  return { option: 'exclude', value: [name], replaces: 'weights', label: 'Go on without weights' };
}

/** Why a column cannot weight these rows, if it cannot. A missing value is no fault of this kind. */
export function weightsFault(
  column: Column,
  rows: Iterable<number> = new Int32Array(column.cells.length).keys(),
): InputError | undefined {
  const { cells, fault, name } = column;
  const all = [...rows];
  const refuse = (places: number[], message: string): InputError =>
    columnError(column, places, 'bad-weights', message, [unweightedRemedy(name)]);
  if (fault) {
    return fault();
  }
  if (!isNumeric(column)) {
    return refuse([0], `weights must be numbers, and ${quoted(cells.text(0))} is not read as one.`);
  }
  const negative = all.filter((row) => cells.value(row) < 0);
  if (negative.length > 0) {
    const message = `a weight cannot be negative, as ${cells.text(negative[0])} is. A weight of 0 leaves its row out.`;
    return refuse(negative, message);
  }
  const positive = all.filter((row) => cells.value(row) > 0);
  if (positive.length === 0) {
    return refuse(all, 'no weight is above zero, so no row is left.');
  }
  const heaviest = positive.reduce((a, b) => (cells.value(b) > cells.value(a) ? b : a));
  const largest = cells.value(heaviest);
  const message =
    'the largest weight must lie between 1e-70 and 1e70. Only their ratios matter, so rescale them.';
  return largest > LARGEST || largest < 1 / LARGEST ? refuse([heaviest], message) : undefined;
}

/** The rows whose weight is not zero; absent when that is all of them, or none. */
export function countedRows(column: Column | undefined): Int32Array | undefined {
  if (!column || !isNumeric(column)) {
    return undefined;
  }
  const values = column.cells.read();
  const rows = Int32Array.from(values.keys()).filter((row) => values[row] !== 0);
  return rows.length > 0 && rows.length < values.length ? rows : undefined;
}

/** For a question whose answer holds only if all rows count alike. `reason` is a sentence. */
export function refuseWeights({ report }: { report: ReadReport }, reason: string): void {
  if (report.weights !== null) {
    throw new InputError(
      `The weights in ${quoted(report.weights)} cannot be used here. ${reason}`,
      {
        code: 'weights-refused',
        remedies: [unweightedRemedy(report.weights)],
      },
    );
  }
}
