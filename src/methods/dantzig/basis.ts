import type { Arena } from '../../numerics/arena';
import { combineColumns } from '../../numerics/linear';
import { Matrix } from '../../numerics/matrix';
import { kernels } from '../../numerics/wasm';
import type { DenseDesign } from '../../solvers/design';

/** Columns, each with a sign. */
interface Signed {
  columns: number[];
  signs: number[];
}

function put({ columns, signs }: Signed, position: number, column: number, sign: number): void {
  columns[position] = column;
  signs[position] = sign;
}

/** The last takes its place. */
function takeOut(list: Signed, position: number): void {
  const last = list.columns.length - 1;
  put(list, position, list.columns[last], list.signs[last]);
  list.columns.pop();
  list.signs.pop();
}

/**
 * As many nonzero coefficients S as constraints E that hold with equality, and the inverse of the
 * block M = X_EᵀX_S that links them. Each change to either list updates the inverse in O(k²).
 */
export class Basis {
  readonly support: Signed = { columns: [], signs: [] };
  readonly tight: Signed = { columns: [], signs: [] };
  /** M⁻¹: a row for each of S, a column for each of E. */
  private readonly inverse: Matrix;
  private readonly combination: Float64Array;
  private readonly staged: Float64Array;
  private readonly product: Float64Array;

  constructor(
    arena: Arena,
    private readonly design: DenseDesign,
  ) {
    const capacity = design.maxRank + 1;
    this.inverse = new Matrix(arena, capacity, capacity, 'dirty');
    this.combination = arena.vector(design.x.rows);
    this.staged = arena.vector(capacity);
    this.product = arena.vector(capacity);
  }

  get size(): number {
    return this.support.columns.length;
  }

  /** M⁻¹ rhs, refined once against the data. */
  solve(rhs: readonly number[]): number[] {
    return this.refined(rhs, (v) => this.times(v), this.tight, this.support);
  }

  /** M⁻ᵀ rhs, likewise. */
  solveTransposed(rhs: readonly number[]): number[] {
    return this.refined(rhs, (v) => this.transposeTimes(v), this.support, this.tight);
  }

  /** The products of one column with those of a list. */
  productsWith({ columns }: Signed, column: number): number[] {
    return this.productsAt(columns, this.design.x.pointer(column));
  }

  grow(column: number, sign: number, constraint: number, side: number): void {
    const { size, inverse } = this;
    const { x } = this.design;
    const row = this.productsWith(this.support, constraint);
    const right = this.solve(this.productsWith(this.tight, column));
    const below = this.solveTransposed(row);
    const corner = kernels.dot(x.pointer(constraint), x.pointer(column), x.rows);
    const schur = row.reduce((rest, entry, k) => rest - entry * right[k], corner);

    inverse.column(size).fill(0, 0, size + 1);
    below.forEach((_, e) => (inverse.data[e * inverse.stride + size] = 0));
    put(this.support, size, column, sign);
    put(this.tight, size, constraint, side);
    this.addOuter([...right, -1], [...below, -1], 1 / schur);
  }

  shrink(position: number, tightPosition: number): void {
    const { inverse } = this;
    const last = this.size - 1;
    const row = this.row(position);
    this.addOuter(this.column(tightPosition), row, -1 / row[tightPosition]);
    inverse.column(tightPosition).set(this.column(last));
    for (let start = 0; start < last * inverse.stride; start += inverse.stride) {
      inverse.data[start + position] = inverse.data[start + last];
    }
    takeOut(this.support, position);
    takeOut(this.tight, tightPosition);
  }

  replaceTight(position: number, constraint: number, side: number): void {
    const image = this.solveTransposed(this.productsWith(this.support, constraint));
    const pivot = image[position];
    image[position] -= 1;
    this.addOuter(this.column(position), image, -1 / pivot);
    put(this.tight, position, constraint, side);
  }

  replaceSupport(position: number, column: number, sign: number): void {
    this.exchange(position, this.solve(this.productsWith(this.tight, column)));
    put(this.support, position, column, sign);
  }

  /** Inverts M afresh, by Gauss–Jordan elimination with partial pivoting. It may reorder S. */
  rebuild(): void {
    const { support, tight, inverse } = this;
    const { columns, signs } = structuredClone(support);
    tight.columns.forEach((j, e) => {
      inverse.column(e).fill(0)[e] = 1 / this.design.norms[j];
    });
    const open = new Set(columns.keys());
    columns.forEach((column, k) => {
      const image = this.times(this.productsWith(tight, column));
      const position = [...open].reduce((a, b) =>
        Math.abs(image[b]) > Math.abs(image[a]) ? b : a,
      );
      open.delete(position);
      this.exchange(position, image);
      put(support, position, column, signs[k]);
    });
  }

  /** Replaces a column of M by the one that M⁻¹ takes to `image`. */
  private exchange(position: number, image: number[]): void {
    const row = this.row(position);
    const pivot = image[position];
    this.addOuter(image, row, -1 / pivot);
    row.forEach(
      (entry, e) => (this.inverse.data[e * this.inverse.stride + position] = entry / pivot),
    );
  }

  private refined(
    rhs: readonly number[],
    invert: (vector: readonly number[]) => number[],
    equations: Signed,
    unknowns: Signed,
  ): number[] {
    const rough = invert(rhs);
    combineColumns(this.design.x, unknowns.columns, rough, this.combination);
    const achieved = this.productsAt(equations.columns, this.combination.byteOffset);
    const correction = invert(rhs.map((entry, k) => entry - achieved[k]));
    return rough.map((entry, k) => entry + correction[k]);
  }

  private productsAt(columns: readonly number[], pointer: number): number[] {
    const { x } = this.design;
    return columns.map((j) => kernels.dot(x.pointer(j), pointer, x.rows));
  }

  private times(vector: readonly number[]): number[] {
    const { product, inverse, size } = this;
    product.fill(0, 0, size);
    vector.forEach((entry, e) => kernels.axpy(entry, inverse.pointer(e), product.byteOffset, size));
    return vector.map((_, k) => product[k]);
  }

  private transposeTimes(vector: readonly number[]): number[] {
    const { staged, inverse, size } = this;
    staged.set(vector);
    return vector.map((_, e) => kernels.dot(inverse.pointer(e), staged.byteOffset, size));
  }

  /** M⁻¹ += factor · left · rightᵀ */
  private addOuter(left: ArrayLike<number>, right: readonly number[], factor: number): void {
    const { staged, inverse, size } = this;
    staged.set(left);
    right.forEach((entry, e) =>
      kernels.axpy(factor * entry, staged.byteOffset, inverse.pointer(e), size),
    );
  }

  private row(position: number): number[] {
    const { data, stride } = this.inverse;
    return this.tight.columns.map((_, e) => data[e * stride + position]);
  }

  private column(position: number): Float64Array {
    return this.inverse.column(position).slice(0, this.size);
  }
}
