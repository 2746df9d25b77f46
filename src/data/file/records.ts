/** From text to records of fields. Papa Parse does the splitting; this keeps count of the lines. */
import Papa from 'papaparse';
import { checkText, countOccurrences, fileError } from './text';

/** Stands for any run of spaces and tabs. */
export const SPACES = ' ';

const LONGEST_RECORD = 1 << 26;

export interface Syntax {
  delimiter: string;
  /** With CRLF this is LF, and the CR is trimmed with the padding: files may mix the two. */
  newline: '\n' | '\r';
}

export interface TextRecord {
  /** Without padding. */
  cells: string[];
  line: number;
  /** How many quotation marks it was written with. */
  quotes: number;
}

interface ParsedRecord {
  fields: string[];
  start: number;
  end: number;
  badQuotes: boolean;
}

/** Visits the records that a newline completes, and returns how much text they took. */
function parse(text: string, syntax: Syntax, visit: (record: ParsedRecord) => void): number {
  const spaced = syntax.delimiter === SPACES;
  let start = 0;
  const step = (result: Papa.ParseStepResult<string[][]>): void => {
    const fields = spaced ? result.data[0].filter((field) => field.trim() !== '') : result.data[0];
    visit({ fields, start, end: result.meta.cursor, badQuotes: result.errors.length > 0 });
    start = result.meta.cursor;
  };
  const parser = new Papa.Parser({ delimiter: syntax.delimiter, newline: syntax.newline, step });
  parser.parse(spaced ? text.replaceAll('\t', ' ') : text, 0, true);
  return start;
}

/** A field without its padding or the quotes that padding hides, and with accents composed. */
export function cleanCell(field: string): string {
  const text = field.trim().normalize();
  const padded = field.startsWith(' ') && text.length > 1;
  return padded && text.startsWith('"') && text.endsWith('"') ? text.slice(1, -1).trim() : text;
}

/** How many fields there are up to the last one that holds something. */
export function extent(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1;
}

/** The records of a short text that are not blank. It never fails, so a syntax can be tried out. */
export function splitRecords(text: string, syntax: Syntax, firstLine = 1): TextRecord[] {
  const records: TextRecord[] = [];
  let line = firstLine;
  parse(text, syntax, ({ fields, start, end }) => {
    const cells = fields.map(cleanCell);
    const source = text.slice(start, end);
    if (cells.some((cell) => cell !== '')) {
      records.push({ cells, line, quotes: countOccurrences(source, '"') });
    }
    line += countOccurrences(source, syntax.newline);
  });
  return records;
}

/** Takes a file's text piece by piece, and hands on each record's raw fields and first line. */
export class RecordStream {
  private pending = '';
  /** An unfinished record is tried again once it has doubled, which keeps the cost linear. */
  private retryLength = 0;

  constructor(
    private readonly file: string,
    private readonly syntax: Syntax,
    private line: number,
    private readonly visit: (fields: string[], line: number) => void,
  ) {}

  write(piece: string): void {
    this.pending += piece;
    const mayBeWhole = piece.includes(this.syntax.newline) || this.pending.length > LONGEST_RECORD;
    if (mayBeWhole && this.pending.length >= this.retryLength) {
      this.flush();
    }
  }

  end(): void {
    this.pending += this.syntax.newline;
    this.flush();
    if (this.pending !== '') {
      throw this.quoteError();
    }
  }

  private flush(): void {
    const text = this.pending;
    const { newline } = this.syntax;
    checkText(this.file, text, this.line, newline);
    const used = parse(text, this.syntax, ({ fields, start, end, badQuotes }) => {
      if (badQuotes) {
        throw this.quoteError();
      }
      this.visit(fields, this.line);
      this.line += countOccurrences(text, newline, start, end);
    });
    this.pending = text.slice(used);
    this.retryLength = Math.min(2 * this.pending.length, LONGEST_RECORD + 1);
    if (this.pending.length > LONGEST_RECORD) {
      throw this.pending.includes(newline)
        ? this.quoteError()
        : longLineError(this.file, this.line);
    }
  }

  private quoteError(): Error {
    const message =
      'a quotation mark opens a field but none closes it. ' +
      'Close it, and double any quotation mark inside the field.';
    return fileError(this.file, 'bad-quotes', message, this.line);
  }
}

function longLineError(file: string, line: number): Error {
  const message = 'the line is longer than the limit of 64 MB. Save the table with fewer columns.';
  return fileError(file, 'too-large', message, line);
}
