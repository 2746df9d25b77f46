/** Takes the cells that the kernel did not read as numbers. A text that recurs is decoded once. */
import type { Arena } from '../../../numerics/arena';
import { kernels } from '../../../numerics/wasm';
import type { RowPlan } from '../format';
import type { Grid } from '../grid';
import { byteArray, storedNumber } from '../numbers';
import { cellsIn } from './records';

/** As in numerics/assembly/records.ts. */
const RECENT_TEXTS = 16384;

/** Past this many, the texts so far are forgotten. */
const REMEMBERED_BYTES = 1 << 18;

const UNSEEN = -1;
/** A few of the kernel's texts are numbers after all: oddly padded, or hard to round. */
const NUMBER = -2;

export class TextCells {
  /** For each cell of the band that the kernel left: its address, and its text's number. */
  private readonly cells: Int32Array;
  private readonly recent: Int32Array;
  private bytes: Buffer = Buffer.alloc(0);
  private used = 0;
  /** By a text's number: itself, and its code in the grid. */
  private texts: string[] = [];
  private codes = new Int32Array(0);

  constructor(
    private readonly arena: Arena,
    private readonly grid: Grid,
    private readonly plan: RowPlan,
    private readonly band: Float64Array,
  ) {
    const { buffer, byteOffset } = arena.dirtyVector(band.length);
    this.cells = new Int32Array(buffer, byteOffset, 2 * band.length);
    this.recent = arena.indices(2 * RECENT_TEXTS);
  }

  /** Readies the kernel for a piece of this length. Another file may have used it since the last. */
  prepare(length: number): void {
    // An odd record is read twice.
    const needed = REMEMBERED_BYTES + 2 * length;
    const outgrown = needed > this.bytes.length;
    if (outgrown) {
      this.bytes = byteArray(this.arena, 2 * needed);
    }
    if (outgrown || this.used > REMEMBERED_BYTES) {
      this.used = 0;
      this.texts.length = 0;
    }
    kernels.useTexts(this.bytes.byteOffset, this.used, this.texts.length, this.recent.byteOffset);
    kernels.useTextCells(this.cells.byteOffset);
  }

  /** Settles the cells that the kernel has left since the last call. The band starts at `firstRow`. */
  store(firstRow: number): void {
    const used = kernels.textBytes();
    const known = this.texts.length;
    for (const text of cellsIn(this.bytes, this.used, used)) {
      this.texts.push(text);
    }
    this.used = used;
    if (this.texts.length > this.codes.length) {
      const codes = new Int32Array(2 * this.texts.length);
      codes.set(this.codes);
      this.codes = codes;
    }
    this.codes.fill(UNSEEN, known, this.texts.length);
    this.settle(firstRow, 2 * kernels.textCellCount());
    kernels.useTextCells(this.cells.byteOffset);
  }

  private settle(firstRow: number, end: number): void {
    const { grid, cells, codes } = this;
    const { width } = grid;
    const bandAt = this.band.byteOffset | 0;
    // The cells come in order, so the row is found by stepping.
    let row = firstRow;
    let rowStart = 0;
    for (let k = 0; k < end; k += 2) {
      const cell = (cells[k] - bandAt) >>> 3;
      const text = cells[k + 1];
      for (; cell >= rowStart + width; rowStart += width) {
        row++;
      }
      const field = cell - rowStart;
      const code = codes[text] === UNSEEN ? this.judge(text, field) : codes[text];
      if (code === NUMBER) {
        this.band[cell] = storedNumber(this.texts[text], this.plan.mark);
      } else {
        grid.setCode(row, field, code);
      }
    }
  }

  /** The kernel gives each label a number of its own. */
  private judge(number: number, field: number): number {
    const { grid, plan } = this;
    const text = this.texts[number];
    if (field === 0 && plan.mayHaveLabels) {
      return grid.addText(text);
    }
    this.codes[number] = Number.isNaN(storedNumber(text, plan.mark)) ? grid.codeOf(text) : NUMBER;
    return this.codes[number];
  }
}
