import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { IN_PANELS } from '../../numerics/triangle';
import type { Directions, GramColumns, Segment } from './tracker';

/** A column whose squared sine with the active span is below this lies in the span. */
const IN_SPAN = 1e-12;

/** Directions from a Cholesky factor of the active columns' products, which keeps them accurate. */
export class FactoredDirections implements Directions {
  private readonly factor: Cholesky;
  /** L⁻¹·rates, kept up to date so that a direction takes one triangular solve. */
  private readonly halfSolved: Float64Array;
  private readonly products: Float64Array;

  constructor(
    arena: Arena,
    capacity: number,
    private readonly source: GramColumns,
  ) {
    this.halfSolved = arena.vector(capacity);
    this.products = arena.vector(capacity);
    this.factor = new Cholesky(arena, IN_PANELS);
  }

  add(column: number, rate: number, segment: Segment): void {
    const squaredNorm = this.source.gram(column, segment, this.products);
    this.factor.append(this.products, squaredNorm);
    this.factor.extendHalfSolved(this.halfSolved, rate);
  }

  remove(position: number): void {
    this.factor.remove(position, this.halfSolved);
  }

  solve({ direction, size }: Segment): void {
    direction.set(this.halfSolved.subarray(0, size));
    this.factor.finishSolve(direction);
  }

  representatives(column: number, segment: Segment): number[] {
    const { factor, products } = this;
    const { size, columns, norms } = segment;
    const squaredNorm = this.source.gram(column, segment, products);
    const squaredDistance = factor.append(products, squaredNorm);
    factor.remove(size);
    if (squaredDistance > IN_SPAN * squaredNorm) {
      return [];
    }
    factor.solve(products, products);
    const least = Math.sqrt(IN_SPAN * squaredNorm);
    return Array.from(columns.subarray(0, size)).filter(
      (_, k) => Math.abs(products[k]) * norms[k] > least,
    );
  }
}
