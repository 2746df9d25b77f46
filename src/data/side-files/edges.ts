/** A file of edges between a table's variables: a pair on each line, or an adjacency matrix. */
import { basename } from 'node:path';
import { InputError } from '../../model/core/errors';
import { countOf, formatCount, quoted } from '../../model/core/format';
import { UNMONITORED } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { lineName } from '../../model/data/file-kinds';
import type { DesignData } from '../dataset';
import { fileError } from '../file-error';
import { GridSlice } from '../formats/grid-slice';
import { NameIndex } from '../names';
import { readSheet, type Sheet } from '../table/layout/sheet';
import { type Table, textsOf } from '../table/table';
import { sideFileNotices, sideFileOptions } from './list';

/** Positions among the variables, in either order and perhaps repeated. */
type Pairs = [number, number][];

/** A precision matrix that was computed has rounding errors where it should have zeros. */
const ROUNDING = 1e-10;
const WEIGHT_HEADING = /^(weight|value|edge|precision|partial.?cor\w*|pcor|true.?edge)$/i;
const LOGICALS = new Map([
  ['false', 0],
  ['true', 1],
]);
const SHAPES = 'Give two names of variables on each line, or a square adjacency matrix.';

function entryAt(cells: GridSlice, row: number): number {
  const value = cells.value(row);
  return Number.isNaN(value) ? (LOGICALS.get(cells.text(row).toLowerCase()) ?? NaN) : value;
}

function requireEntry(cells: GridSlice, row: number): number {
  const value = entryAt(cells, row);
  if (Number.isNaN(value)) {
    const { file, line, column } = cells.place(row);
    const message = `column ${column} should say whether there is an edge, but holds ${quoted(cells.text(row))}. Put a number there, 0 for none.`;
    throw fileError(file, 'missing-entry', message, line);
  }
  return value;
}

function variableAt(cells: GridSlice, row: number, variables: NameIndex): number {
  const place = cells.place(row);
  const where = `${lineName(place.file, place.line ?? 1)} of ${basename(place.file)}`;
  return variables.require(cells.text(row), where, place);
}

interface SheetColumn {
  heading?: string;
  cells: GridSlice;
}

/** Without those that hold nothing, which a spreadsheet leaves beside and between the others. */
function columnsOf({ grid, header }: Sheet): SheetColumn[] {
  const rows = [...Array(grid.rows).keys()];
  return Array.from({ length: grid.width }, (_, field) => ({
    heading: header?.[field],
    cells: GridSlice.column(grid, field),
  })).filter(({ cells }) => rows.some((row) => cells.text(row) !== ''));
}

/** The columns that mostly hold names of variables. */
function columnsOfNames(sheet: Sheet, variables: NameIndex): SheetColumn[] {
  const { rows } = sheet.grid;
  const isKnown = (name: string): boolean => variables.find(name) !== undefined;
  return columnsOf(sheet).filter(
    ({ cells }) => 2 * textsOf(cells, rows).filter(isKnown).length >= rows,
  );
}

/** Names that R or pandas give to the columns of a matrix that has none. */
function arePositions(names: string[]): boolean {
  return [0, 1].some((first) =>
    names.every((name, j) => name.replace(/^[VX]/, '') === String(first + j)),
  );
}

/** Gives nothing unless the sheet is a square of numbers, with or without labels. */
function matrixPairs(sheet: Sheet, variables: NameIndex, p: number): Pairs | undefined {
  const { grid, header } = sheet;
  const size = grid.rows;
  const isKnown = (name = ''): boolean => variables.find(name) !== undefined;
  const all = columnsOf(sheet);
  if (size < 2 || all.length < size) {
    return undefined;
  }
  const headed = all.filter(({ heading }) => isKnown(heading));
  const numeric = all.filter(({ cells }) => !Number.isNaN(entryAt(cells, 0)));
  // Any other column holds the rows' labels if it comes first, and else remarks.
  const square = [headed, numeric].find(({ length }) => length === size) ?? all.slice(-size);
  const columns = square.map(({ cells }) => cells);
  const heads = header ? square.map(({ heading = '' }) => heading) : undefined;
  const rowNames = square[0] === all[0] ? undefined : textsOf(all[0].cells, size);
  const areNames = (names: string[] = []): boolean =>
    names.some(isKnown) && (names.every(isKnown) || !arePositions(names));
  const hasEntries = columns.every((cells, j) => !Number.isNaN(entryAt(cells, j === 0 ? 1 : 0)));
  if (!hasEntries || (numeric.length > size + 1 && square !== headed)) {
    return undefined;
  }
  if (!areNames(heads) && !areNames(rowNames) && size !== p) {
    if (size <= 3) {
      return undefined;
    }
    const message = `the matrix has ${formatCount(size)} rows and none of the variables' names, but there are ${countOf(p, 'variable')}. Put their names above it.`;
    throw fileError(grid.file, 'lengths-differ', message);
  }

  const named = (names: string[] | undefined): number[] | undefined =>
    (names && !arePositions(names)) || areNames(names)
      ? names?.map((name) => variables.require(name, basename(grid.file), { file: grid.file }))
      : undefined;
  const across = named(heads) ?? named(rowNames) ?? [...columns.keys()];
  const down = named(rowNames) ?? across;
  const sizes = columns.map((cells, j) =>
    Float64Array.from(down, (k, row) => (k === across[j] ? 0 : Math.abs(requireEntry(cells, row)))),
  );
  const largest = (own: Float64Array, j: number): number =>
    Math.max(...own, Math.abs(entryAt(columns[j], j)) || 0);
  const floor = ROUNDING * Math.max(...sizes.map(largest));
  return sizes.flatMap((own, j) =>
    down.filter((_, row) => own[row] > floor).map((k): [number, number] => [across[j], k]),
  );
}

