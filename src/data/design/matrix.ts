/** Writes a design's columns as one matrix. */
import type { Monitor } from '../../model/core/monitor';
import type { Coding } from './coding';

function writeIndicators(
  { terms, n, rows }: Coding,
  out: Float64Array,
  stride: number,
  monitor: Monitor,
): void {
  let ofTexts: Float64Array | undefined;
  for (const { column, levels, first, count } of terms) {
    if (levels === undefined) {
      continue;
    }
    monitor();
    const { cells } = column;
    const positions = new Map(levels.map((level, k) => [level, k]));
    const positionOf = (text: string): number => positions.get(text) ?? 0;
    const values = cells.view();
    ofTexts = cells.translate(positionOf, ofTexts);
    out.fill(0, first * stride, (first + count) * stride);
    for (let i = 0; i < n; i++) {
      const row = rows === undefined ? i : rows[i];
      const level = Number.isNaN(values[row]) ? ofTexts[row] : positionOf(cells.text(row));
      if (level > 0) {
        out[(first + level - 1) * stride + i] = 1;
      }
    }
  }
}

/** Writes the matrix into `out`, a column every `stride` entries. */
export function writeMatrix(
  coding: Coding,
  out: Float64Array,
  stride: number,
  monitor: Monitor,
): void {
  for (const { column, levels, first } of coding.terms) {
    if (levels === undefined) {
      monitor();
      column.cells.read(coding.rows, out.subarray(first * stride));
    }
  }
  writeIndicators(coding, out, stride, monitor);
}

/** The matrix with its columns of numbers in place, in the memory that the table has them in. */
function borrowMatrix({ terms, rows, n, p }: Coding): Float64Array | undefined {
  const numbers = terms.filter(({ levels }) => levels === undefined);
  const grid = numbers.at(0)?.column.cells.grid;
  if (!numbers.every(({ column: { cells } }) => cells.grid === grid && cells.step === 1)) {
    return undefined;
  }
  const starts = numbers.map(({ column }) => column.cells.start);
  return grid?.lend({ starts, columns: numbers.map(({ first }) => first), rows, n, p });
}

/** The matrix on a SharedArrayBuffer, which is the table's own unless most of that is left out. */
export function sharedMatrix(coding: Coding, monitor: Monitor): Float64Array {
  const { n, p } = coding;
  const borrowed = borrowMatrix(coding);
  if (borrowed) {
    writeIndicators(coding, borrowed, n, monitor);
    return borrowed;
  }
  const x = new Float64Array(new SharedArrayBuffer(n * p * Float64Array.BYTES_PER_ELEMENT));
  writeMatrix(coding, x, n, monitor);
  return x;
}
