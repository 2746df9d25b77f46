/** The role of a column of text. */
import { countOf, quoted } from '../../model/core/format';
import { isIdentifierName } from '../table/identifiers';
import { decimalRemedy } from '../table/number-faults';
import { type Column, roleRemedies, type Table } from '../table/table';
import { FEW_LEVELS } from '../table/text-column';
import { isFirst } from './numbers';
import { type Assignment, inDoubt } from './role';

/** With more levels than this share of the rows, most levels have a single row. */
const SPARSE_SHARE = 0.5;

/** Whether each value may stand for the empty cells below it. Then none is in the last row, or next to another. */
function headsGroups({ rows }: Table, { cells, missing }: Column): boolean {
  if (2 * missing < rows || rows - missing < 2 || cells.text(0) === '') {
    return false;
  }
  return cells
    .textRows()
    .every((row) => cells.text(row) === '' || (row + 1 < rows && cells.text(row + 1) === ''));
}

function labelRole(table: Table, column: Column): Assignment {
  const { name, holds, cells } = column;
  if (holds === 'dates') {
    return { role: 'date', reason: 'holds dates or times' };
  }
  if (holds === 'index') {
    return { role: 'key', reason: 'an index saved by R or pandas' };
  }
  if (isIdentifierName(name)) {
    return { role: 'key', reason: 'distinct values, under the name of an identifier' };
  }
  if (headsGroups(table, column)) {
    const cause =
      `it is filled in the first row and in only ${countOf(table.rows - column.missing - 1, 'other')}, as merged cells are. ` +
      'If each value stands for the rows below it, fill it down in the file.';
    const label: Assignment = { role: 'label', reason: 'may head groups of rows' };
    return inDoubt(column, label, cause, roleRemedies(column, 'exclude'));
  }
  if (holds !== 'codes') {
    return { role: 'label', reason: 'text that seldom or never repeats' };
  }
  const key: Assignment = { role: 'key', reason: 'distinct codes made of digits' };
  const cause = `values such as ${quoted(cells.text(cells.textRows()[0] ?? 0))} may be codes or padded measurements.`;
  return isFirst(table, column)
    ? key
    : inDoubt(column, key, cause, roleRemedies(column, 'exclude', 'number'));
}

function factorRole(table: Table, column: Column): Assignment {
  const { name, holds, levels = [], missing } = column;
  const rows = table.rows - missing;
  const counted = `${countOf(levels.length, 'distinct value')} in ${countOf(rows, 'row')}`;
  if (holds === 'lists') {
    const cause = `${quoted(levels.find((level) => level.includes(',')) ?? '')} may be a list of choices, or a number with a decimal comma.`;
    const factor: Assignment = { role: 'factor', reason: 'lists of choices, such as 1,2' };
    const remedies = [
      ...roleRemedies(column, 'factor'),
      decimalRemedy(','),
      ...roleRemedies(column, 'exclude'),
    ];
    return table.layout.decimal.basis === 'custom'
      ? inDoubt(column, factor, cause, remedies)
      : factor;
  }
  if (levels.length > FEW_LEVELS && levels.length > SPARSE_SHARE * rows) {
    const cause = `it has ${counted}, so it may name the rows. As a factor it would add ${countOf(levels.length - 1, 'indicator')}.`;
    const remedies = roleRemedies(
      column,
      'exclude',
      'factor',
      ...(holds === 'codes' ? (['number'] as const) : []),
    );
    return inDoubt(column, { role: 'label', reason: counted }, cause, remedies);
  }
  if (levels.length > FEW_LEVELS && isIdentifierName(name)) {
    const cause = `it is called like an identifier, but repeats (${counted}).`;
    return inDoubt(
      column,
      { role: 'key', reason: counted },
      cause,
      roleRemedies(column, 'exclude', 'factor'),
    );
  }
  return {
    role: 'factor',
    reason: holds === 'codes' ? 'codes with leading zeros' : 'text that repeats',
  };
}

export function textRole(table: Table, column: Column): Assignment {
  return (column.kind === 'label' ? labelRole : factorRole)(table, column);
}
