/** Rows to predict: their columns are found by name, and coded as the training data's were. */
import { basename } from 'node:path';
import { countOf, listOf, quoted } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import type { Dataset } from '../dataset';
import { writeMatrix } from '../design/matrix';
import { weightsFault } from '../design/weights';
import { fileError } from '../file-error';
import { GridSlice } from '../formats/grid-slice';
import { NameIndex } from '../names';
import { readSheet } from '../table/layout/sheet';
import { tableOf } from '../table/read';
import {
  type Column,
  columnError,
  isMissingAt,
  isNumeric,
  type RowLabels,
  type Table,
} from '../table/table';
import { sideFileNotices, sideFileOptions } from './list';

export interface NewRows {
  /** How many the file has. */
  count: number;
  labels: RowLabels | null;
  /** Those with every predictor. `x` and `y` hold these alone. */
  rows: Int32Array;
  x: Float64Array;
  /** Coded as the training response is, and NaN where it is missing. Absent without its column. */
  y?: Float64Array;
  /** Of a weighted fit, if the file has the weights' column too. Only rows with a response need one. */
  weights?: Float64Array;
  notices: Notice[];
}

export async function loadNewRows(
  file: string,
  training: Dataset,
  monitor: Monitor,
): Promise<NewRows> {
  const table = await readLike(file, training, monitor);
  checkRepeatedNames(table, training);
  const terms = matchColumns(table, training).map((column, t) => ({
    ...training.terms[t],
    column,
  }));
  const all = Int32Array.from({ length: table.rows }, (_, row) => row);
  const gappy = terms.map(({ column }) => column).filter(({ missing }) => missing > 0);
  const rows = all.filter((row) => !gappy.some((column) => isMissingAt(column, row)));
  if (gappy.length > 0 && training.options.missing !== 'drop-rows') {
    const places = [...all].filter((row) => isMissingAt(gappy[0], row));
    const message = `a value is missing, so this row cannot be predicted (${countOf(table.rows - rows.length, 'row')} in all).`;
    const remedy = { option: 'missing', value: 'drop-rows', label: 'Predict the other rows' };
    throw columnError(gappy[0], places, 'missing-values', message, [remedy]);
  }
  terms.forEach(({ column, levels }) => levels && checkLevels(column, rows, levels));

  const { p } = training.data;
  const x = new Float64Array(rows.length * p);
  writeMatrix(
    { terms, rows, n: rows.length, p, variables: training.variables },
    x,
    rows.length,
    monitor,
  );
  const notices = sideFileNotices(table);
  if (rows.length < table.rows) {
    const message = `${basename(file)}: no prediction for the ${countOf(table.rows - rows.length, 'row')} with a missing predictor.`;
    notices.push({ code: 'unpredicted-rows', message });
  }
  const y = responseOf(table, rows, training);
  const weights = y && weightsOf(table, rows, y, training, notices);
  return { count: table.rows, labels: table.labels, rows, x, y, weights, notices };
}

function weightsOf(
  table: Table,
  rows: Int32Array,
  y: Float64Array,
  { report: { weights: name } }: Dataset,
  notices: Notice[],
): Float64Array | undefined {
  const scored = [...rows].filter((_, i) => !Number.isNaN(y[i]));
  if (name === null || scored.length === 0) {
    return undefined;
  }
  const column = table.columns[table.names.find(name) ?? -1] as Column | undefined;
  if (!column || column.missing === table.rows) {
    const message = `${basename(table.file)} has no weights in a column ${quoted(name)}, so its rows count alike in the errors of the predictions.`;
    notices.push({ code: 'unweighted-errors', message });
    return undefined;
  }
  const fault = weightsFault(column, scored);
  if (fault) {
    throw fault;
  }
  const missing = scored.filter((row) => isMissingAt(column, row));
  if (missing.length > 0) {
    const message =
      'a weight is missing, and this row has a response to score. Use 0 to leave it out.';
    throw columnError(column, missing, 'bad-weights', message);
  }
  return column.cells.read(rows);
}

/** A column is a factor or a number because it was one in training, however few rows there are here. */
async function readLike(file: string, training: Dataset, monitor: Monitor): Promise<Table> {
  const { transpose, na, notNa, censored, headerRows } = training.options;
  const { named, rowNames } = training.table;
  const options = {
    ...sideFileOptions(training.table),
    ...{ transpose, na, notNa, censored, headerRows, sideFile: false },
    header: named && !transpose ? true : undefined,
  };
  const sheet = await readSheet(file, options, monitor);
  const given = transpose
    ? Array.from({ length: sheet.grid.rows }, (_, row) => GridSlice.row(sheet.grid, row).text(0))
    : (sheet.header ?? []);
  const names = new NameIndex(given);
  const here = (isFactor: boolean): string[] =>
    training.terms
      .filter(({ levels }) => (levels !== undefined) === isFactor)
      .flatMap(({ column }) => given[names.find(column.name) ?? -1] ?? []);
  const response = given[names.find(training.responseName ?? '') ?? -1];
  const factor = [...here(true), ...(response && hasWords(training) ? [response] : [])];
  const kinds = {
    factor,
    number: here(false).concat(given[names.find(training.report.weights ?? '') ?? -1] || []),
    rowNames: transpose || !named ? rowNames : undefined,
  };
  return tableOf(sheet, { ...options, ...kinds }, monitor);
}

