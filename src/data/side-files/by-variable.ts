/** A file with one number for each predictor: true coefficients, or penalty factors. */
import { basename } from 'node:path';
import type { InputError } from '../../model/core/errors';
import { countOf, formatCount, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { mention } from '../../model/core/remedy';
import { lineName } from '../../model/data/file-kinds';
import { fileError } from '../file-error';
import { isInterceptName, type NameIndex } from '../names';
import { countsRows, isNamesHeading } from '../table/identifiers';
import type { FileOptions } from '../table/layout/layout';
import {
  type Column,
  isNumeric,
  labelsOf,
  namesOf,
  type RowLabels,
  type Table,
  textsOf,
} from '../table/table';
import {
  completeValues,
  entryLabels,
  onlyColumn,
  readList,
  sideFileNotices,
  type ValueRule,
  withoutEmptyColumns,
} from './list';

function namesAll(labels: RowLabels, rows: number, variables: NameIndex): boolean {
  return textsOf(labels, rows).every(
    (label) => variables.find(label) !== undefined || isInterceptName(label),
  );
}

/** Numeric names, such as probe numbers, look like a column of values until they are looked up. */
function withNumericNames(table: Table, variables: NameIndex): Table {
  const [first, ...rest] = table.columns;
  const labels = labelsOf(first);
  const named =
    rest.length === 1 && table.columns.every(isNumeric) && namesAll(labels, table.rows, variables);
  return named ? { ...table, labels, columns: rest } : table;
}

/** The labels that name the variables, or null if the values are in order. */
function namingLabels(table: Table, variables: NameIndex): RowLabels | null {
  const labels = entryLabels(table);
  if (
    labels !== null &&
    (!countsRows(labels, table.rows) || namesAll(labels, table.rows, variables))
  ) {
    return labels;
  }
  // A row of named values that has only one.
  const header = { name: '', text: () => table.columns[0].name };
  return table.rows === 1 && table.named && namesAll(header, 1, variables) ? header : null;
}

/** A first line such as "age,O.5" passes for a header, which would leave age out unnoticed. */
function checkHeader({ file, layout }: Table, labels: RowLabels, variables: NameIndex): void {
  if (
    labels.name !== '' &&
    !isNamesHeading(labels.name) &&
    variables.find(labels.name) !== undefined
  ) {
    const message = `${quoted(labels.name)} is a variable, but no number is beside it. Put one there, or rename the header.`;
    throw fileError(file, 'stray-text', message, layout.startLine);
  }
}

/** For a file that may hold several lists side by side, as saved fits do. */
interface ColumnChoice {
  /** The option that picks one. */
  option: string;
  /** Its position among the columns of numbers, from 1, or its heading. */
  column?: number | string;
}

function chosenColumn(table: Table, what: string, choice?: ColumnChoice): Column {
  if (choice?.column === undefined) {
    const remedy = choice && `Pick one by its number or heading with ${mention(choice.option)}.`;
    return onlyColumn(table, `the ${what}`, remedy);
  }
  const { option, column } = choice;
  const numeric = table.columns.filter(isNumeric);
  const found =
    typeof column === 'number' ? numeric[column - 1] : numeric.find(({ name }) => name === column);
  if (!found) {
    const message = `${mention(option, column)} is not among its ${countOf(numeric.length, 'column')} of numbers (${namesOf(numeric)}).`;
    throw fileError(table.file, 'unknown-name', message);
  }
  return found;
}

/** For values without names that are not one for each predictor. */
function lengthError(table: Table, { cells }: Column, p: number, what: string): InputError {
  const { file, layout, labels, names } = table;
  const { line, column } = cells.place(0);
  const unfilled = layout.header?.find(
    (heading) => isNamesHeading(heading) && !labels && names.find(heading) === undefined,
  );
  const cause = unfilled
    ? `the column ${quoted(unfilled)} is empty, so nothing says which variables are meant`
    : 'the lengths differ';
  const message =
    `${cause}: there ${cells.length === 1 ? 'is' : 'are'} ${countOf(cells.length, 'value')} for ${countOf(p, 'predictor')}, ` +
    `from ${lineName(file, line)}, column ${column} on. ` +
    `Give ${formatCount(p)} ${what} in order, with none for an intercept, or put its name beside each.`;
  return fileError(file, 'lengths-differ', message);
}

type ListOptions = FileOptions & { what: string; fill: number; choice?: ColumnChoice };

/** By name, with `fill` for those left out and no heed to an intercept; or all of them in order. */
export async function readByVariable(
  file: string,
  variables: NameIndex,
  { what, fill, choice, ...options }: ListOptions,
  ...rules: ValueRule[]
): Promise<{ values: Float64Array; notices: Notice[] }> {
  const p = variables.names.length;
  const isVariable = (name: string): boolean => variables.find(name) !== undefined;
  const read = await readList(file, { ...options, isVariable }, p);
  // A column that is chosen by its position is counted as the file has it.
  const filled = choice?.column === undefined ? withoutEmptyColumns(read) : read;
  const table = withNumericNames(filled, variables);
  const column = chosenColumn(table, what, choice);
  const given = completeValues(column, ...rules);
  const labels = namingLabels(table, variables);
  const notices = sideFileNotices(table);
  if (labels === null) {
    if (given.length !== p) {
      throw lengthError(table, column, p, what);
    }
    return { values: given, notices };
  }

  checkHeader(table, labels, variables);
  const values = new Float64Array(p).fill(fill);
  const seen = new Set<number>();
  given.forEach((value, row) => {
    const label = labels.text(row);
    if (isInterceptName(label) && variables.find(label) === undefined) {
      return;
    }
    const place = column.cells.place(row);
    const j = variables.require(label, `${basename(file)}, ${lineName(file, place.line)}`, place);
    if (seen.has(j)) {
      const message = `${quoted(label)} is given twice. Keep one.`;
      throw fileError(file, 'duplicate-names', message, place.line);
    }
    seen.add(j);
    values[j] = value;
  });
  return { values, notices };
}
