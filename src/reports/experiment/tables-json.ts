/** Summaries and tables as `--json` gives them. */
import { measureOf } from '../../experiments/measures';
import type { Summary } from '../../model/experiment/result';
import type { MeasureTable, TableRow } from '../../model/experiment/table';
import { plain } from '../../model/figure/label';

/**
 * Less than a count or a rate of success does no harm, so a bound on one stands as its mean. Less
 * than a loss would flatter the method, and less than a difference would flatter one of the two.
 */
export function summaryJson(
  summary: Summary | null,
  measure: string,
  isDifference = false,
): object | null {
  if (!summary?.bound || !(isDifference || measureOf(measure).isLoss)) {
    return summary;
  }
  const unknown = { mean: null, se: null, min: null, max: null };
  return summary.bound.cutShort < summary.count ? { ...summary, ...unknown } : null;
}

export function tableJson({
  id,
  reference,
  keyColumns,
  columns,
  rows,
  notes,
}: MeasureTable): object {
  const summaries = ({ cells }: TableRow, ofDifferences: boolean): object =>
    Object.fromEntries(
      columns.flatMap(({ measure, isDifference }, at) =>
        isDifference === ofDifferences
          ? [[measure, summaryJson(cells[at].summary, measure, isDifference)]]
          : [],
      ),
    );
  return {
    id,
    reference: reference && plain(reference),
    rows: rows.map((row) => ({
      ...Object.fromEntries(
        row.keys.map((key, k) => [keyColumns[k].name, typeof key === 'string' ? plain(key) : key]),
      ),
      replicates: row.replicates,
      measures: summaries(row, false),
      differences: reference && summaries(row, true),
    })),
    notes: notes.map(plain),
  };
}
