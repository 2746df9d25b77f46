import type { Arena } from './arena';
import { deleteRow, packedLength, ROW_BY_ROW } from './triangle';
import { kernels } from './wasm';

/** A squared pivot below this share of its diagonal entry is rounding error. */
const PIVOT_FLOOR = 4 * Number.EPSILON;

/** The factor L of a Gram matrix LLᵀ whose columns come and go, each change in O(size²). */
export class Cholesky {
  size = 0;
  private capacity = 0;
  private triangle: Float64Array;
  private rotations: Float64Array;

  constructor(
    private readonly arena: Arena,
    private readonly solver = ROW_BY_ROW,
  ) {
    this.triangle = arena.vector(0);
    this.rotations = arena.vector(0);
  }

  /**
   * Adds a column, given its products with those present, and returns its squared distance from
   * their span. Where that is lost in rounding, the factor is that of a matrix within rounding of
   * the true one, and stays invertible.
   */
  append(crossProducts: ArrayLike<number>, squaredNorm: number): number {
    if (this.size === this.capacity) {
      this.grow();
    }
    const { size, triangle } = this;
    const start = packedLength(size);
    for (let k = 0; k < size; k++) {
      triangle[start + k] = crossProducts[k];
    }
    const row = triangle.byteOffset + 8 * start;
    this.solver.forward(triangle.byteOffset, size, row);
    const squaredPivot = squaredNorm - kernels.dot(row, row, size);
    triangle[start + size] = Math.sqrt(Math.max(squaredPivot, PIVOT_FLOOR * squaredNorm));
    this.size++;
    return squaredPivot;
  }

  /** Adds a column whose row of the factor is known already. */
  appendRow(row: Float64Array): void {
    if (this.size === this.capacity) {
      this.grow();
    }
    this.triangle.set(row, packedLength(this.size++));
  }

  /** Takes a column out. If `halfSolved` is L⁻¹v, it becomes the same for what remains of v. */
  remove(position: number, halfSolved?: Float64Array): void {
    const rotations = this.rotations.byteOffset;
    deleteRow(this.triangle, this.size, position, rotations);
    this.size--;
    if (halfSolved) {
      const at = halfSolved.byteOffset;
      kernels.rotateRow(at, at, rotations, position, this.size, halfSolved[position]);
    }
  }

  /** After `append`, extends `halfSolved` = L⁻¹v by the entry for v's new last `value`. */
  extendHalfSolved(halfSolved: Float64Array, value: number): void {
    const last = this.size - 1;
    const start = packedLength(last);
    const known = kernels.dot(this.triangle.byteOffset + 8 * start, halfSolved.byteOffset, last);
    halfSolved[last] = (value - known) / this.triangle[start + last];
  }

  /** Row k of L, up to its diagonal. Valid until the factor changes. */
  row(k: number): Float64Array {
    return this.triangle.subarray(packedLength(k), packedLength(k + 1));
  }

  /** Writes row k of L⁻¹, up to its diagonal. */
  inverseRow(k: number, out: Float64Array): void {
    out.fill(0, 0, k);
    out[k] = 1;
    this.solver.backward(this.triangle.byteOffset, k + 1, out.byteOffset);
  }

  /** x = L⁻ᵀx, which turns L⁻¹v into (LLᵀ)⁻¹v. */
  finishSolve(x: Float64Array): void {
    this.solver.backward(this.triangle.byteOffset, this.size, x.byteOffset);
  }

  /** out = L⁻¹ rhs */
  startSolve(rhs: ArrayLike<number>, out: Float64Array): void {
    for (let k = 0; k < this.size; k++) {
      out[k] = rhs[k];
    }
    this.solver.forward(this.triangle.byteOffset, this.size, out.byteOffset);
  }

  /** out = (LLᵀ)⁻¹ rhs */
  solve(rhs: ArrayLike<number>, out: Float64Array): void {
    this.startSolve(rhs, out);
    this.finishSolve(out);
  }

  private grow(): void {
    const { arena } = this;
    const capacity = Math.max(128, 2 * this.capacity);
    const triangle = arena.dirtyVector(packedLength(capacity));
    triangle.set(this.triangle);
    arena.free(this.triangle);
    arena.free(this.rotations);
    this.triangle = triangle;
    this.rotations = arena.dirtyVector(3 * capacity);
    this.capacity = capacity;
  }
}
