import { countOf } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';
import type { DataSource } from '../../model/data/data-options';
import { askFirst, chooseColumns, questionsOf } from '../design/choice';
import { checkCoding, codeColumns, type Coding } from '../design/coding';
import { findResponse } from '../design/response';
import type { Table } from '../table/table';

export interface CompleteDesign {
  coding: Coding;
  notices: Notice[];
}

/** The predictors on the rows that lack nothing: what a fit would see after dropping the others. */
export async function completeDesign(table: Table, source: DataSource): Promise<CompleteDesign> {
  const choice = chooseColumns(table, await findResponse(table, source), source);
  const complete = { ...source, missing: 'drop-rows' } as const;
  // A doubtful column has its likeliest role here: these figures help the user to decide.
  askFirst(questionsOf({ ...choice, doubts: [] }, complete));
  const coding = codeColumns(choice, complete);
  checkCoding(table, coding);
  const message = `Correlations and rank are those of the ${countOf(coding.n, 'complete row')}.`;
  const surprising = choice.gaps.cells > 0 && source.missing !== 'drop-rows';
  return { coding, notices: surprising ? [{ code: 'complete-rows', message }] : [] };
}
