/** A file with one number for each predictor: true coefficients, or penalty factors. */
import { basename } from 'node:path';
import type { Place } from '../../model/errors';
import { countOf, formatCount } from '../../model/format';
import type { Notice } from '../../model/notice';
import { quoted } from '../file/cells';
import type { FileOptions } from '../file/layout';
import { fileError } from '../file/text';
import { isInterceptName, type NameIndex } from '../names';
import type { RowLabels, Table } from '../table/table';
import { companionNotices, completeValues, entryLabels, isCounter } from '../table/vector';
import { isNumeric, labelsOf, onlyColumn, readList } from '../table/vector';

interface VariableValues {
  values: Float64Array;
  /** Where each value that was given stands. */
  place(variable: number): Place;
  notices: Notice[];
}

function namesAll(labels: RowLabels, rows: number, variables: NameIndex): boolean {
  return Array.from({ length: rows }, (_, row) => labels.text(row)).every(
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
    (!isCounter(labels, table.rows) || namesAll(labels, table.rows, variables))
  ) {
    return labels;
  }
  // A row of named values that has only one.
  const header = { name: '', text: () => table.columns[0].name };
  return table.rows === 1 && table.named && namesAll(header, 1, variables) ? header : null;
}

/** A first line such as "age,O.5" passes for a header, which would leave age out unnoticed. */
function checkHeader({ sheet }: Table, labels: RowLabels, variables: NameIndex): void {
  if (labels.name !== '' && variables.find(labels.name) !== undefined) {
    const message = `${quoted(labels.name)} is a variable, but no number is beside it. Put one there, or rename the header.`;
    throw fileError(sheet.file, 'stray-text', message, sheet.layout.startLine);
  }
}

/** By name, with `fill` for those left out and no heed to an intercept; or all of them in order. */
export async function readByVariable(
  file: string,
  options: FileOptions,
  variables: NameIndex,
  { what, fill }: { what: string; fill: number },
): Promise<VariableValues> {
  const p = variables.names.length;
  const table = withNumericNames(await readList(file, options, p), variables);
  const column = onlyColumn(table, `the ${what}`);
  const given = completeValues(column);
  const labels = namingLabels(table, variables);
  const notices = companionNotices(table);
  if (labels === null) {
    if (given.length !== p) {
      const message =
        `the lengths differ: there ${given.length === 1 ? 'is' : 'are'} ${countOf(given.length, 'value')} for ${countOf(p, 'predictor')}. ` +
        `Give ${formatCount(p)} ${what} in order, with none for an intercept, or put its name beside each.`;
      throw fileError(file, 'lengths-differ', message);
    }
    return { values: given, place: (j) => column.cells.place(j), notices };
  }

  checkHeader(table, labels, variables);
  const values = new Float64Array(p).fill(fill);
  const rows = new Map<number, number>();
  given.forEach((value, row) => {
    const label = labels.text(row);
    if (isInterceptName(label) && variables.find(label) === undefined) {
      return;
    }
    const place = column.cells.place(row);
    const j = variables.require(label, `${basename(file)}, line ${place.line}`, place);
    if (rows.has(j)) {
      throw fileError(
        file,
        'duplicate-names',
        `${quoted(label)} is given twice. Keep one.`,
        place.line,
      );
    }
    rows.set(j, row);
    values[j] = value;
  });
  return { values, place: (j) => column.cells.place(rows.get(j) ?? 0), notices };
}
