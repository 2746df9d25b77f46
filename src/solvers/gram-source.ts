import type { SparseVector } from '../model/regression';
import type { Arena } from '../numerics/arena';
import { combineColumns } from '../numerics/linear';
import { Matrix } from '../numerics/matrix';
import type { Design, Segment, Watch } from './watch';

/** A design known only through Xᵀy and Gram columns. Its `norms` only scale tolerances. */
export interface GramSource extends Omit<Design, 'watch'> {
  /** Writes the p entries of Gram column j. Called once for a column, when it first enters. */
  column(j: number, out: Float64Array): void;
}

export function gramSourceDesign(source: GramSource): Design {
  const { p, maxRank, responseNorm, norms, responseProducts } = source;
  return {
    p,
    maxRank,
    responseNorm,
    norms,
    responseProducts,
    watch: (arena) => new FullWatch(arena, source),
  };
}

/** Watches every column, each in the slot of its own number, at O(p · active) a knot. */
class FullWatch implements Watch {
  readonly first = 0;
  readonly last: number;
  readonly columns: Int32Array;
  readonly correlations: Float64Array;
  readonly slopes: Float64Array;
  readonly norms: Float64Array;
  private cache: Matrix;
  private cached = 0;
  /** Each column's place in the cache, or −1. */
  private readonly places: Int32Array;
  private readonly activePlaces: Int32Array;
  private readonly recomputed: Float64Array;

  constructor(
    private readonly arena: Arena,
    private readonly source: GramSource,
  ) {
    const { p } = source;
    this.last = p;
    this.columns = arena.indices(p);
    for (let j = 0; j < p; j++) {
      this.columns[j] = j;
    }
    this.correlations = arena.copyOf(source.responseProducts);
    this.slopes = arena.vector(p);
    this.norms = arena.copyOf(source.norms);
    this.places = arena.indices(p).fill(-1);
    this.activePlaces = arena.indices(p);
    this.recomputed = arena.dirtyVector(p);
    this.cache = new Matrix(arena, p, Math.min(p, 64), 'dirty');
  }

  gram(column: number, { size, columns }: Segment, out: Float64Array): number {
    if (this.places[column] < 0) {
      this.fetch(column);
    }
    const { data, stride } = this.cache;
    const start = this.places[column] * stride;
    for (let k = 0; k < size; k++) {
      out[k] = data[start + columns[k]];
    }
    return data[start + column];
  }

  activate(column: number): void {
    this.norms[column] = Infinity;
  }

  deactivate(column: number, correlation: number): void {
    this.norms[column] = this.source.norms[column];
    this.correlations[column] = correlation;
  }

  redirect({ size, columns, direction }: Segment): void {
    this.combine(columns, direction, size, this.slopes);
  }

  covers(): boolean {
    return true;
  }

  recompute({ columns, values }: SparseVector): Float64Array {
    const { recomputed, source } = this;
    this.combine(columns, values, columns.length, recomputed);
    for (let j = 0; j < source.p; j++) {
      recomputed[j] = source.responseProducts[j] - recomputed[j];
    }
    return recomputed;
  }

  private combine(
    columns: Int32Array,
    weights: Float64Array,
    size: number,
    out: Float64Array,
  ): void {
    const { activePlaces, places } = this;
    for (let k = 0; k < size; k++) {
      activePlaces[k] = places[columns[k]];
    }
    combineColumns(this.cache, activePlaces.subarray(0, size), weights.subarray(0, size), out);
  }

  private fetch(column: number): void {
    const { arena, cache, source } = this;
    if (this.cached === cache.columns) {
      this.cache = new Matrix(arena, source.p, Math.min(source.p, 2 * cache.columns), 'dirty');
      this.cache.data.set(cache.data);
      arena.free(cache.data);
    }
    source.column(column, this.cache.column(this.cached));
    this.places[column] = this.cached++;
  }
}
