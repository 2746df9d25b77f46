/** Recognises what spreadsheets put below a table: notes, and rows of totals. */
import type { Notice } from '../../model/notice';
import { cellType, countType, parseAnyNumber, quoted } from './cells';
import type { Grid } from './grid';
import type { Layout } from './layout';
import type { DecimalMark } from './numbers';
import { SPACES } from './records';
import { fileError } from './text';

const TOTAL = /^((grand |sub)?totals?|totale|sum|summe|gesamt|mean|average|avg|median)\b\D{0,12}$/i;
/** These may also be a person, a state or a level. */
const STATISTIC = /^(all|sd|se|std|st\.? ?dev|var|variance|min|max|minimum|maximum|count|n)\.?:?$/i;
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

/** The label of a row, if it is that of a summary and not a level that the table has had before. */
function summaryLabel(grid: Grid, row: number): string | undefined {
  const field =
    [0, 1, 2].find((j) => j < grid.width && grid.text(row * grid.width + j) !== '') ?? 0;
  const label = grid.text(row * grid.width + field);
  if (!TOTAL.test(label) && !STATISTIC.test(label)) {
    return undefined;
  }
  for (let earlier = 0; earlier < row; earlier++) {
    if (grid.text(earlier * grid.width + field) === label) {
      return undefined;
    }
  }
  return label;
}

function lastLabels(grid: Grid): string[] {
  const labels: string[] = [];
  for (let row = grid.rows - 1; row > 0 && labels.length < MOST_SUMMARY_ROWS; row--) {
    const label = summaryLabel(grid, row);
    if (label === undefined) {
      break;
    }
    labels.unshift(label);
  }
  return labels;
}

function undecided(file: string, grid: Grid, count: number, cause: string): Error {
  const message = `${cause}. Leave it out with --skip-last ${count}, or keep it with --skip-last 0.`;
  return fileError(file, 'totals-row', message, grid.line(grid.rows - count));
}

/**
 * Leaves out last rows that are both called totals or means and are so. Either sign alone is for
 * the user to judge, unless the rows may be variables, since one of those may be called "total".
 */
export function dropTotals(
  file: string,
  grid: Grid,
  mark: DecimalMark,
  rowsMayBeVariables: boolean,
): Notice[] {
  const labels = lastLabels(grid);
  const count = grid.rows - Math.max(1, labels.length);
  const totals = labels.flatMap((label, k) => (TOTAL.test(label) ? [count + k] : []));
  const addsUp = totals.some((row) => {
    const { compared, sums, means } = compare(grid, row, count, mark, 0.01);
    return 2 * Math.max(sums, means) > compared;
  });
  const named = `${labels.map(quoted).join(', ')}, from line ${grid.line(count)}`;
  if (addsUp) {
    grid.rows = count;
    const message = `Summaries of the table (${named}) were left out. To keep them, use --skip-last 0.`;
    return [{ code: 'totals-dropped', message }];
  }
  if (rowsMayBeVariables) {
    return [];
  }
  if (totals.length > 0 || labels.length > 1) {
    throw undecided(
      file,
      grid,
      labels.length,
      `the end of the table (${named}) looks like a summary`,
    );
  }
  const { compared, sums } = compare(grid, count, count, mark, 1e-6);
  if (compared >= 3 && sums === compared) {
    throw undecided(file, grid, 1, 'this last row is the sum of the rows above it');
  }
  const message = `The last row (${named}) was read as data. If it is a summary, use --skip-last 1.`;
  return labels.length > 0 ? [{ code: 'possible-totals', message }] : [];
}

/** Refuses a `--skip-last` that takes some summary rows and leaves a total among the data. */
export function checkSkippedEnough(file: string, grid: Grid, skipped: number): void {
  const labels = lastLabels(grid);
  if (labels.some((label) => TOTAL.test(label))) {
    const message =
      `a summary (${labels.map(quoted).join(', ')}) is still among the rows. ` +
      `Use --skip-last ${skipped + labels.length}.`;
    throw fileError(file, 'totals-left', message, grid.line(grid.rows - labels.length));
  }
}
