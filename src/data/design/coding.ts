/** From chosen columns to the columns of a design matrix, with factors as indicators. */
import { InputError } from '../../model/core/errors';
import { countOf, formatCount, listOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { mention } from '../../model/core/remedy';
import type { DesignOptions } from '../../model/data/data-options';
import { fileError } from '../file-error';
import { MOST_CELLS, tooManyCells } from '../formats/limits';
import { NameIndex } from '../names';
import { splitScoped } from '../table/scoped';
import { type Column, roleRemedies, type Table } from '../table/table';
import type { ColumnChoice } from './choice';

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
  /** Of those rows. */
  weights?: Float64Array;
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

/** The levels that the user chose to have no indicator. */
function chosenBaselines(table: Table, items: readonly string[] = []): Map<Column, string> {
  const entries = items.map((item): [Column, string] => {
    const [name] = item.split('=');
    const [j, level] = splitScoped(item, table.names) ?? [
      table.names.requireChosen(name, 'baseline', item),
      '',
    ];
    const column = table.columns[j];
    const inapplicable = {
      option: 'baseline',
      item,
      reason: `${quoted(column.name)} has no level ${quoted(level)} to be its baseline`,
    };
    if (column.levels === undefined) {
      const message = `${quoted(column.name)} (${mention('baseline')}) is not a factor, so it has no baseline.`;
      throw new InputError(message, {
        code: 'unknown-level',
        remedies: roleRemedies(column, 'factor'),
        inapplicable,
      });
    }
    if (!column.levels.includes(level.normalize())) {
      const example = mention('baseline', [`${column.name}=${column.levels[0]}`]);
      const message = `${quoted(column.name)} has no level ${quoted(level)}. Name one of ${listOf(column.levels.map(quoted))}, like ${example}.`;
      throw new InputError(message, { code: 'unknown-level', inapplicable });
    }
    return [column, level.normalize()];
  });
  return new Map(entries);
}

/** What pandas, patsy and R call the same indicator. */
export function indicatorAliases(name: string, level: string): string[] {
  return [
    `${name}_${level}`,
    `${name}[T.${level}]`,
    `C(${name})[T.${level}]`,
    `factor(${name})${level}`,
    `as.factor(${name})${level}`,
  ];
}

export function codeColumns(
  { table, predictors, gaps, weights }: ColumnChoice,
  { missing, baseline }: DesignOptions,
): Coding {
  const rows = missing === 'drop-rows' ? gaps.completeRows : gaps.countedRows;
  const baselines = chosenBaselines(table, baseline);
  const names: string[] = [];
  const aliases = new Map<number, string[]>();
  const terms = predictors.map((column): Term => {
    const { name, kind } = column;
    const first = names.length;
    const isBaseline = (level: string): number => Number(level === baselines.get(column));
    const levels = levelsIn(column, rows)?.toSorted((a, b) => isBaseline(b) - isBaseline(a));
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
  const n = rows?.length ?? table.rows;
  return { terms, variables, rows, weights: weights?.cells.read(rows), n, p: names.length };
}

export function checkCoding({ file }: Table, { terms, variables, n, p }: Coding): void {
  if (p === 0) {
    const message =
      `no column is left to be a predictor. Check ${mention('exclude')} and ${mention('delimiter')}; ` +
      `if the variables are in rows, use ${mention('transpose')}.`;
    throw fileError(file, 'no-predictors', message);
  }
  if (n * p > MOST_CELLS) {
    const size = `${formatCount(n)} rows of ${formatCount(p)} columns`;
    throw tooManyCells(file, `${size} once its factors are coded`);
  }
  if (terms.some(({ levels }) => levels !== undefined)) {
    const clash = variables.names.find((name, j) => variables.find(name) !== j);
    if (clash !== undefined) {
      const message = `coding the factors gives a duplicate name, ${quoted(clash)}. Rename a column or a level.`;
      throw fileError(file, 'duplicate-names', message);
    }
  }
}

function describeFactor({ column, levels = [] }: Term): string {
  const indicators = levels.slice(1).map((level) => column.name + level);
  return indicators.length === 0
    ? `${quoted(column.name)} has a single level, and so no indicator column.`
    : `${quoted(column.name)} became ${countOf(indicators.length, 'indicator column')} ` +
        `(${listOf(indicators, 4)}); the baseline is ${quoted(levels[0])}.`;
}

export function codingNotices({ terms }: Coding): Notice[] {
  const factors = terms.filter(({ levels }) => levels !== undefined);
  const notices = factors
    .slice(0, 10)
    .map((term) => ({ code: 'factor-coded', message: describeFactor(term) }));
  if (factors.length > 10) {
    const message = `${countOf(factors.length - 10, 'more factor')}: coded likewise.`;
    notices.push({ code: 'factor-coded', message });
  }
  return notices;
}
