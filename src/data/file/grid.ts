/** The cells of a file, row by row, in eight bytes each. */

/** The high word of a quiet NaN. */
const TEXT_TAG = 0x7ff80000;
const [LOW_WORD, HIGH_WORD] = new Uint32Array(Float64Array.of(1).buffer)[0] === 0 ? [0, 1] : [1, 0];

/** Beyond this many, texts are labels that do not repeat, and looking them up would save nothing. */
const MOST_SHARED_TEXTS = 1 << 16;

/**
 * A number is stored as itself, and a text as a NaN whose low word points into a list. So nothing
 * has to be known about a column while the file is read, and variables may lie in rows or columns.
 */
export class Grid {
  rows = 0;
  values: Float64Array;
  /** By field: whether any row has ever held text there. */
  readonly hasText: Uint8Array;
  private words: Uint32Array;
  private readonly texts: string[] = [];
  private readonly textCodes = new Map<string, number>();
  /** Only the rows whose line does not follow from the row before. */
  private readonly jumpRows: number[] = [];
  private readonly jumpLines: number[] = [];
  private nextLine = 0;

  constructor(
    readonly width: number,
    expectedRows: number,
  ) {
    this.values = new Float64Array(width * Math.max(1, expectedRows));
    this.words = new Uint32Array(this.values.buffer);
    this.hasText = new Uint8Array(width);
  }

  /** Returns the index of the new row's first cell. */
  addRow(line: number): number {
    const start = this.rows * this.width;
    if (start === this.values.length) {
      const larger = new Float64Array(this.width * Math.ceil(1.5 * this.rows));
      const words = new Uint32Array(larger.buffer);
      words.set(this.words);
      this.values = larger;
      this.words = words;
    }
    if (line !== this.nextLine) {
      this.jumpRows.push(this.rows);
      this.jumpLines.push(line);
    }
    this.nextLine = line + 1;
    this.rows++;
    return start;
  }

  setText(index: number, text: string): void {
    let code = this.textCodes.get(text);
    if (code === undefined) {
      // V8 keeps a long substring as a view, which would keep the whole file's text alive.
      const copy = text.length > 12 ? Buffer.from(text).toString() : text;
      code = this.texts.push(copy) - 1;
      if (this.textCodes.size < MOST_SHARED_TEXTS) {
        this.textCodes.set(copy, code);
      }
    }
    this.hasText[index % this.width] = 1;
    this.words[2 * index + LOW_WORD] = code;
    this.words[2 * index + HIGH_WORD] = TEXT_TAG;
  }

  /** A cell's text, or the shortest spelling of its number. */
  text(index: number): string {
    const value = this.values[index];
    return Number.isNaN(value) ? this.texts[this.words[2 * index + LOW_WORD]] : String(value);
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
}
