import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { crossProducts } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { kernels } from '../../numerics/wasm';

const BLOCK = 32;
/** Keeps dependent columns solvable: the step then runs along their null direction to a zero. */
const RIDGE = 1e-11;
const LEAST_VARIANCE = 1e-12;

/** The factor of the Hessian XᵀWX on the active columns, with the weights of some earlier point. */
export class Preconditioner {
  private readonly factor: Cholesky;
  private readonly weights: Float64Array;
  private readonly weighted: Matrix;
  private readonly products: Float64Array;

  constructor(
    arena: Arena,
    private readonly x: Matrix,
  ) {
    this.factor = new Cholesky(arena);
    this.weights = arena.dirtyVector(x.rows).fill(0.25);
    this.weighted = new Matrix(arena, x.rows, Math.min(BLOCK, x.columns));
    this.products = arena.dirtyVector(BLOCK * x.columns);
  }

  /** Takes in those of the columns that are past the ones it has, at O(nk) for each. */
  extend(columns: Int32Array): void {
    const { x, weights, weighted, products, factor } = this;
    while (factor.size < columns.length) {
      const block = columns.subarray(factor.size, factor.size + BLOCK);
      block.forEach((j, k) => {
        weighted.column(k).set(x.column(j));
        kernels.multiply(weighted.pointer(k), weights.byteOffset, x.rows);
      });
      const stride = factor.size + block.length;
      crossProducts(x, columns.subarray(0, stride), [...block.keys()], products, stride, weighted);
      for (const k of block.keys()) {
        const column = products.subarray(k * stride);
        factor.append(column, (1 + RIDGE) * column[factor.size]);
      }
    }
  }

  remove(position: number): void {
    this.factor.remove(position);
  }

  /** O(nk² + k³) */
  reweigh(variances: Float64Array, columns: Int32Array): void {
    variances.forEach((variance, i) => (this.weights[i] = Math.max(variance, LEAST_VARIANCE)));
    this.factor.size = 0;
    this.extend(columns);
  }

  solve(rhs: Float64Array, out: Float64Array): void {
    this.factor.solve(rhs, out);
  }
}
