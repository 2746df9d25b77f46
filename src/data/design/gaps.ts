/** The missing values of the columns that a fit uses, and the ways to go on without them. */
import { basename } from 'node:path';
import { InputError } from '../../model/core/errors';
import { countOf, formatCount, quoted } from '../../model/core/format';
import type { Remedy } from '../../model/core/remedy';
import { lineName } from '../../model/data/file-kinds';
import type { Response } from '../roles/response-like';
import { type Column, isMissingAt, MOST_PLACES, namesOf, type Table } from '../table/table';
import { countedRows } from './weights';

interface Cell {
  column: Column;
  row: number;
}

export interface Gaps {
  cells: number;
  /** The first few, in the order of reading. */
  first: Cell[];
  /** The rows whose weight is not zero, and so whose gaps matter; absent when that is all. */
  countedRows?: Int32Array;
  /** Those of them that are complete; absent when every row of the table is. */
  completeRows?: Int32Array;
}

const MOST_NAMED = 5;
/** A remedy that names more columns than this could not be typed. */
const MOST_LEFT_OUT = 200;

export function findGaps(
  table: Table,
  predictors: readonly Column[],
  response: Response | null,
  weights?: Column,
): Gaps {
  const gappy = predictors.concat(weights ?? []).filter(({ missing }) => missing > 0);
  const counted = countedRows(weights);
  const gaps: Gaps = { cells: 0, first: [], countedRows: counted, completeRows: counted };
  if (gappy.length === 0 && !response?.values.includes(NaN)) {
    return gaps;
  }
  const count = (column: Column, row: number): void => {
    // A row that the response's file lacks has no cell to point to.
    if (gaps.cells++ < MOST_PLACES && row >= 0) {
      gaps.first.push({ column, row });
    }
  };
  const complete = new Int32Array(table.rows);
  let kept = 0;
  for (let at = 0; at < (counted?.length ?? table.rows); at++) {
    const row = counted ? counted[at] : at;
    const before = gaps.cells;
    for (const column of gappy) {
      if (isMissingAt(column, row)) {
        count(column, row);
      }
    }
    if (response && Number.isNaN(response.values[row])) {
      count(response.column, response.order?.[row] ?? row);
    }
    if (gaps.cells === before) {
      complete[kept++] = row;
    }
  }
  return { ...gaps, completeRows: complete.subarray(0, kept) };
}

export function countIncomplete(
  table: Table,
  { countedRows: counted, completeRows }: Gaps,
): number {
  return (counted?.length ?? table.rows) - (completeRows?.length ?? table.rows);
}

/**
 * Leaving out the gappiest columns, if that keeps more cells than dropping rows alone would. It takes
 * as many of them as keeps the most.
 */
export function sparseColumnsRemedy(
  table: Table,
  predictors: readonly Column[],
  response: Response | null,
): Remedy | undefined {
  const gappy = predictors
    .filter(({ missing }) => missing > 0)
    .sort((a, b) => b.missing - a.missing);
  // For each row, how many of those columns must go before it is complete.
  const needed = new Int32Array(table.rows);
  gappy.forEach((column, k) =>
    needed.forEach((_, row) => isMissingAt(column, row) && (needed[row] = k + 1)),
  );
  const rowsKept = new Array<number>(gappy.length + 1).fill(0);
  needed.forEach((k, row) => (rowsKept[k] += Number(!Number.isNaN(response?.values[row] ?? 0))));

  let best = { count: 0, cells: 0 };
  let rows = 0;
  rowsKept.forEach((gained, count) => {
    rows += gained;
    const cells = rows * (predictors.length - count);
    if (cells > best.cells && count <= MOST_LEFT_OUT) {
      best = { count, cells };
    }
  });
  const sparse = gappy.slice(0, best.count);
  const named =
    sparse.length > 2 ? `the ${formatCount(sparse.length)} sparsest columns` : namesOf(sparse);
  return sparse.length > 0
    ? { option: 'exclude', value: sparse.map(({ name }) => name), label: `Leave out ${named}` }
    : undefined;
}

/** For the first factor with a spelled gap. NA is likely a level among others such as EU and AS. */
function levelRemedy(
  predictors: readonly Column[],
): { remedy: Remedy; likely: boolean } | undefined {
  const options = predictors
    .filter(({ levels, missing }) => levels !== undefined && missing > 0)
    .flatMap((column) => {
      const { name, cells, levels = [] } = column;
      const row = cells.textRows().find((i) => cells.text(i) !== '' && isMissingAt(column, i));
      if (row === undefined) {
        return [];
      }
      const text = cells.text(row);
      const label = `Keep ${quoted(text)} as a level of ${quoted(name)}`;
      const likely = text === 'NA' && levels.every((level) => /^[A-Z]{2,4}$/.test(level));
      return [{ remedy: { option: 'notNa', value: [`${name}=${text}`], label }, likely }];
    });
  return options.find(({ likely }) => likely) ?? options.at(0);
}

export function missingError(
  table: Table,
  predictors: readonly Column[],
  response: Response | null,
  gaps: Gaps,
): InputError {
  const complete = gaps.completeRows?.length ?? 0;
  const incomplete = countIncomplete(table, gaps);
  const places = gaps.first.map(({ column, row }) => column.cells.place(row));
  const firstFile = places.at(0)?.file ?? table.file;
  const cells = gaps.first.slice(0, MOST_NAMED).map(({ column, row }, k) => {
    const { file, line, column: field } = places[k];
    const elsewhere = file === firstFile ? '' : ` of ${basename(file)}`;
    return `${lineName(file, line)}, column ${field}${elsewhere} (${column.name}: ${column.cells.text(row) || 'empty'})`;
  });
  const more =
    gaps.cells > cells.length ? `; and ${formatCount(gaps.cells - cells.length)} more` : '';
  const count = countOf(gaps.cells, 'value is', 'values are');
  const extent =
    complete > 0
      ? `${formatCount(complete)} of the ${countOf(complete + incomplete, 'row')} ${complete === 1 ? 'is' : 'are'} complete.`
      : 'No row is complete.';
  const message = `${basename(firstFile)}: ${count} missing or infinite, at ${cells.join('; ')}${more}. ${extent}`;

  const level = levelRemedy(predictors);
  const drop = {
    option: 'missing',
    value: 'drop-rows',
    label: `Drop ${countOf(incomplete, 'row')}`,
  };
  const remedies = [
    level?.likely ? level.remedy : undefined,
    sparseColumnsRemedy(table, predictors, response),
    complete > 0 ? drop : undefined,
    level?.likely ? undefined : level?.remedy,
  ].filter((remedy) => remedy !== undefined);
  const code = complete > 0 ? 'missing-values' : 'no-complete-rows';
  return new InputError(message, { code, places, remedies });
}
