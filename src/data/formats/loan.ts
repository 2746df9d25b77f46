/** A design matrix made in place of a grid's cells, so that the data are held once. */

export interface LoanRequest {
  /** Of each variable that is a column of the design: the index of its first cell, and that column. */
  starts: number[];
  columns: number[];
  /** The cells to take from each, counted from its first; absent for the first n. */
  rows?: Int32Array;
  n: number;
  p: number;
}

/** A grid is `variables` runs of `stride` cells. */
interface Shape {
  stride: number;
  variables: number;
}

function areEqual(a: ArrayLike<number> = [], b: ArrayLike<number> = []): boolean {
  return a.length === b.length && Array.prototype.every.call(a, (value, k) => value === b[k]);
}

/**
 * Most often the predictors already lie side by side, and nothing moves. Otherwise the cells that the
 * design lacks are put aside, the others are slid together, and `value` finds each again.
 */
export class Loan {
  readonly matrix: Float64Array;
  readonly moved: boolean;

  /** By variable: where it starts in `matrix`, or −1, and where its cells start in `aside`. */
  private inMatrix = new Int32Array(0);
  private inAside = new Int32Array(0);
  /** By position in a lent variable: its row in `matrix`, or −1 less its place in `aside`. */
  private slots = new Int32Array(0);
  private aside = new Float64Array(0);

  /** Whether the variables are in order, the design fits, and less is put aside than is lent. */
  static suits({ starts, n, p }: LoanRequest, { stride, variables }: Shape, room: number): boolean {
    const inOrder = starts.every(
      (start, k) => k === 0 || (start > starts[k - 1] && (start - starts[0]) % stride === 0),
    );
    return inOrder && n * p <= room && 2 * n * starts.length > stride * variables;
  }

  constructor(
    values: Float64Array,
    private readonly shape: Shape,
    private readonly request: LoanRequest,
  ) {
    const { starts, columns, rows, n, p } = request;
    const sideBySide = starts.every((start, k) => start === starts[0] + k * n);
    this.moved = rows !== undefined || starts.length < p || !sideBySide;
    const first = this.moved ? 0 : starts[0];
    this.matrix = values.subarray(first, first + n * p);
    if (!this.moved) {
      return;
    }

    this.putAside(values);
    for (const start of rows ? starts : []) {
      rows?.forEach((row, i) => (values[start + i] = values[start + row]));
    }
    // Taken in these orders, no column is written over one that has yet to move.
    const slide = (k: number): unknown =>
      values.copyWithin(columns[k] * n, starts[k], starts[k] + n);
    const all = starts.map((_, k) => k);
    all.filter((k) => columns[k] * n < starts[k]).forEach(slide);
    all.reverse();
    all.filter((k) => columns[k] * n > starts[k]).forEach(slide);
  }

  /** Whether `matrix` is already what is asked for. One with other columns may differ in those. */
  serves({ starts, rows, n, p }: LoanRequest): boolean {
    const lent = this.request;
    const sameSize = n === lent.n && p === lent.p && p === starts.length;
    return sameSize && areEqual(starts, lent.starts) && areEqual(rows, lent.rows);
  }

  /** The cell that had this index before anything moved. */
  value(index: number): number {
    const variable = Math.floor(index / this.shape.stride);
    const position = index - variable * this.shape.stride;
    if (this.inMatrix[variable] < 0) {
      return this.aside[this.inAside[variable] + position];
    }
    const slot = this.slots[position];
    return slot >= 0
      ? this.matrix[this.inMatrix[variable] + slot]
      : this.aside[this.inAside[variable] - 1 - slot];
  }

  /** A run of cells, if they still lie together. */
  view(start: number, length: number): Float64Array | undefined {
    const { stride } = this.shape;
    const [variable, position] = [Math.floor(start / stride), start % stride];
    if (position + length > stride) {
      return undefined;
    }
    if (this.inMatrix[variable] < 0) {
      return this.aside.subarray(this.inAside[variable] + position).subarray(0, length);
    }
    const first = this.slots[position];
    const together = first >= 0 && this.slots[position + length - 1] === first + length - 1;
    return together
      ? this.matrix.subarray(this.inMatrix[variable] + first).subarray(0, length)
      : undefined;
  }

  private putAside(values: Float64Array): void {
    const { starts, columns, rows, n } = this.request;
    const { stride, variables } = this.shape;
    this.inMatrix = new Int32Array(variables).fill(-1);
    starts.forEach((start, k) => (this.inMatrix[Math.floor(start / stride)] = columns[k] * n));

    const offset = starts[0] % stride;
    this.slots = new Int32Array(stride).fill(-1);
    for (let i = 0; i < n; i++) {
      this.slots[offset + (rows?.[i] ?? i)] = i;
    }
    const leftOut: number[] = [];
    for (let at = this.slots.indexOf(-1); at >= 0; at = this.slots.indexOf(-1, at + 1)) {
      this.slots[at] = -leftOut.push(at);
    }

    this.inAside = new Int32Array(variables);
    this.aside = new Float64Array(stride * variables - n * starts.length);
    for (let variable = 0, at = 0; variable < variables; variable++) {
      const start = variable * stride;
      this.inAside[variable] = at;
      if (this.inMatrix[variable] < 0) {
        this.aside.set(values.subarray(start, start + stride), at);
        at += stride;
      } else {
        leftOut.forEach((position) => (this.aside[at++] = values[start + position]));
      }
    }
  }
}
