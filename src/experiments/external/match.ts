/** Sorts the rows of an external method's file by draw, and refuses those that do not fit. */
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { fileError } from '../../data/file-error';
import { columnError } from '../../data/table/table';
import { countOf, formatCount, listOf, quoted } from '../../model/core/format';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import { NEEDS_RESULTS } from '../../model/experiment/external';
import type { PreparedSetting } from '../run/prepared-setting';
import { settingName } from '../spec/setting';
import { drawId, parseDrawId } from './draws';
import type { ExternalResults } from './method';
import type { ResultRows } from './rows';
import { checkNumbering, NO_VARIABLE, VariableFinder } from './variables';

export interface Expected {
  /** By their ids, the series of draws that the method is run on. */
  wanted: Map<string, PreparedSetting>;
  /** Whether results for a series that is not wanted may be passed over. */
  maySkip(series: string): boolean;
  /** The number of the first column, if the experiment states it. */
  numberedFrom?: number;
}

export interface Matched {
  /** By the id of their series. */
  results: Map<string, ExternalResults>;
  notices: Notice[];
}

/** The file's rows, grouped by draw. The wanted draws are numbered on through all the series. */
interface Grouped {
  /** The rows of draw d are `order[starts[d]]` up to `order[starts[d + 1]]`. */
  starts: Int32Array;
  order: Int32Array;
}

const SKIPPED = -1;
const NAMED_DRAWS = 3;
/** How many draws of one length show that all are meant to have it: with every variable, or scored. */
const ENOUGH_ALIKE = { whole: 2, scored: 9 };

/** The number of each series' first draw, and of all draws. */
function numberDraws({ wanted }: Expected): { firsts: Map<string, number>; total: number } {
  const firsts = new Map<string, number>();
  let total = 0;
  for (const [series, { setting }] of wanted) {
    firsts.set(series, total);
    total += setting.replicates;
  }
  return { firsts, total };
}

function otherDataError({ draw }: ResultRows, row: number): Error {
  const id = draw.cells.text(row);
  if (!parseDrawId(id)) {
    const message = `${quoted(id)} is no draw's id. Copy the "draw" of the data set from draws.csv.`;
    return columnError(draw, [row], 'not-a-draw', message);
  }
  const message =
    `the draw ${quoted(id)} belongs to other data: no setting of this experiment has it now. ` +
    'Write the data again, and run your method on them. If you have only taken settings out, ' +
    'give the method "skipOtherDraws": true.';
  return columnError(draw, [row], NEEDS_RESULTS.otherData, message);
}

/** A counting sort, which keeps each draw's rows in the file's order. */
function groupByDraw(rows: ResultRows, expected: Expected): Grouped {
  const { firsts, total } = numberDraws(expected);
  const { cells } = rows.draw;
  const numbers = cells.translate((id) => {
    const { series = '', replicate = 0 } = parseDrawId(id) ?? {};
    const first = firsts.get(series);
    if (first === undefined) {
      return series !== '' && expected.maySkip(series) ? SKIPPED : NaN;
    }
    // Results for more replicates than are asked for now are still results for these data.
    const isWanted = replicate <= (expected.wanted.get(series)?.setting.replicates ?? 0);
    return isWanted ? first + replicate - 1 : SKIPPED;
  });

  const starts = new Int32Array(total + 1);
  for (let row = 0; row < numbers.length; row++) {
    if (Number.isNaN(numbers[row]) || !Number.isNaN(cells.value(row))) {
      throw otherDataError(rows, row);
    }
    if (numbers[row] !== SKIPPED) {
      starts[numbers[row] + 1]++;
    }
  }
  for (let draw = 0; draw < total; draw++) {
    starts[draw + 1] += starts[draw];
  }
  const next = starts.slice();
  const order = new Int32Array(starts[total]);
  for (let row = 0; row < numbers.length; row++) {
    if (numbers[row] !== SKIPPED) {
      order[next[numbers[row]]++] = row;
    }
  }
  return { starts, order };
}

function checkComplete({ file }: ResultRows, { wanted }: Expected, { starts }: Grouped): void {
  const named: string[] = [];
  let [draw, missing] = [0, 0];
  for (const [series, { setting }] of wanted) {
    for (let replicate = 1; replicate <= setting.replicates; replicate++, draw++) {
      if (starts[draw] === starts[draw + 1] && missing++ < NAMED_DRAWS) {
        const where = [settingName(setting), `replicate ${replicate}`].filter(Boolean).join(', ');
        named.push(`${drawId(series, replicate)} (${where})`);
      }
    }
  }
  if (missing > 0) {
    const more = missing > named.length ? [`${formatCount(missing - named.length)} more`] : [];
    const message =
      `there are no results for ${formatCount(missing)} of ${countOf(draw, 'draw')}: ` +
      `${listOf([...named, ...more])}. Run your method on every draw. Where it selects nothing, ` +
      'write a row with the draw and no variable.';
    throw fileError(file, NEEDS_RESULTS.missingDraws, message);
  }
}

/**
 * Refuses a file that breaks off in its last draw, where the others of that series show how long a
 * draw is. Lists of selections may be equally long by the method's merit, and so show nothing.
 */
