import type { SparseVector } from '../../model/core/regression';
import type { Arena } from '../../numerics/arena';
import { axpy } from '../../numerics/linear';
import { EveryColumn } from '../../solvers/homotopy/every-column';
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
    return new SampledTracker(arena, this);
  }

  /** out = Xᵀ(y − Xb) */
  correlations(coefficients: SparseVector, out: Float64Array): void {
    out.set(this.responseProducts);
    this.rows.subtractFit(coefficients, out);
  }
}

class SampledTracker extends EveryColumn<SampledDesign> implements CorrelationTracker {
  readonly slopes: Float64Array;
  readonly directions: Directions;
  private readonly recomputed: Float64Array;

  constructor(arena: Arena, design: SampledDesign) {
    super(arena, design);
    this.slopes = design.rows.slopes;
    this.directions = new FactoredDirections(arena, design.maxRank, this);
    this.recomputed = arena.dirtyVector(design.p);
  }

  gram(column: number, _segment: unknown, out: Float64Array): number {
    return this.design.rows.products(column, out);
  }

  override activate(column: number): void {
    super.activate(column);
    this.design.rows.activate(column);
  }

  override deactivate(column: number, correlation: number): void {
    super.deactivate(column, correlation);
    this.design.rows.deactivate(column);
  }

  redirect({ direction }: { direction: Float64Array }): void {
    this.design.rows.redirect(direction);
  }

  recompute(coefficients: SparseVector): Float64Array {
    this.design.correlations(coefficients, this.recomputed);
    return this.recomputed;
  }
}
