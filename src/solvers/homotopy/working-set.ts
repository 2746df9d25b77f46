import type { Arena } from '../../numerics/arena';
import { Matrix } from '../../numerics/matrix';
import { shareColumns } from '../../numerics/second-core';
import { kernels } from '../../numerics/wasm';
import type { DesignMatrix } from './design-matrix';
import { FactoredDirections } from './factored-directions';
import type { Directions, Segment } from './tracker';

type GramSource = Pick<DesignMatrix, 'p' | 'maxRank' | 'norms' | 'responseProducts' | 'extendGram'>;

function swapEntries(array: Float64Array, a: number, b: number): void {
  const held = array[a];
  array[a] = array[b];
  array[b] = held;
}

/**
 * Some of a design's columns with their Gram matrix. The active ones fill the slots before `first`,
 * so the slopes of the others are one dense product, at O(active · inactive) whatever n and p are.
 */
export class WorkingSet<Source extends GramSource = DesignMatrix> {
  first = 0;
  last = 0;
  readonly columns: Int32Array;
  readonly correlations: Float64Array;
  readonly slopes: Float64Array;
  readonly norms: Float64Array;
  /** Each column's slot, or −1. */
  readonly slots: Int32Array;
  readonly directions: Directions;
  private products: Matrix;
  private readonly weights: Float64Array;

  constructor(
    private readonly arena: Arena,
    protected readonly design: Source,
  ) {
    const { p } = design;
    this.columns = arena.indices(p);
    this.correlations = arena.vector(p);
    this.slopes = arena.vector(p);
    this.norms = arena.vector(p);
    this.slots = arena.indices(p).fill(-1);
    this.weights = arena.dirtyVector(p);
    this.products = new Matrix(arena, 0, 0);
    this.directions = new FactoredDirections(arena, design.maxRank, this);
  }

  gram(column: number, { size, columns }: Segment, out: Float64Array): number {
    const { slots } = this;
    const { data, stride } = this.products;
    const start = slots[column] * stride;
    const from = data.byteOffset + 8 * start;
    kernels.gatherThrough(from, slots.byteOffset, columns.byteOffset, size, out.byteOffset);
    return data[start + slots[column]];
  }

  activate(column: number): void {
    this.swap(this.slots[column], this.first++);
  }

  deactivate(column: number, correlation: number): void {
    this.swap(this.slots[column], --this.first);
    this.correlations[this.first] = correlation;
  }

  redirect(segment: Segment): void {
    this.multiply(segment, segment.direction, this.first, this.slopes);
  }

  /** Takes in new columns, at n products for each with each member. */
  protected admit(newcomers: readonly number[], segment: Segment): void {
    const { columns, correlations, design } = this;
    const from = this.last;
    this.reserve(from + newcomers.length);
    for (const column of newcomers) {
      columns[this.last] = column;
      this.norms[this.last] = design.norms[column];
      this.slots[column] = this.last++;
    }

    const { last } = this;
    design.extendGram(this.products, columns.subarray(0, last), from);
    this.multiply(segment, segment.direction, from, this.slopes);
    this.multiply(segment, segment.values, from, correlations);
    for (let slot = from; slot < last; slot++) {
      correlations[slot] = design.responseProducts[columns[slot]] - correlations[slot];
    }
  }

  /** Lets an inactive column go. */
  protected evict(column: number): void {
    this.swap(this.slots[column], this.last - 1);
    this.slots[column] = -1;
    this.last--;
  }

  /** out[slot] = Σ Gram(slot, active k) · values[k], for the slots from `from` on. */
  private multiply(
    { size, columns }: Segment,
    values: Float64Array,
    from: number,
    out: Float64Array,
  ): void {
    const { products, slots, weights } = this;
    const to = weights.byteOffset;
    kernels.scatterThrough(values.byteOffset, slots.byteOffset, columns.byteOffset, size, to);
    shareColumns('transposeTimes', this.last - from, size, (skipped, count) => [
      products.pointer(from + skipped),
      8 * products.stride,
      count,
      weights.byteOffset,
      size,
      out.byteOffset + 8 * (from + skipped),
    ]);
  }

  private swap(a: number, b: number): void {
    if (a === b) {
      return;
    }
    kernels.swapSymmetric(this.products.pointer(0), 8 * this.products.stride, this.last, a, b);
    swapEntries(this.correlations, a, b);
    swapEntries(this.slopes, a, b);
    swapEntries(this.norms, a, b);
    const { columns } = this;
    const column = columns[a];
    columns[a] = columns[b];
    columns[b] = column;
    this.slots[columns[a]] = a;
    this.slots[column] = b;
  }

  private reserve(size: number): void {
    if (size > this.products.columns) {
      const capacity = Math.min(this.design.p, Math.max(512, Math.ceil(1.5 * size)));
      this.products = this.products.grown(this.arena, capacity, 'dirty');
    }
  }
}