/** Pairs of positions, if the file shows whether they count from 0 or from 1. */
function numberedPairs({ grid, header }: Sheet, ends: GridSlice[], p: number): Pairs {
  const [first, second] = ends.map((cells) => cells.read());
  const has = (value: number): boolean => first.includes(value) || second.includes(value);
  const isFromR = header?.slice(-2).join() === 'row,col';
  const start = has(0) ? 0 : 1;
  const isPosition = (value: number): boolean =>
    Number.isInteger(value) && value >= start && value < p + start;
  const areEntries =
    first.length > 1 && p > 2 && [...first, ...second].every((value) => value <= 1);
  if (areEntries || !first.every(isPosition) || !second.every(isPosition)) {
    const message = `it is not a square matrix, and its numbers are not positions among ${countOf(p, 'variable')}. ${SHAPES}`;
    throw fileError(grid.file, 'not-edges', message);
  }
  if (!has(0) && !has(p) && !isFromR) {
    const message = `its positions could count from 0 or from 1. Give the variables' names in their place.`;
    throw fileError(grid.file, 'not-edges', message);
  }
  return Array.from(first, (value, row) => [value - start, second[row] - start]);
}

function listedPairs(sheet: Sheet, variables: NameIndex, p: number): Pairs {
  const { grid, header } = sheet;
  const columns = columnsOf(sheet);
  const named = columnsOfNames(sheet, variables);
  const start = Number(columns.length > 2 && /^(id|index|)$/i.test(columns[0].heading ?? 'none'));
  const isPositional = named.length < 2 || !Number.isNaN(named[0].cells.value(0));
  const ends = (isPositional ? columns.slice(start) : named).slice(0, 2).map(({ cells }) => cells);
  if (ends.length < 2) {
    throw fileError(grid.file, 'not-edges', `it has only one column. ${SHAPES}`);
  }
  const rows = [...Array(grid.rows).keys()];
  const isNumber = (cells: GridSlice, row: number): boolean =>
    !Number.isNaN(cells.value(row)) && variables.find(cells.text(row)) === undefined;
  const pairs = ends.every((cells) => rows.every((row) => isNumber(cells, row)))
    ? numberedPairs(sheet, ends, p)
    : rows.map((row): [number, number] => [
        variableAt(ends[0], row, variables),
        variableAt(ends[1], row, variables),
      ]);
  const weights = header
    ? columns.find(({ heading = '' }) => WEIGHT_HEADING.test(heading))?.cells
    : columns.at(columns.findIndex(({ cells }) => cells.start === ends[1].start) + 1)?.cells;
  return pairs.filter((_, row) => !weights || entryAt(weights, row) !== 0);
}

/**
 * The reader takes a first line of words for a header. But one that names a variable, and stands
 * alone or above other names, is an edge. Gives nothing for a header alone.
 */
async function readEdgeSheet(
  file: string,
  table: Table,
  variables: NameIndex,
): Promise<Sheet | undefined> {
  const isKnown = (name: string): boolean => variables.find(name) !== undefined;
  const read = (header?: false): Promise<Sheet> =>
    readSheet(file, { ...sideFileOptions(table), header }, UNMONITORED);

  let sheet: Sheet;
  try {
    sheet = await read();
  } catch (error) {
    if (!(error instanceof InputError && error.code === 'empty-file')) {
      throw error;
    }
    const line = await read(false);
    return columnsOfNames(line, variables).length > 0 ? line : undefined;
  }
  const ends = columnsOfNames(sheet, variables).slice(0, 2);
  // The edge list that is saved here starts with a, b and lambda, whatever the variables are called.
  const isEdge =
    ends.some(({ heading = '' }) => isKnown(heading)) && sheet.header?.[2] !== 'lambda';
  return isEdge && ends.length === 2 ? read(false) : sheet;
}

/** Each pair of names once. A variable's pair with itself is no edge. */
export async function readEdges(
  file: string,
  { table, data, terms }: DesignData,
): Promise<{ pairs: string[][]; notices: Notice[] }> {
  // Positions count the design's columns. Names may be of any, and a factor's stands for its indicator.
  const used = new Set(terms.map(({ column }) => column));
  const others = table.columns.filter((column) => !used.has(column)).map(({ name }) => name);
  const aliases = new Map(
    terms.filter(({ count }) => count === 1).map(({ first, column }) => [first, [column.name]]),
  );
  const variables = new NameIndex([...data.names, ...others], aliases);

  const sheet = await readEdgeSheet(file, table, variables);
  if (!sheet) {
    return { pairs: [], notices: [] };
  }
  const found = (matrixPairs(sheet, variables, data.p) ?? listedPairs(sheet, variables, data.p))
    .filter(([a, b]) => a !== b)
    .map((pair) => pair.sort((a, b) => a - b));
  const distinct = [...new Map(found.map((pair) => [pair.join(), pair])).values()];
  return {
    pairs: distinct.map((pair) => pair.map((j) => variables.names[j])),
    notices: sideFileNotices({ file, notices: sheet.notices }),
  };
}
