/** Recognises what spreadsheets put below a table: notes, and rows of totals. */
import { quoted } from '../../../model/core/format';
import type { Notice } from '../../../model/core/notice';
import { mention } from '../../../model/core/remedy';
import { lineName } from '../../../model/data/file-kinds';
import { cellType, countType, parseAnyNumber } from '../../cell-text';
import { fileError } from '../../file-error';
import type { Grid } from '../../formats/grid';
import { GridSlice } from '../../formats/grid-slice';
import type { DecimalMark } from '../../formats/numbers';
import { SPACES } from '../../formats/record';
import type { Layout } from './layout';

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

function addUp(values: Float64Array, count: number): Record<'sum' | 'present' | 'nonzero', number> {
  let [sum, present, nonzero] = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    if (!Number.isNaN(values[i])) {
      sum += values[i];
      present++;
      nonzero += Number(values[i] !== 0);
    }
  }
  return { sum, present, nonzero };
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
  for (let field = 0; field < Math.min(grid.width, MOST_COMPARED_FIELDS); field++) {
    const cells = GridSlice.column(grid, field);
    const claimed = Number.isNaN(cells.value(row))
      ? parseAnyNumber(cells.text(row), mark)
      : cells.value(row);
    if (Number.isNaN(claimed)) {
      continue;
    }
    const values = cells.mayHaveText()
      ? cells.translate((text) => parseAnyNumber(text, mark))
      : cells.view();
    const { sum, present, nonzero } = addUp(values, count);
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
  const field = [0, 1, 2].find((j) => j < grid.width && GridSlice.row(grid, row).text(j) !== '');
  const cells = GridSlice.column(grid, field ?? 0);
  const label = cells.text(row);
  if (!TOTAL.test(label) && !STATISTIC.test(label)) {
    return undefined;
  }
  for (let earlier = 0; earlier < row; earlier++) {
    if (cells.text(earlier) === label) {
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

function undecided(grid: Grid, count: number, cause: string): Error {
  const message = `${cause}. Leave it out with ${mention('skipLast', count)}, or keep it with ${mention('skipLast', 0)}.`;
  return fileError(grid.file, 'totals-row', message, grid.line(grid.rows - count), [
    {
      option: 'skipLast',
      value: count,
      label: `Leave out the last ${count > 1 ? `${count} rows` : 'row'}`,
    },
    { option: 'skipLast', value: 0, label: 'Keep every row' },
  ]);
}

/**
 * Leaves out last rows that are both called totals or means and are so. Either sign alone is for
 * the user to judge, except in a file that goes with another, whose length is checked anyway.
 */
export function dropTotals(grid: Grid, mark: DecimalMark, sideFile: boolean): Notice[] {
  const labels = lastLabels(grid);
  const count = grid.rows - Math.max(1, labels.length);
  const totals = labels.flatMap((label, k) => (TOTAL.test(label) ? [count + k] : []));
  const addsUp = totals.some((row) => {
    const { compared, sums, means } = compare(grid, row, count, mark, 0.01);
    return 2 * Math.max(sums, means) > compared;
  });
  const named = `${labels.map(quoted).join(', ')}, from ${lineName(grid.file, grid.line(count))}`;
  if (addsUp) {
    grid.rows = count;
    const message = `Summaries of the table (${named}) were left out.`;
    const remedies = [{ option: 'skipLast', value: 0, label: 'Keep them' }];
    return [{ code: 'totals-dropped', message, remedies }];
  }
  if (sideFile) {
    return [];
  }
  if (totals.length > 0 || labels.length > 1) {
    throw undecided(grid, labels.length, `the end of the table (${named}) looks like a summary`);
  }
  const { compared, sums } = compare(grid, count, count, mark, 1e-6);
  if (compared >= 3 && sums === compared) {
    throw undecided(grid, 1, 'this last row is the sum of the rows above it');
  }
  const message = `The last row (${named}) was read as data.`;
  const remedies = [{ option: 'skipLast', value: 1, label: 'Leave it out as a summary' }];
  return labels.length > 0 ? [{ code: 'possible-totals', message, remedies }] : [];
}

/** Refuses a `skipLast` that takes some summary rows and leaves a total among the data. */
export function checkSkippedEnough(grid: Grid, skipped: number): void {
  const labels = lastLabels(grid);
  if (labels.some((label) => TOTAL.test(label))) {
    const message =
      `a summary (${labels.map(quoted).join(', ')}) is still among the rows. ` +
      `Use ${mention('skipLast', skipped + labels.length)}.`;
    throw fileError(grid.file, 'totals-left', message, grid.line(grid.rows - labels.length));
  }
}

/** Where variables are in rows, a last column of their sums or means would pass for an observation. */
export function checkNoTotalColumn(grid: Grid, { header, startLine }: Layout): void {
  const name = header?.at(-1) ?? '';
  if (!TOTAL.test(name)) {
    return;
  }
  const rows = Math.min(grid.rows, MOST_COMPARED_FIELDS);
  let agreeing = 0;
  for (let row = 0; row < rows; row++) {
    const values = GridSlice.row(grid, row, 1).read().filter(Number.isFinite);
    const claimed = values.at(-1) ?? NaN;
    const sum = values.slice(0, -1).reduce((total, value) => total + value, 0);
    const summaries = [sum, sum / (values.length - 1)];
    agreeing += Number(
      summaries.some((value) => Math.abs(value - claimed) <= 0.01 * Math.abs(claimed)),
    );
  }
  if (2 * agreeing > rows) {
    const message = `the last column, ${quoted(name)}, sums up the others and is no observation. Delete it.`;
    throw fileError(grid.file, 'totals-row', message, startLine, [
      { option: 'skipLast', value: 0, label: 'Keep it as an observation' },
    ]);
  }
}
