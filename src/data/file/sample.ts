/** Tells the titles and comments above a table from its header and its rows. */
import { type CellType, cellType, countType, isDate } from './cells';
import { isComment, isNumeral, usualLength } from './dialect';
import { numericFields, type Reading, startsWithLabels } from './header';
import { extent, SPACES, type TextRecord } from './records';

/** How far below a title its table's header may be. */
const MOST_TITLES = 50;

/** Excel's line about the delimiter, and the fence around a table copied from Markdown. */
const PREAMBLE = /^(sep=.?$|```)/;

/** The first field does not count: over row labels a header is often blank. */
function filled(record: TextRecord): number {
  return record.cells.slice(1).filter((cell) => cell !== '').length;
}

/** NumPy writes "# " before a header. */
function uncomment(record: TextRecord, delimiter: string): TextRecord {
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
    private readonly delimiter: string,
    private readonly reading: Reading,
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
    if (PREAMBLE.test(record.cells[0])) {
      return true;
    }
    if (this.isData(record)) {
      return false;
    }
    return isComment(record.cells) ? !this.namesColumns(record, next) : this.isProse(index);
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
    if (numeral || countType(cells, 'word', this.reading.na) === 0) {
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
    const commented = /^#+(\s|$)/.test(record.cells[0]);
    return full && !commented && 2 * this.count(record, 'number') > this.fields.length;
  }

  private isHeader(record: TextRecord): boolean {
    const { cells } = uncomment(record, this.delimiter);
    const names = { ...record, cells };
    return this.fits(names) && this.count(names, 'word') > this.count(names, 'number');
  }
}
