import type { Monitor } from '../../model/core/monitor';
import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { axpy, combineColumns, dot } from '../../numerics/linear';
import type { MovingFit } from '../shared/moving-fit';
import type { Pattern } from './sorted-norm';

/** Keeps the factor invertible with more clusters than the rank, as a share of its diagonal. */
const RIDGE = 1e-13;

/** The drop in size from one cluster to the next. It lifts the first `end` of the order together. */
interface Gap {
  end: number;
  size: number;
  /** The signed sum of those columns. */
  column: Float64Array;
}

/**
 * Solves exactly for the sizes of the clusters. In terms of the gaps between them, the penalty is
 * linear and the problem is least squares with coefficients that must not be negative, for which this
 * is an active-set method: a gap that closes merges two clusters, and a new one splits a cluster.
 */
export class Clusters {
  /** Parallel to the factor's rows. */
  private readonly gaps: Gap[] = [];
  private readonly factor: Cholesky;
  private readonly gradient: Float64Array;
  private readonly direction: Float64Array;
  /** Columns of gaps that have closed, for use again. */
  private readonly spare: Float64Array[] = [];

  constructor(
    private readonly arena: Arena,
    private readonly fit: MovingFit,
    private readonly weights: Float64Array,
    private readonly monitor: Monitor,
  ) {
    const { p } = fit.design;
    this.factor = new Cholesky(arena);
    this.gradient = arena.vector(p);
    this.direction = arena.vector(p);
  }

  /** The multiplications of starting afresh with this many clusters. */
  cost(count: number): number {
    return count ** 2 * (count / 6 + this.fit.design.x.rows / 2);
  }

  /** Call it whenever anything else has moved the coefficients. */
  forget(): void {
    this.gaps.splice(0).forEach(({ column }) => this.spare.push(column));
    this.factor.size = 0;
  }

  /** Moves to the least objective that keeps the pattern's order, but for clusters that merge. */
  solve(pattern: Pattern, splits: readonly number[], lambda: number): void {
    const { gaps, gradient, direction, factor } = this;
    this.open(
      pattern,
      [...pattern.ends, ...splits].sort((a, b) => a - b),
    );
    this.findGradient(pattern, lambda);
    for (let closing = 0; closing >= 0;) {
      this.monitor();
      factor.solve(gradient, direction);
      let share = 1;
      closing = -1;
      for (let k = 0; k < gaps.length; k++) {
        if (gaps[k].size + share * direction[k] < 0) {
          share = -gaps[k].size / direction[k];
          closing = k;
        }
      }
      for (let k = 0; k < gaps.length; k++) {
        gaps[k].size = Math.max(gaps[k].size + share * direction[k], 0);
        gradient[k] *= 1 - share;
      }
      if (closing >= 0) {
        this.close(closing);
      }
    }
    this.moveFit(pattern);
  }

  private close(k: number): void {
    this.gradient.copyWithin(k, k + 1, this.gaps.length);
    this.spare.push(this.gaps.splice(k, 1)[0].column);
    this.factor.remove(k);
  }

  /** Makes the gaps those at these rising places in the order. */
  private open(pattern: Pattern, ends: number[]): void {
    const { order, signs } = pattern;
    const { gaps, fit } = this;
    const wanted = new Set(pattern.ends);
    for (let k = gaps.length - 1; k >= 0; k--) {
      if (!wanted.has(gaps[k].end)) {
        this.close(k);
      }
    }
    const known = new Map(gaps.map((gap) => [gap.end, gap.column]));
    const sizeAt = (rank: number): number => Math.abs(fit.values[order[rank]] ?? 0);
    ends.forEach((end, k) => {
      if (known.has(end)) {
        return;
      }
      this.monitor();
      const slots = order.slice(ends[k - 1] ?? 0, end);
      const columns = slots.map((slot) => fit.columns[slot]);
      const weights = slots.map((slot) => signs[slot]);
      const column = this.spare.pop() ?? this.arena.vector(fit.design.x.rows);
      combineColumns(fit.design.x, columns, weights, column);
      const above = known.get(ends[k - 1]);
      if (above) {
        axpy(1, above, column);
      }
      const products = gaps.map((gap) => dot(gap.column, column));
      this.factor.append(products, (1 + RIDGE) * dot(column, column));
      gaps.push({ end, size: sizeAt(end - 1) - sizeAt(end), column });
      known.set(end, column);
    });
  }

  /** Downhill, from the members' correlations. */
  private findGradient({ order, signs }: Pattern, lambda: number): void {
    const sums = new Float64Array(order.length + 1);
    order.forEach((slot, rank) => {
      const pull = signs[slot] * this.fit.correlations[slot];
      sums[rank + 1] = sums[rank] + (pull - lambda * this.weights[rank]);
    });
    this.gaps.forEach(({ end }, k) => (this.gradient[k] = sums[end]));
  }

  private moveFit({ order, signs }: Pattern): void {
    const drops = new Float64Array(order.length + 1);
    this.gaps.forEach(({ end, size }) => (drops[end] = size));
    const target = new Float64Array(order.length);
    for (let rank = order.length - 1, size = 0; rank >= 0; rank--) {
      size += drops[rank + 1];
      target[order[rank]] = size === 0 ? 0 : signs[order[rank]] * size;
    }
    this.fit.moveTo(target);
  }
}
