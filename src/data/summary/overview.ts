/** The quick summary of a file. It describes even a table that cannot be fitted, and says why not. */
import { InputError, type InputProblem, problemOf } from '../../model/core/errors';
import type { Monitor } from '../../model/core/monitor';
import type { DataSource } from '../../model/data/data-options';
import type { DatasetSummary } from '../../model/data/dataset';
import { withArena } from '../../numerics/arena';
import { duplicateGroups } from '../../solvers/duplicates';
import { codeResponse } from '../design/binary';
import {
  askFirst,
  chooseColumns,
  type ColumnChoice,
  faultsOf,
  questionsOf,
} from '../design/choice';
import { checkCoding, codeColumns, type Coding } from '../design/coding';
import { countIncomplete } from '../design/gaps';
import { readNotices, readReport } from '../design/report';
import { canBeResponse, findResponse, noResponseError } from '../design/response';
import { fitSettings } from '../design/settings';
import { MOST_CELLS } from '../formats/limits';
import type { Table } from '../table/table';
import { summariseColumn } from './columns';
import { scaleDesign } from './scaling';

/** Multiply-adds, and pairs of columns, that take a fraction of a second. */
const CHEAP_PRODUCTS = 1e9;
const CHEAP_PAIRS = 2e7;
const MOST_QUESTIONS = 50;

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
      this.problem ??= problemOf(error);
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
  { table, assignments }: ColumnChoice,
  { terms }: Coding,
  monitor: Monitor,
): DatasetSummary['columns'] {
  const baselines = new Map(
    terms.filter(({ levels }) => levels).map(({ column, levels }) => [column, levels?.[0]]),
  );
  return withArena((arena) => {
    const scratch = arena.vector(table.rows);
    return table.columns.map((column, j) => {
      monitor(j / table.columns.length);
      const summary = summariseColumn(column, assignments[j], scratch);
      return baselines.has(column) ? { ...summary, baseline: baselines.get(column) } : summary;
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
  const choice =
    (await attempts.run(() => chooseColumns(table, response, source))) ??
    chooseColumns(table, response, {});
  const coding =
    (await attempts.run(() => codeColumns(choice, source))) ??
    codeColumns(choice, { missing: source.missing });
  const faults = faultsOf(choice);
  const questions = questionsOf(choice, source);
  const coded = await attempts.run(
    () => response && codeResponse(response, coding.rows, source.positive),
  );
  // What is wrong comes before what is merely still to be chosen.
  await attempts.run(async () => {
    askFirst(faults);
    checkCoding(table, coding);
    await fitSettings(source, table, coding);
    if (response === null) {
      throw noResponseError(table);
    }
    askFirst(questions);
  });

  const { gaps } = choice;
  const usable = coding.p > 0 && gaps.completeRows?.length !== 0 && faults.length === 0;
  return {
    report: readReport(choice),
    n: coding.n,
    p: coding.p,
    response: response?.name ?? null,
    responseChoices: table.columns.filter(canBeResponse).map(({ name }) => name),
    responseLevels: coded?.binary?.labels ?? null,
    columns: summariseColumns(choice, coding, monitor),
    missingCells: gaps.cells,
    incompleteRows: countIncomplete(table, gaps),
    ...findDegenerate(coding, monitor),
    cheap: usable ? cheapSummaries(coding) : { correlations: false, rank: false },
    notices: [...readNotices(choice, coding), ...(coded?.notices ?? [])],
    rowLabels: table.options.transpose ? null : table.labels?.name || null,
    questions: questions.slice(0, MOST_QUESTIONS).map(problemOf),
    problem: attempts.problem,
  };
}
