import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { axpy } from '../../numerics/linear';
import { FactoredDirections } from '../../solvers/homotopy/factored-directions';
import type { CorrelationTracker, Design, Directions } from '../../solvers/homotopy/tracker';
import type { GramSampler } from './gram-sampler';
import { SampledRows } from './sampled-rows';

/**
 * A Gaussian design that is drawn as its columns enter the path, and so serves one path. Nothing is
 * drawn ahead of need: the numbers of a seed depend on the order of entry alone.
 */
export class SampledDesign implements Design {
  readonly p: number;
  readonly maxRank: number;
  readonly responseNorm: number;
  readonly responseProducts: Float64Array;
  /** √(nv) for every column: they only scale tolerances. */
  readonly norms: Float64Array;
  readonly rows: SampledRows;

  constructor(arena: Arena, sampler: GramSampler) {
    const { n, p, variance } = sampler.model;
    this.p = p;
    this.maxRank = Math.min(n, p);
    this.norms = arena.dirtyVector(p).fill(Math.sqrt(n * variance));
    const firstRow = arena.dirtyVector(p);
    this.responseNorm = sampler.start(firstRow);
    this.responseProducts = arena.vector(p);
    axpy(this.responseNorm, firstRow, this.responseProducts);
    this.rows = new SampledRows(arena, sampler, firstRow, this.maxRank);
  }

  track(arena: Arena): CorrelationTracker {
    return new EveryColumn(arena, this);
  }

  /** out = Xᵀ(y − Xb) */
  correlations(coefficients: SparseVector, out: Float64Array): void {
    out.set(this.responseProducts);
    this.rows.subtractFit(coefficients, out);
  }
}

/** Tracks all p columns, each in the slot of its own number. */
class EveryColumn implements CorrelationTracker {
  readonly first = 0;
  readonly last: number;
  readonly columns: Int32Array;
  readonly correlations: Float64Array;
  readonly slopes: Float64Array;
  readonly norms: Float64Array;
  readonly directions: Directions;
  private readonly recomputed: Float64Array;

  constructor(
    arena: Arena,
    private readonly design: SampledDesign,
  ) {
    this.last = design.p;
    this.columns = arena.indices(design.p);
    for (let j = 0; j < design.p; j++) {
      this.columns[j] = j;
    }
    this.correlations = arena.copyOf(design.responseProducts);
    this.slopes = design.rows.slopes;
    this.norms = arena.copyOf(design.norms);
    this.directions = new FactoredDirections(arena, design.maxRank, this);
    this.recomputed = arena.dirtyVector(design.p);
  }

  gram(column: number, _segment: unknown, out: Float64Array): number {
    return this.design.rows.products(column, out);
  }

  activate(column: number): void {
    this.norms[column] = Infinity;
    this.design.rows.activate(column);
  }

  deactivate(column: number, correlation: number): void {
    this.norms[column] = this.design.norms[column];
    this.correlations[column] = correlation;
    this.design.rows.deactivate(column);
  }

  redirect({ direction }: { direction: Float64Array }): void {
    this.design.rows.redirect(direction);
  }

  covers(): boolean {
    return true;
  }

  recompute(coefficients: SparseVector): Float64Array {
    this.design.correlations(coefficients, this.recomputed);
    return this.recomputed;
  }
}
