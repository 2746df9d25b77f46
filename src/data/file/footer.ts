/** Recognises what spreadsheets put below a table: notes, and rows of totals. */
import type { Notice } from '../../model/notice';
import { cellType, countType, parseAnyNumber, quoted } from './cells';
import type { Grid } from './grid';
import type { Layout } from './layout';
import type { DecimalMark } from './numbers';
import { SPACES } from './records';
import { fileError } from './text';

const SUMMARY_LABEL =
  /^((grand |sub)?totals?|totale|sum|summe|gesamt|all|mean|average|avg|median|sd|std|st\.? ?dev|min|max|count|n)\b[^\d]{0,12}$/i;
const MOST_SUMMARY_ROWS = 8;
const MOST_COMPARED_FIELDS = 50;

/** Whether a record that does not fill the table reads as prose, rather than as a damaged row. */
export function isNote(cells: readonly string[], layout: Layout, afterGap: boolean): boolean {
  const written = cells.filter((cell) => cell !== '');
  const numbers = countType(written, 'number');
  if (cellType(written[0] ?? '') !== 'word') {
    return false;
  }
  if (/:(\s|$)/.test(written[0])) {
    return numbers <= 2;
  }
  const couldBeRow = cells.length === layout.width && written.length > 1;
  const sentence = layout.delimiter === SPACES ? written.length > 2 : /\s/.test(written[0]);
  const rule = /^[`=_-]{3}/.test(written[0]);
  return countType(written, 'word') > numbers && (afterGap || rule || (sentence && !couldBeRow));
}

interface Agreement {
  compared: number;
  sums: number;
  means: number;
}

/** In how many columns a row holds the sum, or the mean, of the first `count` rows. */
function compare(
  grid: Grid,
  row: number,
  count: number,
  mark: DecimalMark,
  tolerance: number,
): Agreement {
  const agreement = { compared: 0, sums: 0, means: 0 };
  const valueAt = (index: number): number =>
    Number.isNaN(grid.values[index]) ? parseAnyNumber(grid.text(index), mark) : grid.values[index];
  for (let field = 0; field < Math.min(grid.width, MOST_COMPARED_FIELDS); field++) {
    const claimed = valueAt(row * grid.width + field);
    if (Number.isNaN(claimed)) {
      continue;
    }
    let sum = 0;
    let present = 0;
    let nonzero = 0;
    for (let i = 0; i < count; i++) {
      const value = valueAt(i * grid.width + field);
      sum += value || 0;
      present += Number(!Number.isNaN(value));
      nonzero += value ? 1 : 0;
    }
    const agrees = (value: number): boolean =>
      Math.abs(value - claimed) <= tolerance * Math.abs(claimed);
    if (nonzero >= 3 && claimed !== 0) {
      agreement.compared++;
      agreement.sums += Number(agrees(sum));
      agreement.means += Number(agrees(sum / present));
    }
    // Most tables end in an ordinary row, and need not be summed any further.
    if (agreement.compared >= 3 && agreement.sums + agreement.means === 0) {
      break;
    }
  }
  return agreement;
}

function summaryLabel(grid: Grid, row: number): string | undefined {
  const fields = Array.from({ length: Math.min(grid.width, 3) }, (_, field) => field);
  const label = fields.map((field) => grid.text(row * grid.width + field)).find((t) => t !== '');
  return label !== undefined && SUMMARY_LABEL.test(label) ? label : undefined;
}

/**
 * Leaves out last rows that are both called totals or means and are so: a variable may be called
 * "total" too. A last row that adds up without saying so is for the user to decide.
 */
export function dropTotals(file: string, grid: Grid, mark: DecimalMark): Notice[] {
  const labels: string[] = [];
  for (let row = grid.rows - 1; row > 0 && labels.length < MOST_SUMMARY_ROWS; row--) {
    const label = summaryLabel(grid, row);
    if (label === undefined) {
      break;
    }
    labels.unshift(label);
  }
  const count = grid.rows - Math.max(1, labels.length);
  const line = grid.line(count);
  if (labels.length === 0) {
    const { compared, sums } = compare(grid, count, count, mark, 1e-6);
    if (compared >= 3 && sums === compared) {
      const message =
        'this last row is the sum of the rows above it. ' +
        'Leave it out with --skip-last 1, or keep it with --skip-last 0.';
      throw fileError(file, 'totals-row', message, line);
    }
    return [];
  }
  const addsUp = labels.some((_, k) => {
    const { compared, sums, means } = compare(grid, count + k, count, mark, 0.01);
    return 2 * Math.max(sums, means) > compared;
  });
  const rows = `${labels.map(quoted).join(', ')}, from line ${line}`;
  if (!addsUp) {
    const message = `The last rows (${rows}) were read as data. If they are summaries, use --skip-last ${labels.length}.`;
    return [{ code: 'possible-totals', message }];
  }
  grid.rows = count;
  const message = `Summaries of the table (${rows}) were left out. To keep them, use --skip-last 0.`;
  return [{ code: 'totals-dropped', message }];
}
