import type { SparseVector } from '../model/regression';
import type { Arena } from '../numerics/arena';
import { axpy, dot } from '../numerics/linear';
import { kernelsAs } from '../numerics/wasm';
import type { GramSampler } from './gram-sampler';

const { rotatePlane } = kernelsAs<{
  rotatePlane(x: number, y: number, c: number, s: number, length: number): void;
}>();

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
  /** Entry k holds the k + 1 rows in which active column k is not zero. */
  private readonly triangle: Float64Array[] = [];
  /** Beside `rows`. */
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
    this.slopes = arena.vector(firstRow.length);
    this.gathered = arena.dirtyVector(maxRank + 1);
  }

  /** Writes column j's products with the active columns, and returns its squared norm. */
  products(j: number, out: Float64Array): number {
    const { rows, triangle, gathered } = this;
    const row = this.sampler.pivot(j, () => this.arena.dirtyVector(this.slopes.length));
    if (row) {
      rows.push(row);
      this.weights.push(0);
    }
    let squaredNorm = 0;
    for (let i = 0; i < rows.length; i++) {
      gathered[i] = rows[i][j];
      squaredNorm += gathered[i] * gathered[i];
    }
    for (let k = 0; k < triangle.length; k++) {
      out[k] = dot(triangle[k], gathered);
    }
    return squaredNorm;
  }

  /** The product of the active columns at two positions. */
  activeProduct(earlier: number, later: number): number {
    return dot(this.triangle[earlier], this.triangle[later]);
  }

  activate(j: number): void {
    const { rows } = this;
    const position = this.active.push(j) - 1;
    for (let i = position + 1; i < rows.length; i++) {
      this.eliminate(j, position, i);
    }
    const column = this.arena.dirtyVector(position + 1);
    for (let i = 0; i <= position; i++) {
      column[i] = rows[i][j];
    }
    this.triangle.push(column);
  }

  deactivate(j: number): void {
    const { active, rows, triangle } = this;
    const position = active.indexOf(j);
    active.splice(position, 1);
    const size = active.length;
    for (let k = position; k < size; k++) {
      this.eliminate(active[k], k, k + 1);
    }
    for (let i = 0; i < size; i++) {
      for (let k = Math.max(i, position); k < size; k++) {
        triangle[k][i] = rows[i][active[k]];
      }
    }
    this.arena.free(triangle[size]);
    triangle.pop();
    this.setWeight(size, 0);
    this.settled -= Number(position < this.settled);
  }

  /** Brings the slopes in line with the direction of the active coefficients. */
  redirect(direction: Float64Array): void {
    const { triangle } = this;
    for (; this.settled < triangle.length; this.settled++) {
      let weight = 0;
      for (let k = this.settled; k < triangle.length; k++) {
        weight += triangle[k][this.settled] * direction[k];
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
    rotatePlane(upper.byteOffset, lower.byteOffset, cosine, sine, upper.length);
    lower[j] = 0;
    const weight = weights[kept];
    weights[kept] = cosine * weight + sine * weights[cleared];
    weights[cleared] = cosine * weights[cleared] - sine * weight;
  }
}
