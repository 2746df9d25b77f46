/** A file as named, typed variables: the one reader of designs, responses and coefficients. */
import { InputError, type Place } from '../../model/errors';
import { type Monitor, UNMONITORED } from '../../model/monitor';
import type { Notice } from '../../model/notice';
import { quoted } from '../file/cells';
import type { FileOptions } from '../file/layout';
import { checkColumnCount } from '../file/limits';
import { isIdentifierName, isIndexName } from '../file/labels';
import { readSheet, type Sheet } from '../file/sheet';
import { fileError } from '../file/text';
import { NameIndex } from '../names';
import { classifyColumn, type Column } from './column';
import { detectRowNames } from './row-names';
import { cellError, Series } from './series';

export interface RowLabels {
  /** The name of their column; empty if it has none. */
  name: string;
  text(row: number): string;
}

export interface Table {
  sheet: Sheet;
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

/** A variable before it is typed. */
interface Variable {
  /** Empty if it has none. */
  name: string;
  cells: Series;
}

function variablesInColumns(sheet: Sheet, firstField: number): Variable[] {
  const { grid, layout } = sheet;
  return Array.from({ length: grid.width - firstField }, (_, j) => ({
    name: layout.header?.[firstField + j] ?? '',
    cells: new Series(sheet, firstField + j, grid.width, grid.rows),
  }));
}

function variablesInRows(sheet: Sheet, firstField: number): Variable[] {
  const { file, grid } = sheet;
  checkColumnCount(file, grid.rows);
  return Array.from({ length: grid.rows }, (_, row) => ({
    name: firstField > 0 ? grid.text(row * grid.width) : '',
    cells: new Series(sheet, row * grid.width + firstField, 1, grid.width - firstField),
  }));
}

function rowLabels(
  { grid, layout }: Sheet,
  rowNames: boolean,
  transposed: boolean,
): RowLabels | null {
  const { header } = layout;
  if (transposed) {
    return header && { name: '', text: (row) => header[Number(rowNames) + row] };
  }
  return rowNames ? { name: header?.[0] ?? '', text: (row) => grid.text(row * grid.width) } : null;
}

/** What heads the names in a file of coefficients. */
const NAMES_HEADING = /^(names?|variables?|terms?|features?|predictors?)$/i;

/** A spreadsheet's margin or spacer, or a column for names that were never filled in. */
function isVoid({ name, cells }: Variable): boolean {
  const optional = name === '' || (cells.sheet.companion && NAMES_HEADING.test(name));
  let row = 0;
  while (optional && row < cells.length && Number.isNaN(cells.value(row)) && !cells.text(row)) {
    row++;
  }
  return row === cells.length;
}

function checkDistinctNames(columns: readonly Column[], transposed: boolean): void {
  const placeOf = ({ cells }: Column): Place =>
    transposed
      ? { ...cells.place(0), column: 1 }
      : { ...cells.place(0), line: cells.sheet.layout.startLine };
  const seen = new Set<string>();
  for (const column of columns) {
    if (seen.has(column.name)) {
      const first = placeOf(columns.find(({ name }) => name === column.name) ?? column);
      const where = transposed ? `line ${first.line}` : `column ${first.column}`;
      const message = `this duplicates the name of ${where}. Give each variable a name of its own.`;
      throw cellError([placeOf(column), first], column.name, 'duplicate-names', message);
    }
    seen.add(column.name);
  }
}

function typeColumns(
  variables: readonly Variable[],
  options: FileOptions,
  monitor: Monitor,
): Column[] {
  const names = new NameIndex(variables.map(({ name }, j) => name || `V${j + 1}`));
  const factors = new Set(options.factor?.map((name) => names.require(name, '--factor')));
  const unnamed = variables.filter(({ name }) => name === '').length;
  // An index that has been through pandas twice, or was moved, is no longer the first column.
  const isIndex = ({ name, cells }: Variable): boolean =>
    name === '' ? unnamed === 1 && variables.length > 2 && cells.countsRows() : isIndexName(name);
  return variables.map((variable, j): Column => {
    monitor();
    const [name, { cells }] = [names.names[j], variable];
    return options.rowNames !== false && !factors.has(j) && isIndex(variable)
      ? { name, kind: 'label', cells, missing: 0 }
      : classifyColumn(name, cells, options.na, factors.has(j));
  });
}

/** Types a sheet's variables. This writes to the sheet, which therefore serves one table only. */
export function tableOf(sheet: Sheet, options: FileOptions, monitor = UNMONITORED): Table {
  const { header } = sheet.layout;
  const transposed = options.transpose === true;
  const rowNames = detectRowNames(sheet, options);
  const firstField = Number(rowNames.present);
  const variables = (transposed ? variablesInRows : variablesInColumns)(sheet, firstField).filter(
    (variable) => !isVoid(variable),
  );
  if (variables.length === 0) {
    throw fileError(
      sheet.file,
      'empty-file',
      'there are labels, but no values. Check --delimiter.',
    );
  }

  const columns = typeColumns(variables, options, monitor);
  if (!options.companion) {
    checkDistinctNames(columns, transposed);
  }
  return {
    sheet,
    options,
    rows: variables[0].cells.length,
    columns,
    names: new NameIndex(columns.map(({ name }) => name)),
    named: transposed ? rowNames.present : header !== null,
    labels: rowLabels(sheet, rowNames.present, transposed),
    rowNames: rowNames.present,
    notices: [...sheet.notices, ...rowNames.notices],
  };
}

export async function readTable(
  file: string,
  options: FileOptions,
  monitor = UNMONITORED,
): Promise<Table> {
  return tableOf(await readSheet(file, options, monitor), options, monitor);
}

/** Whether a number column numbers the rows. R calls its own row numbers X when it reads them back. */
export function isIdentifier({ columns, names, options }: Table, column: Column): boolean {
  const { name, kind, cells } = column;
  if (kind !== 'number' || (options.rowNames === false && column === columns[0])) {
    return false;
  }
  if (name === 'X' && column === columns[0]) {
    return columns.length > 3 && names.find('X2') === undefined && cells.countsRows();
  }
  const sorted = isIdentifierName(name) ? cells.read().sort() : undefined;
  return sorted?.every((value, i) => Number.isInteger(value) && value !== sorted[i - 1]) ?? false;
}

/** The column of a name that the user gave. `context` names the option. */
export function requireColumn(table: Table, name: string, context: string): Column {
  if (name === table.labels?.name && table.names.find(name) === undefined) {
    throw new InputError(
      `${quoted(name)} (${context}) holds the row labels. To read it as a variable, use --no-row-names.`,
      { code: 'unknown-name' },
    );
  }
  return table.columns[table.names.require(name, context)];
}
