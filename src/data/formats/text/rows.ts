/** Reads a text's rows into a grid. No string is made for a number. */
import type { Monitor } from '../../../model/core/monitor';
import { Arena, withArena } from '../../../numerics/arena';
import { kernels } from '../../../numerics/wasm';
import { fileError } from '../../file-error';
import type { ByteStream } from '../bytes';
import type { RowPlan } from '../format';
import type { Grid } from '../grid';
import { bandRows, LONGEST_LINE, longLineError } from '../limits';
import { byteArray } from '../numbers';
import { checkText } from './decode';
import { Splitter, type Syntax } from './records';
import { TextCells } from './text-cells';

/** Small enough to stay in the processor's cache. */
const PIECE_BYTES = 1 << 18;

function quoteError(file: string, line: number): Error {
  const message =
    'a quotation mark opens a field but none closes it. ' +
    'Close it, and double any quotation mark inside the field.';
  return fileError(file, 'bad-quotes', message, line);
}

/** The kernel fills a band of rows, which is turned into the grid's columns once it is full. */
class RowReader {
  private readonly band: Float64Array;
  private readonly capacity: number;
  private rowsInBand = 0;
  private readonly texts: TextCells;
  private readonly stoppedAt: Int32Array;

  constructor(
    arena: Arena,
    private readonly grid: Grid,
    private readonly plan: RowPlan,
    private readonly syntax: Syntax,
    public line: number,
  ) {
    this.capacity = bandRows(grid.width);
    this.band = arena.dirtyVector(this.capacity * grid.width);
    this.texts = new TextCells(arena, grid, plan, this.band);
    this.stoppedAt = arena.indices(1);
  }

  /** Reads the finished records of some whole lines, and says how many bytes they took. */
  read(arena: Arena, text: Buffer): number {
    const { plan, syntax, grid } = this;
    const splitter = new Splitter(arena, text, syntax);
    const inPlace = /^[^-+eE\P{ASCII}]$/u.test(syntax.delimiter) && syntax.delimiter !== plan.mark;
    kernels.useColumns(grid.width, plan.mark.charCodeAt(0), plan.mayHaveLabels, inPlace);
    this.texts.prepare(text.length);

    let at = 0;
    while (at < text.length) {
      if (this.rowsInBand === this.capacity) {
        this.texts.store(grid.rows - this.rowsInBand);
        this.storeBand();
      }
      const next = this.line < plan.dataLine ? at : this.readRows(text, at, false);
      const stopped = next < text.length && this.rowsInBand < this.capacity;
      at = stopped ? this.readOddRecord(splitter, text, next) : next;
      if (stopped && at === next) {
        break;
      }
    }
    this.texts.store(grid.rows - this.rowsInBand);
    return at;
  }

  storeBand(): void {
    const { grid, rowsInBand } = this;
    const cells = this.band.subarray(0, rowsInBand * grid.width);
    grid.writeRows(grid.rows - rowsInBand, rowsInBand, cells);
    this.rowsInBand = 0;
  }

  /** Reads plain rows while there is room, or else one that is `vouched` for. Gives where they end. */
  private readRows(text: Buffer, at: number, vouched: boolean): number {
    const start = text.byteOffset;
    const rows = kernels.readRows(
      start + at,
      start + text.length,
      this.band.byteOffset + 8 * this.rowsInBand * this.grid.width,
      vouched ? 1 : this.capacity - this.rowsInBand,
      vouched,
      this.stoppedAt.byteOffset,
    );
    if (rows > 0) {
      this.grid.addRows(rows, this.line);
      this.rowsInBand += rows;
      this.line += rows;
    }
    return (this.stoppedAt[0] >>> 0) - start;
  }

  /** Gives where the record ends, or `at` if it is unfinished. */
  private readOddRecord(splitter: Splitter, text: Buffer, at: number): number {
    const { plan, grid, line } = this;
    const record = splitter.recordAt(at);
    if (record === undefined) {
      return at;
    }
    if (record.strayQuote) {
      throw quoteError(grid.file, line);
    }
    if (line >= plan.dataLine && plan.isRow(record.cells(), line, grid.rows)) {
      this.readRows(text, at, true);
    }
    this.line = line + record.lines;
    return record.next;
  }
}

/** `line` is that at which `bytes` start. `monitor` is told how many rows have been read. */
export async function readRows(
  bytes: ByteStream,
  line: number,
  syntax: Syntax,
  plan: RowPlan,
  grid: Grid,
  monitor: Monitor,
): Promise<void> {
  const { file } = bytes;
  const newline = syntax.newline.charCodeAt(0);
  const arena = new Arena();
  try {
    const reader = new RowReader(arena, grid, plan, syntax, line);
    let piece = byteArray(arena, PIECE_BYTES);
    /** The start of a record that the last piece left unfinished. */
    let held = 0;
    for (let ended = false; !ended; monitor(grid.rows)) {
      let length = held + (await bytes.read(piece.subarray(held)));
      ended = length < piece.length;
      if (ended) {
        piece[length++] = newline;
      }
      const lines = piece.subarray(0, piece.lastIndexOf(newline, length - 1) + 1);
      checkText(file, lines, reader.line, syntax.newline);
      const used = withArena((scratch) => reader.read(scratch, lines));
      held = length - used;
      if ((ended && held > 0) || held > LONGEST_LINE) {
        throw (used < lines.length ? quoteError : longLineError)(file, reader.line);
      }
      // Doubling keeps the cost of a long record linear.
      const next = 2 * held > piece.length ? byteArray(arena, 2 * piece.length) : piece;
      piece.copy(next, 0, used, length);
      piece = next;
    }
    reader.storeBand();
  } finally {
    arena.release();
  }
}
