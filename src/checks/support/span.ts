import { InputError } from '../../model/core/errors';
import { listOf } from '../../model/core/format';
import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { axpy, combineColumns, dot, l2Norm, transposeTimes } from '../../numerics/linear';
import type { Matrix } from '../../numerics/matrix';
import { RANK_TOLERANCE } from '../../solvers/tolerances';

/** A squared pivot below this share of its column's squared norm has lost too many digits. */
const TRUSTED_PIVOT = 1e-5;
/** Each projection of a remainder wins back digits that the one before lost. */
const PROJECTIONS = 3;

/** Least squares on a growing set of columns of a matrix, by a Cholesky factor of their Gram matrix. */
export class ColumnSpan {
  readonly columns: number[] = [];
  private readonly factor: Cholesky;
  private readonly solved: Float64Array;
  private readonly combined: Float64Array;
  private readonly remainder: Float64Array;
  private readonly allProducts: Float64Array;

  constructor(
    arena: Arena,
    readonly x: Matrix,
  ) {
    this.factor = new Cholesky(arena);
    this.solved = arena.vector(x.columns);
    this.combined = arena.vector(x.rows);
    this.remainder = arena.vector(x.rows);
    this.allProducts = arena.vector(x.columns);
  }

  get size(): number {
    return this.columns.length;
  }

  /** Adds column j unless it depends on those already in, and says whether it did. */
  add(j: number): boolean {
    const column = this.x.column(j);
    const squaredNorm = dot(column, column);
    if (squaredNorm === 0) {
      return false;
    }
    const pivot = this.factor.append(this.productsWith(column), squaredNorm);
    if (pivot <= TRUSTED_PIVOT * squaredNorm) {
      this.factor.remove(this.size);
      const row = this.accurateRow(column);
      if (row[this.size] <= RANK_TOLERANCE * Math.sqrt(squaredNorm)) {
        return false;
      }
      this.factor.appendRow(row);
    }
    this.columns.push(j);
    return true;
  }

  /** (X_SᵀX_S)⁻¹ times `vector`. */
  solve(vector: ArrayLike<number>): Float64Array {
    this.factor.solve(vector, this.solved);
    return this.solved.slice(0, this.size);
  }

  /** Column k of (X_SᵀX_S)⁻¹. */
  inverseColumn(k: number): Float64Array {
    const unit = new Float64Array(this.size);
    unit[k] = 1;
    return this.solve(unit);
  }

  /** The least-squares coefficients of `vector`, which comes from an arena. */
  regress(vector: Float64Array): Float64Array {
    return this.solve(this.productsWith(vector));
  }

  /** X_S times `weights`. The next call overwrites it. */
  combine(weights: Float64Array): Float64Array {
    combineColumns(this.x, this.columns, weights, this.combined);
    return this.combined;
  }

  /** XᵀX_S times `weights`, for every column of X. */
  gramTimes(weights: Float64Array): Float64Array {
    transposeTimes(this.x, this.combine(weights), this.allProducts);
    return this.allProducts.slice();
  }

  /** A column's row of the factor, by Gram–Schmidt. The last entry is its distance from the span. */
  private accurateRow(column: Float64Array): Float64Array {
    const { factor, remainder, solved, size } = this;
    const row = new Float64Array(size + 1);
    remainder.set(column);
    for (let pass = 0; pass < PROJECTIONS; pass++) {
      factor.startSolve(this.productsWith(remainder), solved);
      solved.subarray(0, size).forEach((coordinate, k) => (row[k] += coordinate));
      factor.finishSolve(solved);
      axpy(-1, this.combine(solved.subarray(0, size)), remainder);
    }
    row[size] = l2Norm(remainder);
    return row;
  }

  private productsWith(vector: Float64Array): number[] {
    return this.columns.map((j) => dot(this.x.column(j), vector));
  }
}

function dependenceMessage(span: ColumnSpan, j: number, names: readonly string[]): string {
  const normOf = (k: number): number => l2Norm(span.x.column(k));
  if (normOf(j) === 0) {
    return `${names[j]} is constant, or a combination of the unpenalised columns`;
  }
  const weights = span.regress(span.x.column(j));
  const others = span.columns.filter(
    (k, position) => Math.abs(weights[position]) * normOf(k) > 1e-6 * normOf(j),
  );
  const named = listOf(
    others.map((k) => names[k]),
    12,
  );
  return `${names[j]} is a linear combination of ${named}`;
}

/** The span of a support, which both conditions need to have full column rank. */
export function spanSupport(
  arena: Arena,
  x: Matrix,
  support: Iterable<number>,
  names: readonly string[],
): ColumnSpan {
  const span = new ColumnSpan(arena, x);
  for (const j of support) {
    if (!span.add(j)) {
      throw new InputError(
        `The support does not have full rank: ${dependenceMessage(span, j, names)}. ` +
          `Its coefficients cannot be told apart, so leave ${names[j]} out of it.`,
        { code: 'rank-deficient-support' },
      );
    }
  }
  return span;
}

/** The columns that are not in the span. */
export function columnsOutside(span: ColumnSpan): number[] {
  const inside = new Set(span.columns);
  return Array.from({ length: span.x.columns }, (_, j) => j).filter((j) => !inside.has(j));
}
