/** The cells of a file, variable by variable. */
import type { Place } from '../../model/core/errors';
import { checkCellCount, MOST_CELLS } from './limits';
import { Loan, type LoanRequest } from './loan';

/** Beyond this many, texts are labels that do not repeat, and looking them up would save nothing. */
const MOST_SHARED_TEXTS = 1 << 14;

/**
 * On shared memory, with room for a design that its factors make larger than the table. Room that is
 * never written to takes no memory.
 */
function allocate(cells: number): Float64Array {
  const room = Math.max(cells, Math.min(3 * cells, MOST_CELLS));
  return new Float64Array(new SharedArrayBuffer(room * Float64Array.BYTES_PER_ELEMENT));
}

/** Of the numbers that are present. */
export interface Range {
  min: number;
  max: number;
}

/**
 * A number is stored as itself, and a text as NaN with a code beside it. So nothing has to be known
 * about a column while the file is read. A variable's cells lie together, as in a design matrix,
 * which can therefore be made of the same memory: see `lend`.
 */
export class Grid {
  rows = 0;
  /** A cell's index is `row * rowStep + field * fieldStep`. */
  rowStep = 1;
  fieldStep = 1;

  private capacity = 0;
  private values: Float64Array = new Float64Array(0);
  /** Positions in `texts`, once there is one. Only the pages that hold some take memory. */
  private codes = new Int32Array(0);
  private readonly texts: string[] = [];
  private readonly textCodes = new Map<string, number>();
  /** By code, and all zero between uses. */
  private tally = new Int32Array(0);
  /** By variable: whether it has ever held text. */
  private hasText = new Uint8Array(0);
  /** By field: the least and the largest number in the first `rangedRows`, or NaN once one has changed. */
  private readonly ranges: Float64Array;
  private rangedRows = 0;
  /** Set once a design shares `values`, which must then never change. */
  private loan?: Loan;
  /** Only the rows whose line does not follow from the row before. */
  private readonly jumpRows: number[] = [];
  private readonly jumpLines: number[] = [];
  private nextLine = 0;

  /** `transposed` says that the variables are the rows. */
  constructor(
    readonly file: string,
    readonly width: number,
    expectedRows: number,
    private readonly transposed = false,
  ) {
    this.reserve(Math.max(1, expectedRows));
    this.ranges = new Float64Array(transposed ? 0 : 2 * width);
  }

  /** Adds rows that stand on consecutive lines. Each of their cells must then be written. */
  addRows(count: number, line: number): void {
    const rows = this.rows + count;
    checkCellCount(this.file, rows, this.width);
    if (rows > this.capacity) {
      this.reserve(Math.max(rows, 2 * this.capacity));
    }
    if (line !== this.nextLine) {
      this.jumpRows.push(this.rows);
      this.jumpLines.push(line);
    }
    this.nextLine = line + count;
    this.rows = rows;
  }

  indexOf(row: number, field: number): number {
    return row * this.rowStep + field * this.fieldStep;
  }

  /** Writes whole rows of numbers, given one row after another. */
  writeRows(firstRow: number, count: number, numbers: ArrayLike<number>): void {
    const { values, width, rowStep } = this;
    if (this.transposed) {
      values.set(numbers, firstRow * rowStep);
      return;
    }
    for (let field = 0; field < width; field++) {
      this.writeField(field, firstRow, count, numbers);
    }
    this.rangedRows += count;
  }

  /** The range of a whole variable, if it is known without a look at its cells. */
  knownRange(start: number, length: number): Range | undefined {
    const field = start / this.stride;
    const [min, max] = [this.ranges[2 * field], this.ranges[2 * field + 1]];
    return length === this.rangedRows && min <= max ? { min, max } : undefined;
  }

  set(index: number, content: number | string): void {
    this.willChange(index);
    if (typeof content === 'number') {
      this.values[index] = content;
    } else {
      this.values[index] = NaN;
      const code = this.codeOf(content);
      this.codes[index] = code;
      this.hasText[Math.floor(index / this.stride)] = 1;
    }
  }

  /** A new code, for a text that is not expected to recur. */
  addText(text: string): number {
    if (this.codes.length === 0) {
      this.codes = new Int32Array(this.capacity * this.width);
    }
    return this.texts.push(text) - 1;
  }

  codeOf(text: string): number {
    let code = this.textCodes.get(text);
    if (code === undefined) {
      code = this.addText(text);
      if (this.textCodes.size < MOST_SHARED_TEXTS) {
        this.textCodes.set(text, code);
      }
    }
    return code;
  }

  /** Gives a cell its text. Its number must be NaN, or be written as NaN later. */
  setCode(row: number, field: number, code: number): void {
    this.codes[this.indexOf(row, field)] = code;
    this.hasText[this.transposed ? row : field] = 1;
  }

  /** NaN where the cell holds text. */
  value(index: number): number {
    return this.loan?.moved ? this.loan.value(index) : this.values[index];
  }

  /** A cell's text, or the shortest spelling of its number. */
  text(index: number): string {
    const value = this.value(index);
    return Number.isNaN(value) ? this.texts[this.codes[index]] : String(value);
  }

  /** Some cells of one variable, not to be changed, if they can be had without a copy. */
  view(start: number, length: number): Float64Array | undefined {
    return this.loan?.moved
      ? this.loan.view(start, length)
      : this.values.subarray(start, start + length);
  }

