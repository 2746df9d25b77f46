import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { crossProducts } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';

const BLOCK = 32;
/** Keeps dependent columns solvable: the step then runs along their null direction to a zero. */
const RIDGE = 1e-11;
const LEAST_VARIANCE = 1e-12;

/** The factor of the Hessian XᵀWX on the active columns, with the weights of some earlier point. */
export class Preconditioner {
  readonly columns: number[] = [];
  private readonly factor: Cholesky;
  private readonly weights: Float64Array;
  private readonly weighted: Matrix;
  private readonly products: Float64Array;
  private readonly solution: Float64Array;

  constructor(
    arena: Arena,
    private readonly x: Matrix,
  ) {
    this.factor = new Cholesky(arena);
    this.weights = new Float64Array(x.rows).fill(0.25);
    this.weighted = new Matrix(arena, x.rows, Math.min(BLOCK, x.columns));
    this.products = arena.dirtyVector(BLOCK * x.columns);
    this.solution = arena.dirtyVector(x.columns);
  }

  /** O(nk) for each. */
  append(newcomers: readonly number[]): void {
    const { x, columns, weighted, products, factor } = this;
    for (let from = 0; from < newcomers.length; from += BLOCK) {
      const block = newcomers.slice(from, from + BLOCK);
      block.forEach((j, k) => this.weigh(x.column(j), weighted.column(k)));
      const stride = columns.push(...block);
      crossProducts(x, columns, [...block.keys()], products, stride, weighted);
      for (const k of block.keys()) {
        const column = products.subarray(k * stride);
        factor.append(column, (1 + RIDGE) * column[factor.size]);
      }
    }
  }

  remove(position: number): void {
    this.factor.remove(position);
    this.columns.splice(position, 1);
  }

  /** O(nk² + k³) */
  reweigh(variances: Float64Array): void {
    this.weights.set(variances.map((variance) => Math.max(variance, LEAST_VARIANCE)));
    const columns = [...this.columns];
    while (this.columns.length > 0) {
      this.remove(this.columns.length - 1);
    }
    this.append(columns);
  }

  solve(rhs: readonly number[]): Float64Array {
    this.factor.solve(rhs, this.solution);
    return this.solution.slice(0, rhs.length);
  }

  private weigh(column: Float64Array, out: Float64Array): void {
    const { weights } = this;
    for (let i = 0; i < column.length; i++) {
      out[i] = weights[i] * column[i];
    }
  }
}
