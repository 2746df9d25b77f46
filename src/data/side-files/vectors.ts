/** Files of folds and of λ values. */
import { countOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { DesignData } from '../dataset';
import { fileError } from '../file-error';
import { countsRows } from '../table/identifiers';
import { isNumeric, textsOf } from '../table/table';
import { alignRows } from './align';
import { keyNames } from './keys';
import {
  completeValues,
  entryLabels,
  onlyColumn,
  readList,
  sideFileNotices,
  sideFileOptions,
} from './list';

/**
 * The fold of each row of a dataset, from 0 in the order of the file's fold numbers. The file may
 * have a number for every row read, or for those that were kept.
 */
export async function readFolds(
  file: string,
  design: DesignData,
): Promise<{ folds: Int32Array; notices: Notice[] }> {
  const { data, report, rows, options } = design;
  const table = await readList(file, sideFileOptions(design.table), report.rows);
  const column = onlyColumn(table, 'the fold of each row');
  const given = completeValues(column, {
    allows: Number.isInteger,
    code: 'bad-folds',
    message: (text) => `${quoted(text)} is not a whole number, as a fold must be.`,
  });
  // What a key is called in the response's file says nothing of this one.
  const key = options.key?.map((item) => keyNames(design.table, item)[0]);
  const { order, notices } = alignRows(design.table, table, column, { ...options, key });
  const isOfAllRows = order !== undefined || given.length === report.rows;
  const kept = Float64Array.from({ length: data.n }, (_, i) => {
    const row = isOfAllRows ? (rows?.[i] ?? i) : i;
    return given[order?.[row] ?? row] ?? NaN;
  });
  if (kept.includes(NaN) || (!isOfAllRows && given.length !== data.n)) {
    const message = `the lengths differ: there are ${countOf(given.length, 'fold number')} for ${countOf(report.rows, 'row')}. Give one for each row.`;
    throw fileError(file, 'lengths-differ', message);
  }
  const numbers = [...new Set(kept)].sort((a, b) => a - b);
  if (numbers.length < 2) {
    throw fileError(file, 'bad-folds', 'every row is in the same fold. Use at least two.');
  }
  const folds = new Map(numbers.map((number, fold) => [number, fold]));
  return {
    folds: Int32Array.from(kept, (number) => folds.get(number) ?? 0),
    notices: [...sideFileNotices(table), ...notices],
  };
}

interface Lambdas {
  values: number[];
  /** Such as lambda.min and lambda.1se, where the file names its values. */
  names: string[] | null;
  notices: Notice[];
}

export async function loadLambdas(file: string): Promise<Lambdas> {
  const table = await readList(file, { sideFile: true, sheetOption: null });
  const called = table.columns.filter((c) => isNumeric(c) && /^(lambda|alpha)s?$/i.test(c.name));
  const column = called.length === 1 ? called[0] : onlyColumn(table, 'the λ values');
  const values = completeValues(column, {
    allows: (value) => value >= 0,
    code: 'bad-lambda',
    message: () => 'λ cannot be negative. Give λ itself, not its logarithm.',
  });
  const labels = entryLabels(table);
  const named = labels !== null && !countsRows(labels, table.rows);
  return {
    values: [...values],
    names: named ? textsOf(labels, table.rows) : null,
    notices: sideFileNotices(table),
  };
}
