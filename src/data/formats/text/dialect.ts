/** Recognises the delimiter from a file's first lines. */
import { cellType, countType } from '../../cell-text';
import type { TextRecord } from '../format';
import type { DecimalMark } from '../numbers';
import { isComment, isNumeral, judgedPart, SPACES, usualLength } from '../record';

/** In order of preference: a comma may also be a decimal mark, and the others cannot. */
const PUNCTUATION = ['\t', ';', '|', ','];

/** More commas than this are in no number. */
const MOST_GROUPS = 8;

/** Excel's way to name the delimiter, on a first line of its own. */
const DECLARED = /^"?sep=([^"\r\n])"?[\r\n]/;

/** What one delimiter makes of the first lines. Most files have one candidate, and need no count. */
class Splitting {
  readonly length: number;
  private counted?: { cells: string[]; numbers: number };

  constructor(
    readonly delimiter: string,
    readonly records: TextRecord[],
  ) {
    this.length = usualLength(records);
  }

  /** The cells of the records that hold a number. */
  get cells(): string[] {
    return this.count().cells;
  }

  get numbers(): number {
    return this.count().numbers;
  }

  private count(): { cells: string[]; numbers: number } {
    if (this.counted === undefined) {
      const rows = this.records
        .filter((record) => this.length > 1 && record.cells.length > 1)
        .map((record) => judgedPart(record.cells));
      const counts = rows.map((row) => countType(row, 'number'));
      const cells = rows.filter((_, k) => counts[k] > 0).flat();
      this.counted = { cells, numbers: counts.reduce((sum, count) => sum + count, 0) };
    }
    return this.counted;
  }
}

/** Labels hold spaces too, so spaces win only if they split better and leave no comma unexplained. */
function beatsComma(spaces: Splitting, comma: Splitting): boolean {
  const fitting = ({ records, length }: Splitting): number =>
    records.filter(({ cells }) => cells.length === length || isComment(cells)).length;
  const lead =
    spaces.numbers - comma.numbers ||
    comma.cells.length - spaces.cells.length ||
    fitting(spaces) - fitting(comma);
  return lead > 0 && !spaces.cells.some((cell) => cell.includes(',') && cellType(cell) === 'word');
}

/** Whether the commas lie inside the numbers of a single column, as in "y", "1,73", "-0,5". */
function isOneColumn({ records, length }: Splitting, decimal?: DecimalMark): boolean {
  if (length > MOST_GROUPS) {
    return false;
  }
  const isNumber = ({ cells }: TextRecord): boolean => cellType(cells.join()) === 'number';
  const start = records.findIndex(isNumber);
  const body = records.slice(start);
  const isValue = (record: TextRecord): boolean =>
    cellType(record.cells.join()) !== 'word' && (record.quotes === 0 || record.cells.length === 1);
  const spaced = records.some(({ cells }) => /\d +[-+]?\d/.test(cells.join()) && isNumeral(cells));
  if (start < 0 || spaced || !body.every(isValue)) {
    return false;
  }
  if (start > 0) {
    const numbered = body.length > 2 && body.every(({ cells }, i) => cells[0] === String(i + 1));
    return records[start - 1].cells.length === 1 && !numbered;
  }
  const cannotBeTwo = ({ cells }: TextRecord): boolean =>
    cells.length === 1 || cells[0] === '-0' || /^0\d/.test(cells[1]);
  return decimal === ',' || body.some(cannotBeTwo);
}

/** The delimiter that turns the most cells into numbers. One column gets one that it lacks. */
export function detectDelimiter(
  text: Buffer,
  split: (delimiter: string) => TextRecord[],
  decimal?: DecimalMark,
): string {
  const declared = DECLARED.exec(text.toString('utf8', 0, 16));
  if (declared) {
    return declared[1];
  }
  const splittings = PUNCTUATION.filter((delimiter) => text.includes(delimiter))
    .map((delimiter) => new Splitting(delimiter, split(delimiter)))
    .filter((splitting) => splitting.length > 1)
    .sort((a, b) => b.numbers - a.numbers);
  const best = splittings.at(0);
  if (best?.delimiter === ',' && isOneColumn(best, decimal)) {
    return ';';
  }
  if (!text.includes(' ') && !text.includes('\t')) {
    return best?.delimiter ?? ',';
  }
  const unopposed = best === undefined || best.numbers === 0;
  if (unopposed || best.delimiter === ',') {
    const spaces = new Splitting(SPACES, split(SPACES));
    // A stray record that splits, such as a title, does not make a delimiter.
    const divided = spaces.records.filter(({ cells }) => cells.length > 1).length;
    const plausible = spaces.numbers > 0 && 2 * divided >= spaces.records.length;
    if (plausible && (unopposed || beatsComma(spaces, best))) {
      return SPACES;
    }
  }
  return best?.delimiter ?? ',';
}
