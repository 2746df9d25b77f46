import * as z from 'zod';
import { dataOptionsSchema } from '../../model/data/data-options';
import type { ColumnSummary, CorrelationSummary } from '../../model/data/dataset';
import {
  type DatasetSummary,
  isRoutine,
  type RankSummary,
  roleName,
} from '../../model/data/dataset';
import { InputError, type InputProblem } from '../../model/core/errors';
import { countOf, formatCount, formatNumber, listOf } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import { defineCommand } from '../command';
import { DATA_ARGUMENT, dataSourceOf } from '../data-flags';
import { flagTerms } from '../terms';
import { textTable } from '../text';

const MOST_COLUMNS = 40;
const MOST_PAIRS = 5;
const BARS = ' ▁▂▃▄▅▆▇█';

/** These leave the file well read: looking at it is how a user decides what to do about them. */
const OPEN_CHOICES = [
  'no-response',
  'missing-values',
  'no-complete-rows',
  'no-predictors',
  'doubtful-column',
  'missing-code',
  'censored-values',
];

function shape({ histogram, levels }: ColumnSummary): string {
  if (levels !== undefined) {
    return listOf(levels, 4);
  }
  const tallest = Math.max(1, ...histogram);
  return histogram.map((count) => BARS[Math.ceil((8 * count) / tallest)]).join('');
}

function describeColumns({ columns }: DatasetSummary): string {
  // Far to the right, only the columns that are more than plain numbers are listed.
  const notable = columns
    .slice(MOST_COLUMNS)
    .filter(({ role, doubtful }) => doubtful || role !== 'number');
  const shown = [
    ...columns.slice(0, MOST_COLUMNS),
    ...notable.filter(({ role }, k) => k < MOST_COLUMNS || role === 'response'),
  ];
  const table = textTable(
    ['column', 'role', 'mean', 'sd', 'min', 'max', 'missing', 'values', 'why'],
    shown.map((column) => [
      column.name,
      roleName(column.role) + (column.doubtful ? '?' : ''),
      ...[column.mean, column.sd, column.min, column.max].map((value) => value ?? ''),
      column.missing,
      shape(column),
      column.baseline === undefined
        ? column.reason
        : `${column.reason}; baseline ${column.baseline}`,
    ]),
  );
  const hidden = columns.length - shown.length;
  return hidden > 0 ? `${table}\n… and ${formatCount(hidden)} more, which --json lists.` : table;
}

/** Each remedy on a line of its own, so that the flag is easy to find and copy. */
function describeQuestions(questions: readonly InputProblem[]): string {
  const blocks = questions.map(({ message, remedies = [] }) => {
    const flags = remedies.map(({ option, value }) => flagTerms(option, value));
    const width = Math.max(...flags.map(({ length }) => length));
    const lines = remedies.map(({ label }, k) => `  ${flags[k].padEnd(width)}  ${label}`);
    return [message, ...lines].join('\n');
  });
  return blocks.length > 0 ? ['To settle before a fit:', ...blocks].join('\n') : '';
}

function questionJson({ code, message, places, remedies = [] }: InputProblem): object {
  const answers = remedies.map(({ option, value, label }) => ({
    label,
    option,
    value,
    flags: flagTerms(option, value),
  }));
  return { code, message, places, answers };
}

/** In JSON, `role` says only "predictor", and `kind` tells a number from a factor. */
function columnJson(column: ColumnSummary): object {
  return ['number', 'factor'].includes(column.role) ? { ...column, role: 'predictor' } : column;
}

function describeDegenerate({ constantColumns, duplicateGroups }: DatasetSummary): string {
  const groups = duplicateGroups.map((group) => `{${listOf(group)}}`);
  return [
    `Constant columns: ${listOf(constantColumns) || 'none'}.`,
    `Duplicate columns, up to sign, scale and shift: ${listOf(groups) || 'none'}.`,
  ].join('\n');
}

function describeRank(summary: RankSummary | null): string {
  if (summary === null) {
    return 'For the rank and condition number, add --rank.';
  }
  const { rank, maxRank, p, conditionNumber, centred, standardized } = summary;
  const design = `${centred ? 'centred' : 'not centred'}, ${standardized ? '' : 'not '}standardised`;
  const condition =
    conditionNumber === null
      ? ''
      : `; condition number ${formatNumber(conditionNumber)}${rank < p ? ' over the nonzero singular values' : ''}`;
  return `Rank ${formatCount(rank)} of at most ${formatCount(maxRank)}${condition} (${design}).`;
}

function describeCorrelations(summary: CorrelationSummary | null): string {
  if (summary === null) {
    return 'For the correlations, add --correlations.';
  }
  if (summary.pairs === 0) {
    return 'No two predictors vary, so there are no correlations.';
  }
  const { rms, gaussianRms, largest, typicalLargest, top } = summary;
  const sizes = textTable(
    ['correlations', 'this design', 'independent Gaussian'],
    [
      ['root mean square', rms, gaussianRms],
      ['largest in size', largest, typicalLargest],
    ],
  );
  const pairs = textTable(
    ['most correlated', 'with', 'r'],
    top.slice(0, MOST_PAIRS).map(({ first, second, correlation }) => [first, second, correlation]),
  );
  return `${sizes}\n\n${pairs}`;
}

function describeSize({ n, p, report }: DatasetSummary): string {
  const delta = p > 0 ? `, δ = n/p = ${formatNumber(n / p)}` : '';
  return `${report.description}\nn = ${formatCount(n)}, p = ${countOf(p, 'predictor')}${delta}.`;
}

export const command = defineCommand({
  argument: DATA_ARGUMENT,
  options: z.object({
    correlations: z
      .boolean()
      .optional()
      .describe('Compare all pairs of predictors (default: when quick)'),
    rank: z
      .boolean()
      .optional()
      .describe('Find the rank and condition number (default: when quick)'),
    ...dataOptionsSchema.shape,
  }),
  async run({ argument, options, runner, onProgress }) {
    const request = { source: dataSourceOf(argument, options) };
    const summary = await runner.run('data.summariseDataset', request, { onProgress });
    const { report, problem, cheap, notices, questions, ...findings } = summary;
    if (problem !== null && !OPEN_CHOICES.includes(problem.code)) {
      throw new InputError(problem.message, problem);
    }
    const correlations =
      (options.correlations ?? cheap.correlations)
        ? await runner.run('data.correlateDataset', request, { onProgress })
        : null;
    const rank =
      (options.rank ?? cheap.rank)
        ? await runner.run('data.rankDataset', request, { onProgress })
        : null;

    const all = [...notices, ...(correlations?.notices ?? []), ...(rank?.notices ?? [])];
    const distinct = [...new Map(all.map((notice) => [notice.message, notice])).values()];
    const isListed = questions.some(({ code }) => code === problem?.code);
    const open = problem === null || isListed ? questions : [problem, ...questions];
    const asked: Notice[] = open.map(({ code, message, remedies }) => ({
      code,
      message,
      remedies,
    }));
    return {
      json: {
        ...findings,
        columns: summary.columns.map(columnJson),
        questions: open.map(questionJson),
        delta: summary.p > 0 ? summary.n / summary.p : null,
        correlations,
        rank,
        read: report,
      },
      text: () =>
        [
          describeSize(summary),
          describeColumns(summary),
          `${describeDegenerate(summary)}\n${describeRank(rank)}`,
          describeCorrelations(correlations),
          describeQuestions(open),
        ]
          .filter(Boolean)
          .join('\n\n'),
      notices: [...distinct, ...asked],
      isInText: (notice) => isRoutine(notice) || asked.includes(notice),
    };
  },
});
