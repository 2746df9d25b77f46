/** Says what was read and chosen, so that nothing is guessed silently. */
import { basename } from 'node:path';
import { countOf, formatCount, listOf, quoted } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { ColumnRole, ReadReport } from '../../model/data/dataset';
import { lineName, lineWord } from '../../model/data/file-kinds';
import { delimiterName } from '../formats/text/delimiters';
import { CHOSEN } from '../roles/role';
import { type Column, namesOf, type Table } from '../table/table';
import type { ColumnChoice } from './choice';
import { type Coding, codingNotices } from './coding';
import { sparseColumnsRemedy } from './gaps';
import { weightsRemedy } from './weights';

function describeLayout({ file, layout, options, rowNames, labels }: Table): string[] {
  const { delimiter, decimal, header, startLine, width } = layout;
  const [inHeader, inFirstField] = options.transpose
    ? ['row labels', 'names']
    : ['names', 'row labels'];
  const { format, sheet } = layout.origin ?? {};
  const named = format === 'parquet' ? 'Parquet' : `${inHeader} on ${lineName(file, startLine)}`;
  return [
    sheet !== undefined && `sheet ${quoted(sheet)}`,
    width > 1 &&
      delimiter !== undefined &&
      `${delimiterName(delimiter) ?? quoted(delimiter)}-separated`,
    decimal.mark === ',' && 'decimal commas',
    options.encoding,
    options.transpose && 'variables in rows',
    startLine > 1 && `${countOf(startLine - 1, lineWord(file))} skipped`,
    options.skipLast && `last ${countOf(options.skipLast, 'row')} left out`,
    options.na?.length && `${listOf(options.na.map(quoted))} read as missing`,
    header === null ? 'no header' : named,
    rowNames && `${inFirstField} in ${labels?.name ? quoted(labels.name) : 'the first column'}`,
  ].filter((part) => typeof part === 'string');
}

export function readReport({ table, response, weights }: ColumnChoice): ReadReport {
  const { file, layout, options, rows, columns } = table;
  const { delimiter = '' } = layout;
  const size = `${countOf(rows, 'row')} and ${countOf(columns.length, 'column')}`;
  const source = response?.table === table ? '' : 'from ';
  const chosen = response === null ? '' : `; the response is ${source}${response.name}`;
  const weighted = weights ? `; the rows are weighted by ${weights.name}` : '';
  return {
    file,
    format: 'text',
    ...layout.origin,
    rows,
    columns: columns.length,
    delimiter: /\s/.test(delimiter) ? (delimiterName(delimiter) ?? delimiter) : delimiter,
    decimal: layout.decimal.mark,
    encoding: options.encoding ?? null,
    header: layout.header !== null,
    rowNames: table.rowNames,
    skip: layout.startLine - 1,
    transpose: options.transpose ?? false,
    response: response?.name ?? null,
    weights: weights?.name ?? null,
    description: `Read ${size} from ${basename(file)} (${describeLayout(table).join(', ')})${chosen}${weighted}.`,
  };
}

/** A notice that names some columns, if there are any. */
function noticeOf(code: string, columns: Column[], say: (names: string) => string): Notice[] {
  return columns.length > 0 ? [{ code, message: say(namesOf(columns)) }] : [];
}

const LEFT_OUT_CODES: Partial<Record<ColumnRole, string>> = {
  key: 'identifier-columns',
  label: 'label-columns',
  date: 'label-columns',
  excluded: 'response-copy',
};

/** One notice for each reason to leave columns out that was not the user's own. */
function leftOutNotices({ table, assignments }: ColumnChoice): Notice[] {
  const groups = new Map<string, { role: ColumnRole; columns: Column[] }>();
  assignments.forEach(({ role, reason, question, mayBeWeights }, j) => {
    if (role in LEFT_OUT_CODES && reason !== CHOSEN && question === undefined && !mayBeWeights) {
      const group = groups.get(reason) ?? { role, columns: [] };
      groups.set(reason, group);
      group.columns.push(table.columns[j]);
    }
  });
  return [...groups].map(([reason, { role, columns }]) => {
    const [first] = columns;
    const isEmpty = first.missing === table.rows;
    const option = first.kind === 'label' ? 'factor' : 'include';
    const label = `${option === 'factor' ? 'Code' : 'Keep'} ${columns.length > 1 ? quoted(first.name) : 'it'} as ${option === 'factor' ? 'indicators' : 'a predictor'}`;
    return {
      code: isEmpty ? 'label-columns' : (LEFT_OUT_CODES[role] ?? ''),
      message: `Left out of the predictors: ${namesOf(columns)} (${reason}).`,
      remedies: isEmpty ? [] : [{ option, value: [first.name], label }],
    };
  });
}

/** Columns that are called like weights and are not applied, and rows that the weights leave out. */
function weightNotices({ table, assignments, weights, gaps }: ColumnChoice): Notice[] {
  const unused = table.columns.filter((_, j) => assignments[j].mayBeWeights);
  const notices: Notice[] = [];
  if (unused.length > 0) {
    const [first] = unused;
    const keep = `Keep ${unused.length > 1 ? quoted(first.name) : 'it'} as a predictor`;
    notices.push({
      code: 'weight-columns',
      message:
        `Left out of the predictors: ${namesOf(unused)} (called like sampling weights).` +
        (weights ? '' : ' The rows are not weighted.'),
      remedies: [
        ...(weights ? [] : [weightsRemedy(first)]),
        { option: 'include', value: [first.name], label: keep },
      ],
    });
  }
  if (gaps.countedRows) {
    const message = `Left out ${countOf(table.rows - gaps.countedRows.length, 'row')} of weight zero.`;
    notices.push({ code: 'zero-weights', message });
  }
  return notices;
}

function droppedNotices(
  { table, predictors, response, gaps }: ColumnChoice,
  { n }: Coding,
): Notice[] {
  const counted = gaps.countedRows?.length ?? table.rows;
  if (n === counted) {
    return [];
  }
  const message = `Dropped ${formatCount(counted - n)} of ${countOf(counted, 'row')} for missing or infinite values.`;
  const remedy = sparseColumnsRemedy(table, predictors, response);
  const remedies = remedy && [{ ...remedy, label: `${remedy.label} instead` }];
  return [{ code: 'rows-dropped', message, remedies }];
}

/** Everything about the reading that could surprise its user. */
export function readNotices(choice: ColumnChoice, coding: Coding): Notice[] {
  const { table, predictors, response } = choice;
  const used = response === null ? predictors : [...predictors, response.column];
  const converted = used.filter(({ conversion }) => conversion !== undefined);
  const logical = predictors.filter(({ kind }) => kind === 'logical');
  const renamed = table.columns.filter(({ duplicateOf }) => duplicateOf !== undefined);
  return [
    ...table.notices,
    ...noticeOf(
      'renamed-columns',
      renamed,
      (names) => `Names that repeat were numbered, as R and pandas do: ${names}.`,
    ),
    ...(response?.notices ?? []),
    ...leftOutNotices(choice),
    ...weightNotices(choice),
    ...codingNotices(coding),
    ...noticeOf(
      'formatted-numbers',
      converted,
      (names) => `Values were converted in ${names}: ${converted[0].conversion}.`,
    ),
    ...noticeOf('logical-coded', logical, (names) => `TRUE and FALSE are 1 and 0 in ${names}.`),
    ...droppedNotices(choice, coding),
  ];
}
