/** The quick summary of a file. It describes even a table that cannot be fitted, and says why not. */
import type { DataSource } from '../../model/data-options';
import type { ColumnRole, DatasetSummary } from '../../model/dataset';
import { InputError, type InputProblem } from '../../model/errors';
import type { Monitor } from '../../model/monitor';
import { withArena } from '../../numerics/arena';
import { duplicateGroups } from '../../solvers/duplicates';
import { checkCoding, codeColumns, type Coding } from '../design/coding';
import { readNotices, readReport } from '../design/report';
import { findResponse, noResponseError } from '../design/response';
import {
  checkCells,
  checkReadable,
  keptRows,
  selectColumns,
  type Selection,
} from '../design/selection';
import { fitSettings } from '../design/settings';
import { MOST_CELLS } from '../file/limits';
import type { Column } from '../table/column';
import type { Table } from '../table/table';
import { companionOptions, isNumeric } from '../table/vector';
import { summariseColumn } from './columns';
import { scaleDesign } from './scaling';

/** Multiply-adds, and pairs of columns, that take a fraction of a second. */
const CHEAP_PRODUCTS = 1e9;
const CHEAP_PAIRS = 2e7;

/** Runs steps that may find bad input, and keeps the first problem. */
class Attempts {
  problem: InputProblem | null = null;

  async run<Result>(step: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof InputError)) {
        throw error;
      }
      this.problem ??= { message: error.message, code: error.code, places: error.places };
      return undefined;
    }
  }
}

function findDegenerate(
  coding: Coding,
  monitor: Monitor,
): Pick<DatasetSummary, 'constantColumns' | 'duplicateGroups'> {
  const { n, p, terms, variables } = coding;
  if (n < 2 || p === 0 || n * p > MOST_CELLS) {
    return { constantColumns: [], duplicateGroups: [] };
  }
  return withArena((arena) => {
    const { x, constant } = scaleDesign(arena, coding, true, monitor);
    const norms = Float64Array.from(constant, (flag) => (flag ? 0 : 1));
    const oneLevel = terms.filter(({ count }) => count === 0).map(({ column }) => column.name);
    return {
      constantColumns: [...variables.names.filter((_, j) => constant[j]), ...oneLevel],
      duplicateGroups: duplicateGroups(x, norms).map((group) =>
        group.map((j) => variables.names[j]),
      ),
    };
  });
}

function summariseColumns(
  { table, response, predictors }: Selection,
  monitor: Monitor,
): DatasetSummary['columns'] {
  const chosen = new Set(predictors);
  const roleOf = (column: Column): ColumnRole => {
    if (column === response?.column) {
      return 'response';
    }
    return chosen.has(column) ? 'predictor' : column.kind === 'label' ? 'label' : 'excluded';
  };
  return withArena((arena) => {
    const scratch = arena.vector(table.rows);
    return table.columns.map((column, j) => {
      monitor(j / table.columns.length);
      return summariseColumn(column, roleOf(column), scratch);
    });
  });
}

function cheapSummaries({ n, p }: Coding): DatasetSummary['cheap'] {
  const pairs = (p * (p - 1)) / 2;
  return {
    correlations: pairs <= CHEAP_PAIRS && n * pairs <= CHEAP_PRODUCTS,
    rank: 4 * n * p * Math.min(n, p) <= CHEAP_PRODUCTS,
  };
}

export async function summarise(
  table: Table,
  source: DataSource,
  monitor: Monitor,
): Promise<DatasetSummary> {
  const attempts = new Attempts();
  const response = (await attempts.run(() => findResponse(table, source))) ?? null;
  const selection =
    (await attempts.run(() => selectColumns(table, response, source))) ??
    selectColumns(table, response, {});
  const coding = codeColumns(selection.predictors, table.rows, keptRows(selection, source));
  // What is wrong comes before what is merely still to be chosen.
  await attempts.run(async () => {
    checkReadable(selection);
    checkCoding(table, coding);
    await fitSettings(source, companionOptions(table), coding);
    if (response === null) {
      throw noResponseError(table);
    }
    checkCells(selection, source);
  });

  const { gaps } = selection;
  const incompleteRows = table.rows - (gaps.completeRows?.length ?? table.rows);
  const usable =
    coding.p > 0 && incompleteRows < table.rows && !selection.predictors.some(({ fault }) => fault);
  return {
    report: readReport(selection),
    n: coding.n,
    p: coding.p,
    response: response?.name ?? null,
    responseChoices: table.columns.filter(isNumeric).map(({ name }) => name),
    columns: summariseColumns(selection, monitor),
    missingCells: gaps.cells,
    incompleteRows,
    ...findDegenerate(coding, monitor),
    cheap: usable ? cheapSummaries(coding) : { correlations: false, rank: false },
    notices: readNotices(selection, coding),
    problem: attempts.problem,
  };
}
