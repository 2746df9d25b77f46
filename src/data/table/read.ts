/** From a sheet's cells to a table of typed columns. */
import { InputError } from '../../model/core/errors';
import { quoted } from '../../model/core/format';
import { type Monitor, UNMONITORED } from '../../model/core/monitor';
import { mention } from '../../model/core/remedy';
import { fileError } from '../file-error';
import { GridSlice } from '../formats/grid-slice';
import { checkColumnCount } from '../formats/limits';
import { NameIndex } from '../names';
import { classifyColumn } from './classify';
import { countsRows, isIndexName, isNamesHeading } from './identifiers';
import type { Decimal } from './layout/decimal';
import type { FileOptions } from './layout/layout';
import { detectRowNames } from './layout/row-names';
import { readSheet, type Sheet } from './layout/sheet';
import { scopedValues } from './scoped';
import {
  type Column,
  labelsOf,
  type NamedCells,
  type RowLabels,
  type Table,
  type TypingOptions,
} from './table';

interface Orientation {
  /** One without a name has an empty one. */
  variables: NamedCells[];
  labels: RowLabels | null;
}

function variablesInColumns({ grid, header }: Sheet, rowNames: boolean): Orientation {
  const variables = Array.from({ length: grid.width }, (_, field) => ({
    name: header?.[field] ?? '',
    cells: GridSlice.column(grid, field),
  }));
  const first = rowNames ? variables.shift() : undefined;
  return { variables, labels: first ? labelsOf(first) : null };
}

function variablesInRows({ grid, header }: Sheet, rowNames: boolean): Orientation {
  checkColumnCount(grid.file, grid.rows);
  const firstField = Number(rowNames);
  const variables = Array.from({ length: grid.rows }, (_, row) => ({
    name: rowNames ? GridSlice.row(grid, row).text(0) : '',
    cells: GridSlice.row(grid, row, firstField),
  }));
  return { variables, labels: header && { name: '', text: (row) => header[firstField + row] } };
}

export function isBlank(cells: GridSlice): boolean {
  let row = 0;
  while (row < cells.length && Number.isNaN(cells.value(row)) && !cells.text(row)) {
    row++;
  }
  return row === cells.length;
}

/** A spreadsheet's margin or spacer, or a column for names that were never filled in. */
function isVoid({ name, cells }: NamedCells, { sideFile }: FileOptions): boolean {
  const optional = name === '' || (sideFile === true && isNamesHeading(name));
  return optional && isBlank(cells);
}

/** A repeated name gets .1, .2, … as R and pandas give them. A column without one is V1, V2, … */
function distinctNames(variables: readonly NamedCells[]): string[] {
  const given = variables.map(({ name }, j) => name || `V${j + 1}`);
  const taken = new Set(given);
  if (taken.size === given.length) {
    return given;
  }
  const suffixes = new Map<string, number>();
  return given.map((name) => {
    let suffix = suffixes.get(name) ?? 0;
    while (suffix > 0 && taken.has(`${name}.${suffix}`)) {
      suffix++;
    }
    suffixes.set(name, suffix + 1);
    return suffix === 0 ? name : `${name}.${suffix}`;
  });
}

function statedKinds(names: NameIndex, options: FileOptions): Map<number, TypingOptions['kind']> {
  const kinds = new Map<number, TypingOptions['kind']>();
  for (const kind of ['factor', 'number'] as const) {
    for (const name of names.separate(options[kind])) {
      const j = names.requireChosen(name, kind);
      if ((kinds.get(j) ?? kind) !== kind) {
        throw new InputError(
          `${quoted(name)} is named by both ${mention('factor')} and ${mention('number')}. Choose one.`,
        );
      }
      kinds.set(j, kind);
    }
  }
  return kinds;
}

function typeColumns(
  variables: readonly NamedCells[],
  options: FileOptions,
  decimal: Decimal,
  monitor: Monitor,
): Column[] {
  const { sideFile, censored } = options;
  // A file of coefficients may head two fits alike, and its labels must stay as they are.
  const names = new NameIndex(
    sideFile ? variables.map(({ name }, j) => name || `V${j + 1}`) : distinctNames(variables),
  );
  const kinds = statedKinds(names, options);
  const [na, notNa] = [options.na, options.notNa].map((items) => scopedValues(items, names));
  const unnamed = variables.filter(({ name }) => name === '').length;
  // An index that has been through pandas twice, or was moved, is no longer the first column.
  const isIndex = ({ name, cells }: NamedCells): boolean =>
    name === ''
      ? unnamed === 1 && variables.length > 2 && countsRows(cells, cells.length)
      : isIndexName(name);

  return variables.map((variable, j): Column => {
    monitor();
    const named = { name: names.names[j], cells: variable.cells };
    if (options.rowNames !== false && !kinds.has(j) && isIndex(variable)) {
      return { ...named, kind: 'label', holds: 'index', missing: 0 };
    }
    const typing = {
      decimal,
      sideFile,
      censored,
      kind: kinds.get(j),
      na: options.na && na(j),
      notNa: notNa(j),
    };
    const column = classifyColumn(named, typing);
    return [named.name, ''].includes(variable.name)
      ? column
      : { ...column, duplicateOf: variable.name };
  });
}

/** Types a sheet's variables. This writes to the sheet, which therefore serves one table only. */
export function tableOf(sheet: Sheet, options: FileOptions, monitor = UNMONITORED): Table {
  const { grid, ...layout } = sheet;
  const { file } = grid;
  const transposed = options.transpose === true;
  const { present: rowNames, notices } = detectRowNames(sheet, options);
  const { variables, labels } = (transposed ? variablesInRows : variablesInColumns)(
    sheet,
    rowNames,
  );
  const filled = variables.filter((variable) => !isVoid(variable, options));
  if (filled.length === 0) {
    const message = `there are labels, but no values. Check ${mention('delimiter')}.`;
    throw fileError(file, 'empty-file', message);
  }

  const columns = typeColumns(filled, options, layout.decimal, monitor);
  return {
    file,
    layout,
    options,
    rows: filled[0].cells.length,
    columns,
    names: new NameIndex(columns.map(({ name }) => name)),
    named: transposed ? rowNames : layout.header !== null,
    labels,
    rowNames,
    notices: [...layout.notices, ...notices],
  };
}

export async function readTable(
  file: string,
  options: FileOptions,
  monitor = UNMONITORED,
): Promise<Table> {
  return tableOf(await readSheet(file, options, monitor), options, monitor);
}
