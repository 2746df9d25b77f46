/** Reads a file's cells in one pass, before anything is decided about its columns. */
import { countOf, formatCount } from '../../model/format';
import type { Monitor } from '../../model/monitor';
import type { Notice } from '../../model/notice';
import { otherMark, quoted } from './cells';
import { type Decimal, isComment, requiredMark } from './dialect';
import { checkSkippedEnough, dropTotals, isNote } from './footer';
import { Grid } from './grid';
import { readHead } from './head';
import { isIdentifierName, isIndexName } from './labels';
import { detectLayout, type FileOptions, type Layout, raggedError } from './layout';
import { checkColumnCount, expectRows, mostRowsOf, tooManyCells } from './limits';
import { parseNumber } from './numbers';
import { cleanCell, extent, RecordStream } from './records';
import { fileError, fileState, readText } from './text';

export interface Sheet {
  file: string;
  layout: Layout;
  grid: Grid;
  /** Whether it goes with another file, to which the user's options belong. */
  companion: boolean;
  notices: Notice[];
}

interface HeldRecord {
  fields: string[];
  line: number;
}

const WHOLE_NUMBER = /^(0|[1-9]\d{0,14})$/;
const MOST_NOTES = 100;

/** A row may have a label such as "#12", or start with "#N/A". */
function isCommentRow(fields: readonly string[], width: number): boolean {
  const cells = fields.map(cleanCell);
  return (
    isComment(cells) && (cells.length < width || extent(cells) === 1 || /^#+(\s|$)/.test(cells[0]))
  );
}

/** Sorts records into rows, blanks, comments and notes, and stores the rows. */
class RowCollector {
  /** Records that are notes if the file ends with them, and rows if it does not. */
  readonly held: HeldRecord[] = [];
  comments = 0;
  private lastRowLine = 0;
  private blankLine = 0;

  constructor(
    private readonly sheet: Sheet,
    private readonly mostRows: number,
    /** The last records that the user wants left out, whatever they hold. */
    private readonly skipLast: number | undefined,
    /** Labels such as "007" and "1.10" must keep their spelling. */
    private readonly mayHaveLabels: boolean,
  ) {}

  take(fields: string[], line: number): void {
    const { width } = this.sheet.grid;
    const written = extent(fields);
    if (written === 0) {
      this.blankLine = line;
      return;
    }
    if (fields[0].startsWith('#') && isCommentRow(fields, width)) {
      this.comments++;
      return;
    }
    const afterGap = this.blankLine > this.lastRowLine || this.held.length > 0;
    const note = written !== width && isNote(fields.map(cleanCell), this.sheet.layout, afterGap);
    const keep = this.skipLast ?? (note ? MOST_NOTES : 0);
    this.held.push({ fields, line });
    while (this.held.length > keep) {
      this.store(this.held.shift() as HeldRecord);
    }
  }

  private store({ fields, line }: HeldRecord): void {
    const { file, grid, layout } = this.sheet;
    const { width } = grid;
    if (fields.length < width || (fields.length > width && extent(fields) > width)) {
      throw raggedError(file, line, fields.length, width);
    }
    if (grid.rows === this.mostRows) {
      const rows = formatCount(this.mostRows);
      throw tooManyCells(file, `more than ${rows} rows of ${formatCount(width)} fields`);
    }
    const start = grid.addRow(line);
    const { values } = grid;
    const { mark } = layout.decimal;
    for (let field = 0; field < width; field++) {
      const value = parseNumber(fields[field], mark);
      if (Number.isFinite(value)) {
        values[start + field] = value;
      } else {
        this.storeUnusual(start + field, cleanCell(fields[field]));
      }
    }
    if (this.mayHaveLabels && !WHOLE_NUMBER.test(fields[0])) {
      grid.setText(start, cleanCell(fields[0]));
    }
    this.lastRowLine = line;
  }

  private storeUnusual(index: number, text: string): void {
    const { grid, layout } = this.sheet;
    const value = parseNumber(text, layout.decimal.mark);
    if (Number.isFinite(value)) {
      grid.values[index] = value;
    } else {
      grid.setText(index, text);
    }
  }
}

function finish(sheet: Sheet, { held: notes, comments }: RowCollector, options: FileOptions): void {
  const { file, grid, layout, notices } = sheet;
  if (grid.rows === 0) {
    const message = options.skipLast
      ? 'no rows are left after --skip-last.'
      : 'there is a header, but no rows of data below it.';
    throw fileError(file, 'empty-file', message);
  }
  if (comments > 0) {
    const message = `Left out as comments: ${countOf(comments, 'line')} starting with #.`;
    notices.push({ code: 'comments-dropped', message });
  }
  if (options.skipLast && !options.transpose) {
    checkSkippedEnough(file, grid, options.skipLast);
  }
  if (options.skipLast !== undefined) {
    return;
  }
  notices.push(
    ...dropTotals(file, grid, layout.decimal.mark, options.transpose === true || sheet.companion),
  );
  if (notes.length > 0) {
    const text = quoted(notes[0].fields.join(' ').trim());
    const message = `The text below the table, from line ${notes[0].line} (${text}), was left out.`;
    notices.push({ code: 'notes-dropped', message });
  }
}

/**
 * The other decimal mark, if the first lines left it open and a later cell needs it. Once a fraction
 * has been read, that cell is more likely a slip, and is left to be reported.
 */
function lateDecimal({ grid, layout: { decimal } }: Sheet): Decimal | undefined {
  const mark = otherMark(decimal.mark);
  const needed =
    decimal.basis === 'custom' &&
    grid.someText((text) => text.includes(mark) && requiredMark(text) === mark) &&
    !grid.values.subarray(0, grid.rows * grid.width).some((value) => Math.abs(value % 1) > 0);
  return needed ? { mark, basis: 'cells' } : undefined;
}

export async function readSheet(
  file: string,
  options: FileOptions,
  monitor: Monitor,
  settled?: Decimal,
): Promise<Sheet> {
  const { size, stamp } = await fileState(file);
  const pieces = readText(file, options.encoding);
  try {
    const head = await readHead(file, pieces, options.skip);
    const layout = detectLayout(file, head, options, settled);
    checkColumnCount(file, layout.width);

    const firstName = layout.header?.[0];
    const named =
      firstName !== undefined && (isIndexName(firstName) || isIdentifierName(firstName));
    const labelled = options.rowNames ?? named;
    const mostRows = mostRowsOf(layout.width);
    const grid = new Grid(layout.width, await expectRows(file, size, head, layout, mostRows));
    const sheet = {
      file,
      layout,
      grid,
      companion: options.companion === true,
      notices: [...layout.notices],
    };

    const rows = new RowCollector(sheet, mostRows, options.skipLast, labelled);
    const stream = new RecordStream(file, layout, head.line, (fields, line) => {
      if (line >= layout.dataLine) {
        rows.take(fields, line);
      }
    });
    let length = head.text.length;
    stream.write(head.text);
    for await (const piece of pieces) {
      length += piece.length;
      monitor(size > 0 ? Math.min(1, length / size) : undefined);
      stream.write(piece);
    }
    if ((await fileState(file)).stamp !== stamp) {
      throw fileError(file, 'file-changed', 'the file changed while it was read. Try again.');
    }
    stream.end();
    // A pipe, whose size is 0, cannot be read again.
    const late = size > 0 ? lateDecimal(sheet) : undefined;
    if (late) {
      return await readSheet(file, options, monitor, late);
    }
    finish(sheet, rows, options);
    return sheet;
  } finally {
    await pieces.return();
  }
}
