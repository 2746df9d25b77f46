import type { DataSource } from '../../model/data-options';
import { countOf } from '../../model/format';
import type { Notice } from '../../model/notice';
import { checkCoding, codeColumns, type Coding } from '../design/coding';
import { findResponse } from '../design/response';
import { checkCells, selectColumns } from '../design/selection';
import type { Table } from '../table/table';

export interface CompleteDesign {
  coding: Coding;
  notices: Notice[];
}

/** The predictors on the rows that lack nothing: what a fit would see after dropping the others. */
export async function completeDesign(table: Table, source: DataSource): Promise<CompleteDesign> {
  const selection = selectColumns(table, await findResponse(table, source), source);
  checkCells(selection, { missing: 'drop-rows' });
  const coding = codeColumns(selection.predictors, table.rows, selection.gaps.completeRows);
  checkCoding(table, coding);
  const message = `Correlations and rank are those of the ${countOf(coding.n, 'complete row')}.`;
  const surprising = coding.n < table.rows && source.missing !== 'drop-rows';
  return { coding, notices: surprising ? [{ code: 'complete-rows', message }] : [] };
}
