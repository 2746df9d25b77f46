import type { SparseVector } from '../../model/core/regression';
import { Cholesky } from '../../numerics/cholesky';
import { axpy, dot } from '../../numerics/linear';
import type { DenseDesign } from '../../solvers/design';
import type { FitContext } from '../../solvers/estimator';
import { EXACT } from '../../solvers/tolerances';

/** A column that keeps less than this share of its squared norm outside the others' span is in it. */
export const DEPENDENT = 1e-11;
/** Gram columns computed at once. */
const BLOCK = 64;
/** Each pass over the residual wins back the digits that the normal equations lose. */
const PASSES = 3;
/** Estimates that have not settled after this many never will. */
const MOST_PASSES = 30;

/** Least squares on one set of columns after another, paying only for the columns that change. */
export class Refit {
  private readonly columns: number[] = [];
  private readonly factor: Cholesky;
  private readonly residual: Float64Array;
  private readonly values: Float64Array;
  private readonly correction: Float64Array;
  private readonly products: Float64Array;

  constructor(
    private readonly context: Pick<FitContext, 'arena' | 'monitor'>,
    private readonly design: DenseDesign,
    private readonly capacity: number,
  ) {
    const { arena } = context;
    this.factor = new Cholesky(arena);
    this.residual = arena.vector(design.x.rows);
    this.values = arena.vector(capacity);
    this.correction = arena.vector(capacity);
    this.products = arena.vector(BLOCK * capacity);
  }

  /** Moves to these columns. Returns one that is a combination of the others, if there is one. */
  select(wanted: readonly number[]): number | undefined {
    const missing = new Set(wanted);
    for (let k = this.columns.length - 1; k >= 0; k--) {
      if (!missing.delete(this.columns[k])) {
        this.factor.remove(k);
        this.columns.splice(k, 1);
      }
    }
    const newcomers = [...missing];
    const dependent: number[] = [];
    for (let from = 0; from < newcomers.length; from += BLOCK) {
      this.context.monitor();
      dependent.push(...this.append(newcomers.slice(from, from + BLOCK)));
    }
    return dependent.at(0);
  }

  solve(): { estimates: SparseVector; rss: number } {
    const { design, residual, correction } = this;
    const columns = Int32Array.from(this.columns);
    const values = this.values.subarray(0, columns.length).fill(0);
    residual.set(design.y);
    for (let pass = 0; pass < PASSES; pass++) {
      const gradient = this.columns.map((j) => dot(design.x.column(j), residual));
      this.factor.solve(gradient, correction);
      axpy(1, correction.subarray(0, columns.length), values);
      design.residual({ columns, values }, residual);
    }
    return { estimates: { columns, values: values.slice() }, rss: dot(residual, residual) };
  }

  /**
   * The estimates, once their residual is orthogonal to every column and a further pass no longer
   * moves them; undefined if that never happens. Well-conditioned columns take a single pass.
   */
  solveCertified(): SparseVector | undefined {
    const { design, residual, correction } = this;
    const { norms, responseNorm, responseProducts } = design;
    const columns = Int32Array.from(this.columns);
    const values = this.values.subarray(0, columns.length);
    this.factor.solve(
      this.columns.map((j) => responseProducts[j]),
      values,
    );
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      design.residual({ columns, values }, residual);
      const gradient = this.columns.map((j) => dot(design.x.column(j), residual));
      this.factor.solve(gradient, correction);
      const isSettled = this.columns.every(
        (j, k) =>
          Math.abs(gradient[k]) <= EXACT * norms[j] * responseNorm &&
          Math.abs(correction[k]) <= EXACT * (responseNorm / norms[j] + Math.abs(values[k])),
      );
      if (isSettled) {
        return { columns, values: values.slice() };
      }
      axpy(1, correction.subarray(0, columns.length), values);
    }
    return undefined;
  }

  /** Returns those that are combinations of the columns before them. */
  private append(block: number[]): number[] {
    const { columns, products, capacity, factor } = this;
    columns.push(...block);
    this.design.gram(Int32Array.from(columns), block.length, products, capacity);
    return block.filter((_, k) => {
      const column = products.subarray(k * capacity);
      const squaredNorm = column[factor.size];
      return factor.append(column, squaredNorm) <= DEPENDENT * squaredNorm;
    });
  }
}
