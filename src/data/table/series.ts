import { basename } from 'node:path';
import { InputError, type Place } from '../../model/errors';
import type { Sheet } from '../file/sheet';

/** How many cells an error points to. */
export const MOST_PLACES = 20;

/** The cells of one variable: a column of the sheet, or a row when it is transposed. */
export class Series {
  constructor(
    readonly sheet: Sheet,
    private readonly start: number,
    private readonly step: number,
    readonly length: number,
  ) {}

  /** NaN where the cell holds text. */
  value(i: number): number {
    return this.sheet.grid.values[this.start + i * this.step];
  }

  text(i: number): string {
    return this.sheet.grid.text(this.start + i * this.step);
  }

  set(i: number, content: number | string): void {
    if (typeof content === 'number') {
      this.sheet.grid.values[this.start + i * this.step] = content;
    } else {
      this.sheet.grid.setText(this.start + i * this.step, content);
    }
  }

  /** The values of the given rows, or of all. */
  read(
    rows?: Int32Array,
    out: Float64Array = new Float64Array((rows ?? this).length),
  ): Float64Array {
    this.readPart(rows, 0, out.length, out, 0);
    return out;
  }

  /** As `read`, for positions `from` to `to` − 1 alone, which go to `out` from `offset` + `from` on. */
  readPart(
    rows: Int32Array | undefined,
    from: number,
    to: number,
    out: Float64Array,
    offset: number,
  ): void {
    const { start, step } = this;
    const { values } = this.sheet.grid;
    for (let i = from; i < to; i++) {
      out[offset + i] = values[start + (rows === undefined ? i : rows[i]) * step];
    }
  }

  /** The rows that hold text. */
  textRows(): number[] {
    const { start, step, length } = this;
    const { values, width, hasText } = this.sheet.grid;
    const rows: number[] = [];
    if (step === width && !hasText[start % width]) {
      return rows;
    }
    for (let i = 0; i < length; i++) {
      if (Number.isNaN(values[start + i * step])) {
        rows.push(i);
      }
    }
    return rows;
  }

  /** Whether it runs 0, 1, 2, … or 1, 2, 3, … */
  countsRows(): boolean {
    const first = this.value(0) === 0 ? 0 : 1;
    let i = 0;
    while (i < this.length && this.value(i) === first + i) {
      i++;
    }
    return i === this.length;
  }

  place(i: number): Place {
    const { file, grid } = this.sheet;
    const index = this.start + i * this.step;
    return {
      file,
      line: grid.line(Math.floor(index / grid.width)),
      column: (index % grid.width) + 1,
    };
  }
}

/** An error about cells of one variable. Its message starts with the place of the first. */
export function cellError(
  places: Place[],
  name: string,
  code: string,
  message: string,
): InputError {
  const [{ file, line, column }] = places;
  return new InputError(`${basename(file)}, line ${line}, column ${column} (${name}): ${message}`, {
    code,
    places,
  });
}