function checkEnding(
  rows: ResultRows,
  { starts, order }: Grouped,
  finder: VariableFinder,
  p: number,
): void {
  const lastRow = rows.count - 1;
  const ends = Array.from(starts.subarray(1));
  const last = ends.findIndex((end) => order[end - 1] === lastRow);
  if (last < 0 || finder.columnAt(lastRow) === NO_VARIABLE) {
    return;
  }
  const others = ends.map((end, draw) => end - starts[draw]);
  const [own] = others.splice(last, 1);
  const [usual] = others;
  const enough = usual === p ? ENOUGH_ALIKE.whole : rows.score ? ENOUGH_ALIKE.scored : Infinity;
  if (others.length >= enough && own < usual && others.every((length) => length === usual)) {
    const id = rows.draw.cells.text(lastRow);
    const message =
      `the file seems cut off: the draw ${id} has ${countOf(own, 'row')}, and each of the others ` +
      `${formatCount(usual)}. Run your method again or, if nothing is missing, end the file with a ` +
      'row that has the draw and no variable.';
    throw columnError(rows.draw, [lastRow], NEEDS_RESULTS.missingDraws, message);
  }
}

/** Refuses a row whose cells contradict each other. */
function checkRow({ variable, score, selected }: ResultRows, row: number, column: number): void {
  if (column !== NO_VARIABLE) {
    if (selected && Number.isNaN(selected.values[row])) {
      throw columnError(
        selected,
        [row],
        'missing-entry',
        'the value is missing. Put TRUE or FALSE there.',
      );
    }
  } else if (selected?.values[row] === 1 || (score && !Number.isNaN(score.values[row]))) {
    const message = 'the row has a score or is selected, but names no variable.';
    throw columnError(variable, [row], 'missing-entry', message);
  }
}

function repeatError({ draw, variable }: ResultRows, earlier: number, row: number): Error {
  const message =
    `${quoted(variable.cells.text(row))} is given twice for the draw ${draw.cells.text(row)}, ` +
    `first on line ${variable.cells.place(earlier).line}. Keep one.`;
  return columnError(variable, [row, earlier], 'duplicate-names', message);
}

/** `bounds` are the `starts` of one series' draws, and of the draw after them. */
function gatherSeries(
  rows: ResultRows,
  { starts: bounds, order }: Grouped,
  finder: VariableFinder,
  monitor: Monitor,
): ExternalResults {
  const replicates = bounds.length - 1;
  const room = bounds[replicates] - bounds[0];
  const starts = new Int32Array(new SharedArrayBuffer(4 * bounds.length));
  const columns = new Int32Array(new SharedArrayBuffer(4 * room));
  const scores = rows.score && new Float64Array(new SharedArrayBuffer(8 * room));
  const selected = rows.selected && new Uint8Array(new SharedArrayBuffer(room));
  /** By column: where in `order` it was last met. */
  const lastMet = new Map<number, number>();

  let size = 0;
  for (let replicate = 0; replicate < replicates; replicate++) {
    monitor();
    for (let at = bounds[replicate]; at < bounds[replicate + 1]; at++) {
      const row = order[at];
      const column = finder.columnAt(row);
      checkRow(rows, row, column);
      if (column === NO_VARIABLE) {
        continue;
      }
      const earlier = lastMet.get(column) ?? -1;
      if (earlier >= bounds[replicate]) {
        throw repeatError(rows, order[earlier], row);
      }
      lastMet.set(column, at);
      if (scores) {
        scores[size] = rows.score?.values[row] ?? NaN;
      }
      if (selected) {
        selected[size] = rows.selected?.values[row] ?? 0;
      }
      columns[size++] = column;
    }
    starts[replicate + 1] = size;
  }

  const parts = { starts, columns, scores, selected };
  const hash = createHash('sha256');
  Object.entries(parts).forEach(([name, part]) => part && hash.update(name).update(part));
  return { ...parts, digest: hash.digest('hex') };
}

/** A score that is missing may be meant, or may be a fit that failed. */
function unscoredNotice({ file }: ResultRows, results: Iterable<ExternalResults>): Notice[] {
  let count = 0;
  for (const { scores = [] } of results) {
    for (let at = 0; at < scores.length; at++) {
      count += Number(Number.isNaN(scores[at]));
    }
  }
  const message = `${basename(file)}: the score is missing in ${countOf(count, 'row')}. Those variables never enter.`;
  return count > 0 ? [{ code: 'missing-scores', message }] : [];
}

export function matchResults(rows: ResultRows, expected: Expected, monitor: Monitor): Matched {
  const { starts, order } = groupByDraw(rows, expected);
  checkComplete(rows, expected, { starts, order });

  const results = new Map<string, ExternalResults>();
  const finders: VariableFinder[] = [];
  let first = 0;
  for (const [series, prepared] of expected.wanted) {
    const finder = new VariableFinder(rows.variable, prepared, expected.numberedFrom);
    const end = first + prepared.setting.replicates;
    const own = { starts: starts.subarray(first, end + 1), order };
    results.set(series, gatherSeries(rows, own, finder, monitor));
    checkEnding(rows, own, finder, prepared.p);
    finders.push(finder);
    first = end;
  }
  if (expected.numberedFrom === undefined) {
    checkNumbering(rows.variable, finders);
  }
  return {
    results,
    notices: [...rows.notices, ...unscoredNotice(rows, results.values())],
  };
}
