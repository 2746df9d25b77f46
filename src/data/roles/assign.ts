/** Gives each column of a table its one role: what the user said, or else what the evidence says. */
import { InputError } from '../../model/core/errors';
import { listOf, quoted } from '../../model/core/format';
import { mention } from '../../model/core/remedy';
import type { DesignOptions } from '../../model/data/data-options';
import { keyNames } from '../side-files/keys';
import { type Column, isLabelsName, requireColumn, type Table } from '../table/table';
import { missingCodes, missingCodesError, type Suspect } from './missing-codes';
import { numberRole } from './numbers';
import { isCalledY, isCoordinate, isCopy, type Response, responseQuestion } from './response-like';
import { type Assignment, CHOSEN, isPredictor } from './role';
import { textRole } from './text';

export interface Roles {
  /** Parallel to the table's columns. */
  assignments: Assignment[];
  /** The column that the user chose to weight the rows. */
  weights?: Column;
  /** The questions that they raise, each once. */
  doubts: InputError[];
}

/** The row labels may be named too, where that changes nothing. */
function columnsNamed(
  table: Table,
  options: DesignOptions,
  option: 'exclude' | 'include' | 'key',
): Set<Column> {
  const names = table.names
    .separate(options[option], [table.labels?.name])
    .map((item) => (option === 'key' ? keyNames(table, item)[0] : item))
    .filter((name) => option === 'include' || !isLabelsName(table, name));
  return new Set(names.map((name) => requireColumn(table, name, option)));
}

function weightColumn(
  table: Table,
  response: Response | null,
  { weights: name }: DesignOptions,
): Column | undefined {
  const column = name === undefined ? undefined : requireColumn(table, name, 'weights');
  if (column && column === response?.column) {
    const reason = `${quoted(column.name)} is the response and cannot also weight the rows`;
    throw new InputError(`${reason}. Name another column with ${mention('weights')}.`, {
      code: 'bad-weights',
      inapplicable: { option: 'weights', reason },
    });
  }
  return column;
}

function inferredRole(table: Table, column: Column, response: Response | null): Assignment {
  const tookY = response?.table === table && isCalledY(response.name);
  if (column.missing === table.rows && column.fault === undefined) {
    return { role: 'excluded', reason: 'has no values' };
  }
  if (response !== null && isCopy(column, response)) {
    return { role: 'excluded', reason: 'equal to the response' };
  }
  if (isCalledY(column.name) && !tookY && !isCoordinate(table, column)) {
    return { role: 'excluded', reason: 'called y, so perhaps another response' };
  }
  if (response?.keys.includes(column)) {
    return { role: 'key', reason: `used to match the rows of ${response.name}` };
  }
  if (column.kind === 'logical') {
    return { role: 'number', reason: 'TRUE is 1 and FALSE is 0' };
  }
  if (column.kind !== 'number') {
    return textRole(table, column);
  }
  const keptFirst = table.options.rowNames === false && column === table.columns[0];
  return keptFirst ? { role: 'number', reason: CHOSEN } : numberRole(table, column);
}

export function assignRoles(
  table: Table,
  response: Response | null,
  options: DesignOptions,
): Roles {
  const [excluded, included, keys] = (['exclude', 'include', 'key'] as const).map((option) =>
    columnsNamed(table, options, option),
  );
  const weights = weightColumn(table, response, options);
  const suspects: Suspect[] = [];

  function roleOf(column: Column): Assignment {
    if (column === response?.column) {
      const reason = options.response === undefined ? 'called y' : CHOSEN;
      return { role: 'response', reason, question: responseQuestion(table, column, options) };
    }
    if (column === weights) {
      return { role: 'weight', reason: CHOSEN };
    }
    if (excluded.has(column) || keys.has(column)) {
      return { role: excluded.has(column) ? 'excluded' : 'key', reason: CHOSEN };
    }
    if (column.stated || (included.has(column) && column.kind !== 'label')) {
      return { role: column.kind === 'factor' ? 'factor' : 'number', reason: CHOSEN };
    }
    return inferredRole(table, column, response);
  }

  function screen(owner: Table, column: Column): void {
    const codes = column.kind === 'number' ? missingCodes(owner, column) : [];
    if (codes.length > 0) {
      suspects.push({ column, codes });
    }
  }

  const used: Column[] = [];
  const assignments = table.columns.map((column) => {
    const assignment = roleOf(column);
    if (isPredictor(assignment) || column === weights) {
      used.push(column);
      screen(table, column);
    }
    return assignment;
  });
  if (response !== null) {
    used.push(response.column);
    screen(response.table, response.column);
  }

  const codes = suspects.length > 0 ? missingCodesError(suspects, used) : undefined;
  const suspected = new Map(suspects.map((suspect) => [suspect.column, suspect.codes]));
  function withCodes(assignment: Assignment, j: number): Assignment {
    const own = suspected.get(table.columns[j]);
    return own && !assignment.question
      ? { ...assignment, reason: `${listOf(own.map(String))} may mean missing`, question: codes }
      : assignment;
  }
  return {
    assignments: assignments.map(withCodes),
    weights,
    doubts: [...assignments.map(({ question }) => question), codes].filter(
      (question) => question !== undefined,
    ),
  };
}
