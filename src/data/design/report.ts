/** Says what was read and chosen, so that nothing is guessed silently. */
import { basename } from 'node:path';
import type { ReadReport } from '../../model/dataset';
import { countOf, formatCount, listOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import { quoted } from '../file/cells';
import { delimiterName } from '../file/dialect';
import { isIdentifierName } from '../file/labels';
import type { Column } from '../table/column';
import type { Table } from '../table/table';
import { type Coding, codingNotices } from './coding';
import type { Selection } from './selection';

function describeLayout({ sheet, options, rowNames, labels }: Table): string[] {
  const { delimiter, decimal, header, startLine, width } = sheet.layout;
  const [inHeader, inFirstField] = options.transpose
    ? ['row labels', 'names']
    : ['names', 'row labels'];
  return [
    width > 1 && `${delimiterName(delimiter) ?? quoted(delimiter)}-separated`,
    decimal.mark === ',' && 'decimal commas',
    options.encoding,
    options.transpose && 'variables in rows',
    startLine > 1 && `${countOf(startLine - 1, 'line')} skipped`,
    options.skipLast && `last ${countOf(options.skipLast, 'row')} left out`,
    header === null ? 'no header' : `${inHeader} on line ${startLine}`,
    rowNames && `${inFirstField} in ${labels?.name ? quoted(labels.name) : 'the first column'}`,
  ].filter((part) => typeof part === 'string');
}

export function readReport({ table, response }: Selection): ReadReport {
  const { sheet, options, rows, columns } = table;
  const { layout } = sheet;
  const size = `${countOf(rows, 'row')} and ${countOf(columns.length, 'column')}`;
  const source = response && columns.includes(response.column) ? '' : 'from ';
  const chosen = response === null ? '' : `; the response is ${source}${response.name}`;
  return {
    file: sheet.file,
    rows,
    columns: columns.length,
    delimiter: /\s/.test(layout.delimiter)
      ? (delimiterName(layout.delimiter) ?? layout.delimiter)
      : layout.delimiter,
    decimal: layout.decimal.mark,
    encoding: options.encoding ?? null,
    header: layout.header !== null,
    rowNames: table.rowNames,
    skip: layout.startLine - 1,
    transpose: options.transpose ?? false,
    response: response?.name ?? null,
    description: `Read ${size} from ${basename(sheet.file)} (${describeLayout(table).join(', ')})${chosen}.`,
  };
}

/** Whether a number column is called like an identifier or a date, or only counts the rows. */
function looksLikeIdentifier({ name, kind, cells }: Column): boolean {
  const called = isIdentifierName(name) || /(^|[\s._-])date($|[\s._-])/i.test(name);
  return kind === 'number' && (called || (cells.length >= 10 && cells.countsRows()));
}

/** Everything about the reading that could surprise its user. */
export function readNotices(selection: Selection, coding: Coding): Notice[] {
  const { table, predictors, response } = selection;
  const notices = [...selection.notices, ...codingNotices(coding)];
  const note = (code: string, columns: readonly Column[], say: (names: string) => string): void => {
    if (columns.length > 0) {
      notices.push({ code, message: say(listOf(columns.map(({ name }) => quoted(name)))) });
    }
  };
  const used = response === null ? predictors : [...predictors, response.column];
  const formatted = used.filter((column) => column.formatted !== undefined);
  const example = formatted.at(0)?.formatted;
  note(
    'formatted-numbers',
    formatted,
    (names) =>
      `Formatted numbers were converted in ${names}: ${example?.text} is ${example?.value}.`,
  );
  note(
    'logical-coded',
    used.filter(({ kind }) => kind === 'logical'),
    (names) => `TRUE and FALSE are 1 and 0 in ${names}.`,
  );
  note(
    'possible-identifier',
    predictors.filter(looksLikeIdentifier),
    (names) =>
      `Among the predictors is what looks like an identifier or a date: ${names}. If it is one, use --exclude.`,
  );
  if (coding.n < table.rows) {
    const message = `Dropped ${formatCount(table.rows - coding.n)} of ${countOf(table.rows, 'row')} for missing or infinite values.`;
    notices.push({ code: 'rows-dropped', message });
  }
  return notices;
}
