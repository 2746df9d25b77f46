import type { Place } from '../../model/core/errors';
import type { Grid, Range } from './grid';

/** The cells of one variable: a column of a grid, or a row when the table is transposed. */
export class GridSlice {
  constructor(
    readonly grid: Grid,
    readonly start: number,
    readonly step: number,
    readonly length: number,
  ) {}

  static column(grid: Grid, field: number, rows = grid.rows): GridSlice {
    return new GridSlice(grid, grid.indexOf(0, field), grid.rowStep, rows);
  }

  static row(grid: Grid, row: number, firstField = 0): GridSlice {
    return new GridSlice(
      grid,
      grid.indexOf(row, firstField),
      grid.fieldStep,
      grid.width - firstField,
    );
  }

  /** NaN where the cell holds text. */
  value(i: number): number {
    return this.grid.value(this.start + i * this.step);
  }

  text(i: number): string {
    return this.grid.text(this.start + i * this.step);
  }

  set(i: number, content: number | string): void {
    this.grid.set(this.start + i * this.step, content);
  }

  /** The quick way to scan the values. It seldom copies, so it must be neither changed nor kept. */
  view(): Float64Array {
    return (this.step === 1 ? this.grid.view(this.start, this.length) : undefined) ?? this.read();
  }

  /** The values of the given rows, or of all. `out` may be longer. */
  read(
    rows?: Int32Array,
    out: Float64Array = new Float64Array((rows ?? this).length),
  ): Float64Array {
    const { length } = rows ?? this;
    const whole = !rows && this.step === 1 && this.grid.view(this.start, length);
    if (whole) {
      out.set(whole);
      return out;
    }
    for (let i = 0; i < length; i++) {
      out[i] = this.value(rows === undefined ? i : rows[i]);
    }
    return out;
  }

  range(): Range {
    const known = this.step === 1 && this.grid.knownRange(this.start, this.length);
    if (known) {
      return known;
    }
    let min = Infinity;
    let max = -Infinity;
    const values = this.view();
    for (let i = 0; i < values.length; i++) {
      min = values[i] < min ? values[i] : min;
      max = values[i] > max ? values[i] : max;
    }
    return { min, max };
  }

  /** Known without a look at the cells. */
  mayHaveText(): boolean {
    return this.grid.mayHaveText(this.start, this.start + (this.length - 1) * this.step);
  }

  /** The rows that hold text. */
  textRows(): number[] {
    const { length } = this;
    const rows: number[] = [];
    if (this.mayHaveText()) {
      const values = this.view();
      for (let i = 0; i < length; i++) {
        if (Number.isNaN(values[i])) {
          rows.push(i);
        }
      }
    }
    return rows;
  }

  /** Each distinct text and how many cells hold it, in the order in which they first occur. */
  textCounts(): Map<string, number> {
    return this.mayHaveText()
      ? this.grid.countTexts(this.start, this.step, this.view())
      : new Map();
  }

  /** The values, with each text replaced by its meaning, which is asked for about once. */
  translate(
    meaningOf: (text: string) => number,
    out: Float64Array = new Float64Array(this.length),
  ): Float64Array {
    return this.grid.translate(this.start, this.step, this.view(), meaningOf, out);
  }

  /** Puts numbers in place of texts. One whose meaning is NaN stays. */
  convert(meaningOf: (text: string) => number): void {
    this.grid.write(this.start, this.step, this.translate(meaningOf));
  }

  place(i: number): Place {
    return this.grid.place(this.start + i * this.step);
  }
}
