/** From chosen columns to the columns of a design matrix, with factors as indicators. */
import { countOf, formatCount, listOf } from '../../model/format';
import type { Monitor } from '../../model/monitor';
import type { Notice } from '../../model/notice';
import { quoted } from '../file/cells';
import { MOST_CELLS, tooManyCells } from '../file/limits';
import { fileError } from '../file/text';
import { NameIndex } from '../names';
import type { Column } from '../table/column';
import type { Table } from '../table/table';

const BAND_CELLS = 1 << 15;

/** One chosen column, and the columns of the matrix that it becomes. */
interface Term {
  column: Column;
  first: number;
  count: number;
  /** Of a factor: those that occur in the rows kept. The first has no indicator. */
  levels?: string[];
}

export interface Coding {
  terms: Term[];
  variables: NameIndex;
  /** The table's rows that are kept; absent when all are. */
  rows?: Int32Array;
  n: number;
  p: number;
}

function levelsIn({ cells, levels }: Column, rows?: Int32Array): string[] | undefined {
  if (levels === undefined || rows === undefined) {
    return levels;
  }
  const seen = new Set<string>();
  rows.forEach((row) => seen.add(cells.text(row)));
  return levels.filter((level) => seen.has(level));
}

/** What pandas, patsy and R call the same indicator. */
function indicatorAliases(name: string, level: string): string[] {
  return [
    `${name}_${level}`,
    `${name}[T.${level}]`,
    `C(${name})[T.${level}]`,
    `factor(${name})${level}`,
    `as.factor(${name})${level}`,
  ];
}

export function codeColumns(
  predictors: readonly Column[],
  tableRows: number,
  rows?: Int32Array,
): Coding {
  const names: string[] = [];
  const aliases = new Map<number, string[]>();
  const terms = predictors.map((column): Term => {
    const { name, kind } = column;
    const first = names.length;
    const levels = levelsIn(column, rows);
    if (kind === 'logical') {
      aliases.set(first, [`${name}TRUE`, `${name}T`, ...indicatorAliases(name, 'True')]);
    }
    if (levels === undefined) {
      names.push(name);
    }
    for (const level of levels?.slice(1) ?? []) {
      aliases.set(names.length, indicatorAliases(name, level));
      names.push(name + level);
    }
    return { column, first, count: names.length - first, levels };
  });
  const variables = new NameIndex(names, aliases);
  return { terms, variables, rows, n: rows?.length ?? tableRows, p: names.length };
}

export function checkCoding({ sheet }: Table, { terms, variables, n, p }: Coding): void {
  if (p === 0) {
    const message =
      'no column is left to be a predictor. Check --exclude and --delimiter; ' +
      'if the variables are in rows, use --transpose.';
    throw fileError(sheet.file, 'no-predictors', message);
  }
  if (n * p > MOST_CELLS) {
    throw tooManyCells(
      sheet.file,
      `${formatCount(n)} rows of ${formatCount(p)} columns once its factors are coded`,
    );
  }
  if (terms.some(({ levels }) => levels !== undefined)) {
    const clash = variables.names.find((name, j) => variables.find(name) !== j);
    if (clash !== undefined) {
      const message = `coding the factors gives a duplicate name, ${quoted(clash)}. Rename a column or a level.`;
      throw fileError(sheet.file, 'duplicate-names', message);
    }
  }
}

function describeFactor({ column, levels = [] }: Term): string {
  const indicators = levels.slice(1).map((level) => column.name + level);
  return indicators.length === 0
    ? `${quoted(column.name)} has a single level, and so no indicator column.`
    : `${quoted(column.name)} became ${countOf(indicators.length, 'indicator column')} ` +
        `(${listOf(indicators, 4)}); its first level, ${quoted(levels[0])}, is the baseline.`;
}

export function codingNotices({ terms }: Coding): Notice[] {
  const factors = terms.filter(({ levels }) => levels !== undefined);
  const notices = factors
    .slice(0, 10)
    .map((term) => ({ code: 'factor-coded', message: describeFactor(term) }));
  if (factors.length > 10) {
    const message = `${countOf(factors.length - 10, 'more factor')}: coded likewise, the first level in code-point order as the baseline.`;
    notices.push({ code: 'factor-coded', message });
  }
  return notices;
}

/** Writes the matrix into `out`, which must hold zeros, a column every `stride` entries. */
export function writeMatrix(
  { terms, n, rows }: Coding,
  out: Float64Array,
  stride: number,
  monitor: Monitor,
): void {
  // The table lies by rows, so it is turned a band at a time, while the band is in the cache.
  const band = Math.max(256, Math.floor(BAND_CELLS / terms.length));
  for (let from = 0; from < n; from += band) {
    monitor();
    for (const { column, levels, first } of terms) {
      if (levels === undefined) {
        column.cells.readPart(rows, from, Math.min(from + band, n), out, first * stride);
      }
    }
  }
  for (const { column, levels, first } of terms) {
    if (levels === undefined) {
      continue;
    }
    monitor();
    const starts = new Map(levels.slice(1).map((level, k) => [level, (first + k) * stride]));
    for (let i = 0; i < n; i++) {
      const start = starts.get(column.cells.text(rows?.[i] ?? i));
      if (start !== undefined) {
        out[start + i] = 1;
      }
    }
  }
}
