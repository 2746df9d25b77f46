import { withArena } from '../../numerics/arena';
import { axpy, dot, l2Norm } from '../../numerics/linear';
import type { DenseDesign } from '../../solvers/design';

/** A remainder below this share of its column is rounding error. */
const ROUNDING = 1e-13;

/**
 * The triangular factor of some columns with the response last, by rows. The RSS of the first i
 * columns is `rss` plus the squares of the response's entries from row i on.
 */
export class Triangle {
  size = 0;
  /** Of all the columns together. Never above the truth, and equal unless they are dependent. */
  rss = 0;
  readonly columns: Int32Array;
  private readonly entries: Float64Array;
  private readonly width: number;

  constructor(capacity: number) {
    this.columns = new Int32Array(capacity);
    this.width = capacity + 1;
    this.entries = new Float64Array(capacity * this.width);
  }

  /** By modified Gram–Schmidt, in O(nk²). */
  static of({ x, y, norms }: DenseDesign, columns: readonly number[]): Triangle {
    const triangle = new Triangle(columns.length);
    triangle.size = columns.length;
    triangle.columns.set(columns);
    withArena((arena) => {
      const vectors = [...columns.map((j) => x.column(j)), y].map((v) => arena.copyOf(v));
      columns.forEach((j, row) => {
        const norm = l2Norm(vectors[row]);
        if (norm <= ROUNDING * norms[j]) {
          return;
        }
        triangle.entries[row * triangle.width + row] = norm;
        for (let later = row + 1; later < vectors.length; later++) {
          const coordinate = dot(vectors[row], vectors[later]) / norm;
          axpy(-coordinate / norm, vectors[row], vectors[later]);
          triangle.entries[row * triangle.width + later] = coordinate;
        }
      });
      const residual = vectors[columns.length];
      triangle.rss = dot(residual, residual);
    });
    return triangle;
  }

  pivot(row: number): number {
    return this.entries[row * this.width + row];
  }

  response(row: number): number {
    return this.entries[row * this.width + this.size];
  }

  /** The RSS of the first `count` columns and a later one; infinite if that adds under `floor`. */
  rssWith(count: number, later: number, floor: number): number {
    const { entries, width, size } = this;
    let [squares, product] = [0, 0];
    for (let row = count; row <= later; row++) {
      const entry = entries[row * width + later];
      squares += entry * entry;
      product += entry * entries[row * width + size];
    }
    if (squares <= floor) {
      return Infinity;
    }
    const slope = product / squares;
    let { rss } = this;
    for (let row = count; row < size; row++) {
      const fitted = row <= later ? slope * entries[row * width + later] : 0;
      rss += (entries[row * width + size] - fitted) ** 2;
    }
    return rss;
  }

  /** The coefficients of all the columns, which must be independent. */
  solve(out: Float64Array): void {
    const { entries, width, size } = this;
    for (let row = size - 1; row >= 0; row--) {
      let rest = this.response(row);
      for (let later = row + 1; later < size; later++) {
        rest -= entries[row * width + later] * out[later];
      }
      out[row] = rest / this.pivot(row);
    }
  }

  /** Becomes the parent's columns after `gone`, with those before it projected out. */
  takeAfter(parent: Triangle, gone: number): void {
    const { entries, width } = this;
    const source = parent.entries;
    const size = parent.size - gone - 1;
    const corner = gone * width + gone + 1;
    for (let at = 0; at <= size; at++) {
      entries[at] = source[corner + at];
    }
    for (let row = 0; row < size; row++) {
      const below = (row + 1) * width;
      for (let at = below + row; at <= below + size; at++) {
        entries[at] = source[corner + at];
      }
      this.rotate(row, size);
      this.columns[row] = parent.columns[gone + 1 + row];
    }
    this.size = size;
    this.rss = parent.rss + this.response(size) ** 2;
  }

  /** Exchanges a column with the next. */
  exchange(first: number): void {
    const { entries, width, columns } = this;
    entries[(first + 1) * width + first] = 0;
    for (let at = first; at <= (first + 1) * width + first; at += width) {
      const held = entries[at];
      entries[at] = entries[at + 1];
      entries[at + 1] = held;
    }
    [columns[first], columns[first + 1]] = [columns[first + 1], columns[first]];
    this.rotate(first, this.size);
  }

  /** Givens' rotation of a row with the next, which clears the entry below its diagonal. */
  private rotate(row: number, lastColumn: number): void {
    const { entries, width } = this;
    const start = row * width + row;
    const length = Math.sqrt(entries[start] ** 2 + entries[start + width] ** 2);
    if (length === 0) {
      return;
    }
    const cos = entries[start] / length;
    const sin = entries[start + width] / length;
    for (let at = start; at <= row * width + lastColumn; at++) {
      const upper = entries[at];
      const lower = entries[at + width];
      entries[at] = cos * upper + sin * lower;
      entries[at + width] = cos * lower - sin * upper;
    }
  }
}