  /** False if these two cells belong to one variable, which holds no text. */
  mayHaveText(first: number, last: number): boolean {
    const variable = Math.floor(first / this.stride);
    return this.hasText[variable] === 1 || last >= (variable + 1) * this.stride;
  }

  /** For a slice's `values`. Cells are counted by their codes, so each text is looked up once. */
  countTexts(start: number, step: number, values: Float64Array): Map<string, number> {
    const { texts } = this;
    const tally = this.emptyTally();
    const counts = new Map<string, number>();
    for (const code of tallyCodes(values, this.codes.subarray(start), step, tally)) {
      counts.set(texts[code], (counts.get(texts[code]) ?? 0) + tally[code]);
      tally[code] = 0;
    }
    return counts;
  }

  /** For a slice's `values`: each cell's number, or else what `meaningOf` makes of its text. */
  translate(
    start: number,
    step: number,
    values: Float64Array,
    meaningOf: (text: string) => number,
    out: Float64Array,
  ): Float64Array {
    const codes = this.codes.subarray(start);
    const positions = this.emptyTally();
    const met = tallyCodes(values, codes, step, positions);
    met.forEach((code, position) => (positions[code] = position));
    const meanings = Float64Array.from(met, (code) => meaningOf(this.texts[code]));
    for (let i = 0; i < values.length; i++) {
      out[i] = Number.isNaN(values[i]) ? meanings[positions[codes[i * step]]] : values[i];
    }
    met.forEach((code) => (positions[code] = 0));
    return out;
  }

  /** Replaces the numbers of a run of cells. Where one is NaN, the cell keeps its text. */
  write(start: number, step: number, numbers: Float64Array): void {
    this.willChange(start);
    const { values } = this;
    if (step === 1) {
      values.set(numbers, start);
      return;
    }
    this.rangedRows = 0;
    for (let i = 0; i < numbers.length; i++) {
      values[start + i * step] = numbers[i];
    }
  }

  someText(test: (text: string) => boolean): boolean {
    return this.texts.some(test);
  }

  line(row: number): number {
    let [low, high] = [0, this.jumpRows.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = this.jumpRows[middle] <= row ? [middle, high] : [low, middle];
    }
    return this.jumpLines[low] + row - this.jumpRows[low];
  }

  place(index: number): Place {
    const [variable, position] = [Math.floor(index / this.stride), index % this.stride];
    const [row, field] = this.transposed ? [variable, position] : [position, variable];
    return { file: this.file, line: this.line(row), column: field + 1 };
  }

  /**
   * A design matrix made of this grid's memory, whose other columns hold leftovers; or nothing, if a
   * copy is the better way. The grid reads as before. An earlier design keeps the memory that it has.
   */
  lend(request: LoanRequest): Float64Array | undefined {
    const shape = { stride: this.stride, variables: this.hasText.length };
    if (!Loan.suits(request, shape, this.values.length)) {
      return undefined;
    }
    if (this.loan && !this.loan.serves(request)) {
      this.takeBack();
    }
    this.loan ??= new Loan(this.values, shape, request);
    return this.loan.matrix;
  }

  /** From one variable to the next. */
  private get stride(): number {
    return this.transposed ? this.width : this.capacity;
  }

  /** The range is found on the way, while the numbers are in the processor's cache. */
  private writeField(field: number, row: number, count: number, numbers: ArrayLike<number>): void {
    const { values, ranges, width } = this;
    let min = row === 0 ? Infinity : ranges[2 * field];
    let max = row === 0 ? -Infinity : ranges[2 * field + 1];
    const start = this.indexOf(row, field);
    for (let to = start, from = field; to < start + count; to++, from += width) {
      const value = numbers[from];
      values[to] = value;
      min = value < min ? value : min;
      max = value > max ? value : max;
    }
    ranges[2 * field] = min;
    ranges[2 * field + 1] = max;
  }

  private willChange(index: number): void {
    if (this.loan) {
      this.takeBack();
    }
    if (!this.transposed) {
      this.ranges[2 * Math.floor(index / this.stride)] = NaN;
    }
  }

  private emptyTally(): Int32Array {
    if (this.tally.length < this.texts.length) {
      this.tally = new Int32Array(2 * this.texts.length);
    }
    return this.tally;
  }

  private takeBack(): void {
    const cells = this.capacity * this.width;
    const values = allocate(cells);
    for (let index = 0; index < cells; index++) {
      values[index] = this.value(index);
    }
    this.values = values;
    this.loan = undefined;
  }

  private reserve(capacity: number): void {
    const { values, codes, hasText, stride, width, transposed } = this;
    this.capacity = capacity;
    [this.rowStep, this.fieldStep] = transposed ? [width, 1] : [1, capacity];
    this.values = allocate(capacity * width);
    this.codes = new Int32Array(codes.length > 0 ? capacity * width : 0);
    this.hasText = new Uint8Array(transposed ? capacity : width);
    this.hasText.set(hasText);
    hasText.forEach((holdsText, variable) => {
      const [from, to] = [variable * stride, variable * this.stride];
      this.values.set(values.subarray(from, from + stride), to);
      if (holdsText) {
        this.codes.set(codes.subarray(from, from + stride), to);
      }
    });
  }
}

/** Counts each code among the cells that hold text, and gives the codes as they first occur. */
function tallyCodes(
  values: Float64Array,
  codes: Int32Array,
  step: number,
  tally: Int32Array,
): number[] {
  const met: number[] = [];
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i]) && tally[codes[i * step]]++ === 0) {
      met.push(codes[i * step]);
    }
  }
  return met;
}
