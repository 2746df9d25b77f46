import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import type { Cholesky } from '../../numerics/cholesky';
import { axpy } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { kernels } from '../../numerics/wasm';
import type { GramSampler } from './gram-sampler';

const BLOCK = 32;

/**
 * The rows that the sampler has drawn, standing in for X.
 *
 * Rotating rows changes no inner product, so they are kept rotated to make the active columns upper
 * triangular. The slopes XᵀX_A·d are then Σ weights[i] · rows[i], and an entry changes only the last
 * weight. A knot thus costs O(p), and O(p) more for each column that has left, where combining
 * Gram columns would cost O(p · active).
 */
export class SampledRows {
  readonly slopes: Float64Array;
  private readonly rows: Float64Array[];
  private readonly active: number[] = [];
  /** Column k holds the k + 1 rows in which active column k is not zero. */
  private triangle: Matrix;
  /** Room for the next rows, which are claimed a block at a time. */
  private block: Matrix;
  /** Parallel to `rows`. */
  private readonly weights: number[] = [0];
  /** How many of the first weights are up to date. */
  private settled = 0;
  private readonly gathered: Float64Array;

  constructor(
    private readonly arena: Arena,
    private readonly sampler: GramSampler,
    firstRow: Float64Array,
    maxRank: number,
  ) {
    this.rows = [firstRow];
    this.triangle = new Matrix(arena, BLOCK, BLOCK);
    this.block = new Matrix(arena, 0, 0);
    this.slopes = arena.vector(firstRow.length);
    this.gathered = arena.dirtyVector(maxRank + 1);
  }

  /** Writes column j's products with the active columns, and returns its squared norm. */
  products(j: number, out: Float64Array): number {
    const { rows, triangle, gathered } = this;
    const row = this.sampler.pivot(j, this.newRow);
    if (row) {
      rows.push(row);
      this.weights.push(0);
    }
    let squaredNorm = 0;
    for (let i = 0; i < rows.length; i++) {
      gathered[i] = rows[i][j];
      squaredNorm += gathered[i] * gathered[i];
    }
    for (let from = 0; from < this.active.length; from += BLOCK) {
      const to = Math.min(from + BLOCK, this.active.length);
      kernels.transposeTimes(
        triangle.pointer(from),
        8 * triangle.stride,
        to - from,
        gathered.byteOffset,
        to,
        out.byteOffset + 8 * from,
      );
    }
    return squaredNorm;
  }

  /** Makes `factor`, which must be empty, that of the active columns at some rising positions. */
  factorize(positions: Int32Array, factor: Cholesky): void {
    const wanted = new Set(positions);
    this.active.forEach((_, k) => factor.appendRow(this.triangle.column(k).subarray(0, k + 1)));
    for (let k = this.active.length - 1; k >= 0; k--) {
      if (!wanted.has(k)) {
        factor.remove(k);
      }
    }
  }

  activate(j: number): void {
    const { rows } = this;
    const position = this.active.push(j) - 1;
    for (let i = position + 1; i < rows.length; i++) {
      this.eliminate(j, position, i);
    }
    if (position === this.triangle.columns) {
      this.triangle = this.triangle.grown(this.arena, 2 * position, 'zero');
    }
    this.copyColumn(position);
  }

  deactivate(j: number): void {
    const { active } = this;
    const position = active.indexOf(j);
    active.splice(position, 1);
    for (let k = position; k < active.length; k++) {
      this.eliminate(active[k], k, k + 1);
      this.copyColumn(k);
    }
    this.setWeight(active.length, 0);
    this.settled -= Number(position < this.settled);
  }

  /** Brings the slopes in line with the direction of the active coefficients. */
  redirect(direction: Float64Array): void {
    const { data, stride } = this.triangle;
    const size = this.active.length;
    for (; this.settled < size; this.settled++) {
      let weight = 0;
      for (let k = this.settled; k < size; k++) {
        weight += data[k * stride + this.settled] * direction[k];
      }
      this.setWeight(this.settled, weight);
    }
  }

  /** out −= XᵀXb, for b on columns that have entered. O(p · rows). */
  subtractFit({ columns, values }: SparseVector, out: Float64Array): void {
    for (const row of this.rows) {
      let fitted = 0;
      for (let k = 0; k < columns.length; k++) {
        fitted += row[columns[k]] * values[k];
      }
      axpy(-fitted, row, out);
    }
  }

  private readonly newRow = (): Float64Array => {
    const place = (this.rows.length - 1) % BLOCK;
    if (place === 0) {
      this.block = new Matrix(this.arena, this.slopes.length, BLOCK, 'dirty');
    }
    return this.block.column(place);
  };

  private copyColumn(position: number): void {
    const { data, stride } = this.triangle;
    const j = this.active[position];
    for (let i = 0; i <= position; i++) {
      data[position * stride + i] = this.rows[i][j];
    }
  }

  private setWeight(i: number, weight: number): void {
    axpy(weight - this.weights[i], this.rows[i], this.slopes);
    this.weights[i] = weight;
  }

  /** Rotates two rows so that column j becomes zero in the second. The slopes stay as they are. */
  private eliminate(j: number, kept: number, cleared: number): void {
    const { rows, weights } = this;
    const upper = rows[kept];
    const lower = rows[cleared];
    const radius = Math.sqrt(upper[j] * upper[j] + lower[j] * lower[j]);
    if (radius === 0) {
      return;
    }
    const cosine = upper[j] / radius;
    const sine = lower[j] / radius;
    kernels.rotatePlane(upper.byteOffset, lower.byteOffset, cosine, sine, upper.length);
    lower[j] = 0;
    const weight = weights[kept];
    weights[kept] = cosine * weight + sine * weights[cleared];
    weights[cleared] = cosine * weights[cleared] - sine * weight;
  }
}