function hasWords({ data: { binary } }: Dataset): boolean {
  return (
    binary?.labels.some((label) => Number.isNaN(Number(label)) && !/^(TRUE|FALSE)$/.test(label)) ??
    false
  );
}

/** The new table's column for each of the training data's. */
function matchColumns(table: Table, training: Dataset): Column[] {
  const wanted = training.terms.map(({ column }) => column.name);
  const width = training.table.columns.length;
  if (!training.table.named && table.columns.length !== width) {
    const message = `its columns have no names to go by, so it must have the same ${width} as ${basename(training.table.file)}, not ${table.columns.length}.`;
    throw fileError(table.file, 'missing-column', message);
  }
  const absent = wanted.filter((name) => table.names.find(name) === undefined);
  if (absent.length > 0) {
    const message = `it lacks ${countOf(absent.length, 'predictor')} of the fit: ${listOf(absent.map(quoted))}. Columns are matched by name.`;
    throw fileError(table.file, 'missing-column', message);
  }
  return wanted.map((name, t) => {
    const column = table.columns[table.names.require(name, basename(table.file))];
    if (column.fault) {
      throw column.fault();
    }
    if (training.terms[t].levels === undefined && !isNumeric(column)) {
      throw columnError(column, [0], 'not-a-number', 'this holds text, but was fitted as numbers.');
    }
    checkUnit(column, training.terms[t].column);
    return column;
  });
}

/** A name that is needed may repeat only as it did in training, where it was numbered alike. */
function checkRepeatedNames(table: Table, training: Dataset): void {
  const needed = new Set(training.terms.map(({ column }) => column.name));
  for (const { name, duplicateOf } of table.columns) {
    const isNeeded =
      duplicateOf &&
      (needed.has(duplicateOf) ||
        [training.responseName, training.report.weights].includes(duplicateOf));
    if (isNeeded && training.table.names.find(name) === undefined) {
      const message = `more than one column is called ${quoted(duplicateOf)}, and columns are matched by name. Rename the ones that are not meant.`;
      throw fileError(table.file, 'duplicate-names', message);
    }
  }
}

/** "12%" is 0.12, but a bare 12 may be meant as the same. A bare amount of money is not in doubt. */
function checkUnit(column: Column, trained: Column): void {
  const units = [column.unit ?? '', trained.unit ?? ''];
  const isComparable = units[0] === units[1] || (units.includes('') && !units.includes('%'));
  if (!isComparable && column.missing < column.cells.length) {
    const [here, there] = units.map((unit) => (unit ? `with ${quoted(unit)}` : 'bare'));
    const message = `its numbers are written ${here}, but ${there} in the training data, so their scales may differ. Write them alike in both files.`;
    throw columnError(column, [0], 'other-unit', message);
  }
}

function checkLevels(
  column: Column,
  rows: Int32Array,
  levels: readonly string[],
  textAt = (row: number) => column.cells.text(row),
): void {
  const known = new Set(levels);
  const unseen = [...rows].filter((row) => !known.has(textAt(row)));
  if (unseen.length > 0) {
    const message = `the level ${quoted(textAt(unseen[0]))} is not in the training data, so the fit says nothing about it. The levels there are ${listOf(levels.map(quoted))}.`;
    throw columnError(column, unseen, 'unseen-level', message);
  }
}

function responseOf(table: Table, rows: Int32Array, training: Dataset): Float64Array | undefined {
  const column = table.columns[table.names.find(training.responseName ?? '') ?? -1] as
    Column | undefined;
  if (!column || column.missing === table.rows) {
    return undefined;
  }
  if (column.fault) {
    throw column.fault();
  }
  const { binary, y } = training.data;
  if (!binary) {
    if (!isNumeric(column)) {
      throw columnError(
        column,
        [0],
        'not-a-number',
        'this holds text, but the response is a number.',
      );
    }
    const trained = training.table.columns.find(({ name }) => name === training.responseName);
    checkUnit(column, trained ?? column);
    return column.cells.read(rows);
  }

  const { cells, kind } = column;
  const isLogical = binary.labels.includes('TRUE') && kind === 'logical';
  const labelAt = (row: number): string =>
    isLogical
      ? ['FALSE', 'TRUE'][cells.value(row)]
      : isNumeric(column)
        ? String(cells.value(row))
        : cells.text(row);
  checkLevels(
    column,
    rows.filter((row) => !isMissingAt(column, row)),
    binary.labels,
    labelAt,
  );
  const values = [y.find((value) => value !== binary.modelled), binary.modelled];
  return Float64Array.from(rows, (row) => values[binary.labels.indexOf(labelAt(row))] ?? NaN);
}
