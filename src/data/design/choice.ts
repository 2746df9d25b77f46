/** What the columns' roles make of a table: its predictors, and what stands in the way of a fit. */
import type { InputError } from '../../model/core/errors';
import type { DesignOptions } from '../../model/data/data-options';
import { assignRoles, type Roles } from '../roles/assign';
import type { Response } from '../roles/response-like';
import { isPredictor } from '../roles/role';
import type { Column, Table } from '../table/table';
import { findGaps, type Gaps, missingError } from './gaps';
import { weightsFault } from './weights';

export interface ColumnChoice extends Roles {
  table: Table;
  response: Response | null;
  predictors: Column[];
  gaps: Gaps;
}

const MOST_FAULTS = 20;

export function chooseColumns(
  table: Table,
  response: Response | null,
  options: DesignOptions,
): ColumnChoice {
  const roles = assignRoles(table, response, options);
  const predictors = table.columns.filter((_, j) => isPredictor(roles.assignments[j]));
  const gaps = findGaps(table, predictors, response, roles.weights);
  return { ...roles, table, response, predictors, gaps };
}

/** The errors of the first few chosen columns that hold text where numbers belong, and of the weights. */
export function faultsOf({ predictors, response, weights }: ColumnChoice): InputError[] {
  const faults = [...predictors, ...(response ? [response.column] : [])]
    .flatMap(({ fault }) => fault ?? [])
    .slice(0, MOST_FAULTS)
    .map((fault) => fault());
  return faults.concat((weights && weightsFault(weights)) ?? []);
}

/** Everything about the columns that must be settled before a fit: what is wrong, then what is doubtful. */
export function questionsOf(choice: ColumnChoice, { missing }: DesignOptions): InputError[] {
  const { table, predictors, response, gaps, doubts } = choice;
  const faults = faultsOf(choice);
  const mayDrop = missing === 'drop-rows' && gaps.completeRows?.length !== 0;
  // Until it is mended, a cell that cannot be read counts as missing.
  const asksGaps = gaps.cells > 0 && !mayDrop && faults.length === 0;
  return [
    ...faults,
    ...doubts,
    ...(asksGaps ? [missingError(table, predictors, response, gaps)] : []),
  ];
}

export function askFirst([first]: readonly InputError[]): void {
  if (first !== undefined) {
    throw first;
  }
}
