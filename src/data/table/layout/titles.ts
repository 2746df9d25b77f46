/** Tells the titles and comments above a table from its header and its rows. */
import { cellType, type CellType, isDate } from '../../cell-text';
import type { TextRecord } from '../../formats/format';
import { extent, isComment, isNumeral, SPACES, usualLength } from '../../formats/record';
import { type CellReading, numericFields, startsWithLabels } from './header';

/** How far below a title its table's header may be. */
const MOST_TITLES = 50;
const MOST_SUBHEADERS = 4;

/** Excel's line about the delimiter, and the fence around a table copied from Markdown. */
const PREAMBLE = /^(sep=.?$|```)/;

/** The lines around the table in a file from the Gene Expression Omnibus. */
export function isMetadata(firstCell: string): boolean {
  return /^(!(series|sample|platform|dataset|database|subset)_|\^(series|sample|dataset|database) ?=)/i.test(
    firstCell,
  );
}

/** The first field does not count: over row labels a header is often blank. */
function filled(record: TextRecord): number {
  return record.cells.slice(1).filter((cell) => cell !== '').length;
}

/** NumPy writes "# " before a header. */
function uncomment(record: TextRecord, delimiter: string | undefined): TextRecord {
  if (!isComment(record.cells)) {
    return record;
  }
  const [first, ...rest] = record.cells;
  const name = first.replace(/^#+\s*/, '');
  return { ...record, cells: name === '' && delimiter === SPACES ? rest : [name, ...rest] };
}

/** The first records of a file, and the shape that most of them share. */
export class Sample {
  readonly length: number;
  private readonly fields: number[];

  constructor(
    readonly records: readonly TextRecord[],
    private readonly delimiter: string | undefined,
    private readonly reading: CellReading,
  ) {
    this.length = usualLength(records);
    const rows = this.rowsFrom(0);
    this.fields = numericFields(rows.slice(rows.length >> 1), this.length, reading);
  }

  /** The records of the usual length, from an index on. */
  rowsFrom(index: number): TextRecord[] {
    return this.records.slice(index).filter(({ cells }) => cells.length === this.length);
  }

  /** A record without its comment sign, unless that belongs to a row label such as "#1". */
  uncommented(index: number): TextRecord {
    const record = this.records[index];
    return this.isData(record) ? record : uncomment(record, this.delimiter);
  }

  /** Whether a record stands above the table. What could be a row of it never does. */
  isTitle(index: number): boolean {
    const record = this.records[index];
    const next = this.records.at(index + 1);
    if (next === undefined) {
      return false;
    }
    if (PREAMBLE.test(record.cells[0]) && !this.reading.isVariable?.(record.cells[0])) {
      return true;
    }
    if (this.isData(record)) {
      return false;
    }
    return isComment(record.cells) ? !this.namesColumns(record, next) : this.isProse(index);
  }

  /**
   * How many records from `index` on carry on the header, with units or descriptions. They have no
   * number where the rows do, and what they have there does not come again below.
   */
  countSubheaders(index: number): number {
    const continues = (record: TextRecord, k: number): boolean => {
      if (record.cells.every((cell) => /^[-–]*$/.test(cell))) {
        return true;
      }
      const below = this.records.slice(index + k + 1);
      const words = this.fields.filter(
        (j) => cellType(record.cells[j] ?? '', this.reading.na) === 'word',
      );
      const recurs = words.some((j) => below.some(({ cells }) => cells[j] === record.cells[j]));
      const alike =
        words.length > 1 &&
        words.every((j) => /^(<.*|n\.?d\.?|b[dq]l|missing|-+)$/i.test(record.cells[j]));
      const bounded = words.some((j) => /^[<>≤≥]?\s?\d+[.,]\d/.test(record.cells[j]));
      const wordy = 2 * words.length >= this.fields.length && words.length > 1;
      return (
        wordy &&
        this.fits(record) &&
        this.count(record, 'number') === 0 &&
        !recurs &&
        !alike &&
        !bounded
      );
    };
    const count = this.records
      .slice(index, index + MOST_SUBHEADERS + 1)
      .findIndex((record, k) => !continues(record, k));
    return Math.max(count, 0);
  }

  /** Whether a comment is the header, as NumPy writes it: the last one, with a name for each field. */
  private namesColumns(comment: TextRecord, next: TextRecord): boolean {
    const last = !isComment(next.cells) || this.isData(next);
    const names = uncomment(comment, this.delimiter).cells;
    return last && !this.isHeader(next) && extent(names) === extent(next.cells);
  }

  /** Whether words are a title: a better header follows them, or they are too few to be one. */
  private isProse(index: number): boolean {
    const [record, next] = this.records.slice(index, index + 2);
    const { cells } = record;
    const numeral = isNumeral(cells) && !isDate(cells[0]);
    if (numeral || !cells.some((cell) => cellType(cell, this.reading.na) === 'word')) {
      return false;
    }
    const phrase = /[\s:]/.test(cells[0]);
    const header = this.headerBelow(index);
    if (header !== undefined) {
      const setApart = next.line > record.line + 1 || (this.length === 1 && phrase);
      const fuller = filled(header) > filled(record) || extent(header.cells) > extent(cells);
      return setApart || fuller || !this.fits(record);
    }
    const alone = extent(cells) === 1 && this.length > 1;
    const namesColumn = this.length === 2 && cells.length === 1 && startsWithLabels([next]);
    const padded = this.length > 3 && cells[0].length > 1;
    return alone && !namesColumn && (phrase || padded || cells.length !== this.length);
  }

  private headerBelow(index: number): TextRecord | undefined {
    const below = this.records.slice(index + 1, index + MOST_TITLES);
    const data = below.findIndex((record) => this.isData(record));
    const headers = below.slice(0, Math.max(data, 0)).filter((record) => this.isHeader(record));
    return headers.at(-1);
  }

  private fits({ cells }: TextRecord): boolean {
    return cells.length >= this.length - 1 && extent(cells) <= this.length;
  }

  /** How many of the number columns hold a cell of this type. */
  private count({ cells }: TextRecord, type: CellType): number {
    const shift = Math.max(0, this.length - cells.length);
    return this.fields.filter((j) => cellType(cells[j - shift] ?? '', this.reading.na) === type)
      .length;
  }

  private isData(record: TextRecord): boolean {
    const full = record.cells.length === this.length;
    const commented =
      /^#+(\s|$)/.test(record.cells[0]) && !this.reading.isVariable?.(record.cells[0]);
    return full && !commented && 2 * this.count(record, 'number') > this.fields.length;
  }

  private isHeader(record: TextRecord): boolean {
    const { cells } = uncomment(record, this.delimiter);
    const names = { ...record, cells };
    return this.fits(names) && this.count(names, 'word') > this.count(names, 'number');
  }
}
