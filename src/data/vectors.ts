/** Files of folds and of λ values. */
import { countOf } from '../model/format';
import type { DesignData } from './dataset';
import { alignRows, readAligned } from './design/align';
import { quoted } from './file/cells';
import { fileError } from './file/text';
import { cellError } from './table/series';
import { completeValues, entryLabels, isCounter, isNumeric } from './table/vector';
import { companionOptions, onlyColumn, readList } from './table/vector';

/**
 * The fold of each row of a dataset, from 0 in the order of the file's fold numbers. The file may
 * have a number for every row read, or for those that were kept.
 */
export async function loadFolds(file: string, design: DesignData): Promise<Int32Array> {
  const { data, report, rows } = design;
  const table = await readList(file, companionOptions(design.table), report.rows);
  const column = onlyColumn(table, 'the fold of each row');
  const given = completeValues(column);
  if (given.length !== report.rows && given.length !== data.n) {
    const message = `the lengths differ: there are ${countOf(given.length, 'fold number')} for ${countOf(report.rows, 'row')}. Give one for each row.`;
    throw fileError(file, 'lengths-differ', message);
  }
  const fraction = given.findIndex((value) => !Number.isInteger(value));
  if (fraction >= 0) {
    const message = `${quoted(column.cells.text(fraction))} is not a whole number, as a fold must be.`;
    throw cellError([column.cells.place(fraction)], column.name, 'bad-folds', message);
  }
  const kept =
    given.length === report.rows
      ? readAligned(column, alignRows(design.table, table, column).order, rows)
      : given;
  const numbers = [...new Set(kept)].sort((a, b) => a - b);
  if (numbers.length < 2) {
    throw fileError(file, 'bad-folds', 'every row is in the same fold. Use at least two.');
  }
  const folds = new Map(numbers.map((number, fold) => [number, fold]));
  return Int32Array.from(kept, (number) => folds.get(number) ?? 0);
}

interface Lambdas {
  values: number[];
  /** Such as lambda.min and lambda.1se, where the file names its values. */
  names: string[] | null;
}

export async function loadLambdas(file: string): Promise<Lambdas> {
  const table = await readList(file, { companion: true });
  const called = table.columns.filter((c) => isNumeric(c) && /^(lambda|alpha)s?$/i.test(c.name));
  const column = called.length === 1 ? called[0] : onlyColumn(table, 'the λ values');
  const values = [...completeValues(column)];
  const negative = values.findIndex((value) => value < 0);
  if (negative >= 0) {
    const message = 'λ cannot be negative. Give λ itself, not its logarithm.';
    throw cellError([column.cells.place(negative)], column.name, 'bad-lambda', message);
  }
  const labels = entryLabels(table);
  const named = labels !== null && !isCounter(labels, table.rows);
  return { values, names: named ? values.map((_, row) => labels.text(row)) : null };
}
