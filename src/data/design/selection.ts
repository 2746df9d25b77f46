/** Which columns are predictors, and which rows are complete in them. */
import { basename } from 'node:path';
import type { DesignOptions } from '../../model/data-options';
import { InputError } from '../../model/errors';
import { countOf, formatCount, listOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import { quoted } from '../file/cells';
import { type Column, isMissingAt } from '../table/column';
import { MOST_PLACES } from '../table/series';
import { isIdentifier, type Table } from '../table/table';
import { isNumeric } from '../table/vector';
import { isCalledY, type Response } from './response';

export interface Selection {
  table: Table;
  response: Response | null;
  predictors: Column[];
  gaps: Gaps;
  notices: Notice[];
}

interface Cell {
  column: Column;
  row: number;
}

/** The missing values of the predictors and the response. */
interface Gaps {
  cells: number;
  /** The first few, in the order of reading. */
  first: Cell[];
  /** The complete rows; absent when all are. */
  completeRows?: Int32Array;
}

const MOST_NAMED = 5;

/** Text that has been written with 15 digits and with 17 is still the same number. */
const COPY_TOLERANCE = 1e-13;

function isCopy(column: Column, { column: original, order }: Response): boolean {
  const { cells } = column;
  for (let row = 0; row < cells.length; row++) {
    const [value, y] = [cells.value(row), original.cells.value(order?.[row] ?? row)];
    if (!Object.is(value, y) && !(Math.abs(value - y) <= COPY_TOLERANCE * Math.abs(y))) {
      return false;
    }
  }
  return isNumeric(column) && column.missing < cells.length;
}

function findGaps(table: Table, predictors: readonly Column[], response: Response | null): Gaps {
  const used = [
    ...predictors.map((column) => ({ column, order: undefined })),
    ...(response ? [response] : []),
  ];
  const gappy = used.filter(({ column }) => column.missing > 0);
  if (gappy.length === 0) {
    return { cells: 0, first: [] };
  }
  const gaps: Gaps = { cells: 0, first: [] };
  const complete = new Int32Array(table.rows);
  let count = 0;
  for (let i = 0; i < table.rows; i++) {
    const before = gaps.cells;
    for (const { column, order } of gappy) {
      const row = order?.[i] ?? i;
      if (isMissingAt(column, row, table.options.na) && gaps.cells++ < MOST_PLACES) {
        gaps.first.push({ column, row });
      }
    }
    if (gaps.cells === before) {
      complete[count++] = i;
    }
  }
  return { ...gaps, completeRows: complete.subarray(0, count) };
}

function columnsNamed(table: Table, names: readonly string[] = [], option: string): Set<Column> {
  const variables = names.filter(
    (name) => name !== table.labels?.name || table.names.find(name) !== undefined,
  );
  return new Set(variables.map((name) => table.columns[table.names.require(name, option)]));
}

export function selectColumns(
  table: Table,
  response: Response | null,
  options: DesignOptions,
): Selection {
  const excluded = columnsNamed(table, options.exclude, '--exclude');
  const included = columnsNamed(table, options.include, '--include');
  const candidates = table.columns.filter((c) => c !== response?.column && !excluded.has(c));
  const tookY =
    response !== null && table.columns.includes(response.column) && isCalledY(response.name);
  const isResponseLike = (column: Column): boolean =>
    (isCalledY(column.name) && !tookY) || (response !== null && isCopy(column, response));
  const withheld = new Set(candidates.filter((c) => !included.has(c) && isResponseLike(c)));
  const labels = candidates.filter(({ kind }) => kind === 'label');
  const numbering = new Set(candidates.filter((c) => !included.has(c) && isIdentifier(table, c)));
  const predictors = candidates.filter(
    (c) => c.kind !== 'label' && !withheld.has(c) && !numbering.has(c),
  );

  const notices = [...table.notices, ...(response?.notices ?? [])];
  const names = (columns: Iterable<Column>): string =>
    listOf([...columns].map((c) => quoted(c.name)));
  if (withheld.size > 0) {
    const message = `Left out of the predictors, as called y or equal to the response: ${names(withheld)}. To keep one, use --include.`;
    notices.push({ code: 'response-copy', message });
  }
  if (numbering.size > 0) {
    const message = `Left out of the predictors, as numbering the rows: ${names(numbering)}. To keep one, use --include.`;
    notices.push({ code: 'identifier-columns', message });
  }
  if (labels.length > 0) {
    const message = `Left out of the predictors, as holding distinct names or dates: ${names(labels)}. To code one as indicators, use --factor.`;
    notices.push({ code: 'label-columns', message });
  }
  return { table, response, predictors, gaps: findGaps(table, predictors, response), notices };
}

/** The rows of a fit; undefined for all of them. */
export function keptRows({ gaps }: Selection, options: DesignOptions): Int32Array | undefined {
  return options.missing === 'drop-rows' ? gaps.completeRows : undefined;
}

function missingError({ table, gaps, predictors, response }: Selection): InputError {
  const complete = gaps.completeRows?.length ?? 0;
  const places = gaps.first.map(({ column, row }) => column.cells.place(row));
  const cells = gaps.first.slice(0, MOST_NAMED).map(({ column, row }, k) => {
    const { file, line, column: field } = places[k];
    const elsewhere = file === places[0].file ? '' : ` of ${basename(file)}`;
    return `line ${line}, column ${field}${elsewhere} (${column.name}: ${column.cells.text(row) || 'empty'})`;
  });
  const more =
    gaps.cells > cells.length ? `; and ${formatCount(gaps.cells - cells.length)} more` : '';
  const worst = [...predictors, ...(response ? [response.column] : [])].reduce((a, b) =>
    b.missing > a.missing ? b : a,
  );
  const remedy =
    complete > 0
      ? `Fill them in, or drop ${formatCount(table.rows - complete)} of the ${countOf(table.rows, 'row')} with --missing drop-rows.`
      : `No row is complete. Fill them in, or use --exclude: ${quoted(worst.name)} lacks the most, ${formatCount(worst.missing)}.`;
  const count = countOf(gaps.cells, 'value is', 'values are');
  return new InputError(
    `${basename(places[0].file)}: ${count} missing or infinite, at ${cells.join('; ')}${more}. ${remedy}`,
    { code: complete > 0 ? 'missing-values' : 'no-complete-rows', places },
  );
}

/** Throws for the first chosen column that holds text where numbers belong. */
export function checkReadable({ predictors, response }: Selection): void {
  const fault = predictors.find((column) => column.fault)?.fault ?? response?.column.fault;
  if (fault !== undefined) {
    throw fault();
  }
}

/** Throws for the first thing in the chosen columns that cannot be fitted. */
export function checkCells(selection: Selection, options: DesignOptions): void {
  const { gaps } = selection;
  checkReadable(selection);
  if (gaps.cells > 0 && (options.missing !== 'drop-rows' || gaps.completeRows?.length === 0)) {
    throw missingError(selection);
  }
}
