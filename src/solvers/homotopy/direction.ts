import type { Arena } from '../../numerics/arena';
import { kernels } from '../../numerics/wasm';
import type { ActiveSet } from './active-set';
import { entryThreshold, SIGNIFICANT, TIE } from '../tolerances';
import type { Design, CorrelationTracker } from './tracker';

/**
 * Decides which columns are active just below a knot.
 *
 * Of the columns at the boundary with coefficient zero, any subset may have to move. The right one
 * solves a non-negative least squares problem (Bringmann, Cremers, Krahmer and Möller,
 * arXiv:1605.00071), here by the method of Lawson and Hanson. It always adds the lowest-numbered
 * column that would otherwise cross the boundary, so the active columns stay linearly independent.
 * Without ties this is the one addition or removal of the textbook homotopy.
 */
export class DirectionFinder {
  /** The last direction that kept every sign. */
  private readonly feasible: Float64Array;
  /** The sign that each column touched since `takeChanges` had before, or 0. */
  private readonly before = new Map<number, number>();

  constructor(
    arena: Arena,
    private readonly design: Design,
    private readonly tracker: CorrelationTracker,
    private readonly active: ActiveSet,
  ) {
    this.feasible = arena.dirtyVector(design.maxRank);
  }

  /** Removes the columns that the last step brought to zero. */
  dropZeros(): void {
    const { active } = this;
    const { signs, values, norms } = active;
    const zero = TIE * this.design.responseNorm;
    const size = active.size;
    const lastBefore = (end: number): number =>
      kernels.lastAtZero(values.byteOffset, signs.byteOffset, norms.byteOffset, end, zero);
    for (let k = lastBefore(size); k >= 0; k = lastBefore(k)) {
      this.remove(k);
    }
    if (active.size < size) {
      active.solveDirection();
      this.tracker.redirect?.(active);
    }
  }

  /**
   * Adds the columns that must enter here. Returns r such that the next entry is at λ / (1 + r), or
   * nothing if rounding error keeps the choice from settling.
   */
  settle(): number | undefined {
    const { active, tracker } = this;
    for (let round = 0; round < 100 + 10 * tracker.last; round++) {
      // At first a tie is likely, and afterwards not: each case takes one scan.
      const ratio = round > 0 ? this.entryRatio() : 0;
      if (ratio > 0) {
        return ratio;
      }
      const slot = this.lowestTied();
      if (slot < tracker.first) {
        continue;
      }
      if (active.size === this.design.maxRank) {
        break;
      }
      const column = tracker.columns[slot];
      if (!this.before.has(column)) {
        this.before.set(column, 0);
      }
      const correlation = tracker.correlations[slot];
      active.add(
        column,
        Math.sign(correlation - active.lambda * tracker.slopes[slot]),
        correlation,
      );
      this.keepSigns();
      tracker.redirect?.(active);
    }
    return undefined;
  }

  /** What has changed since the last call. A column that changed sign is in both lists. */
  takeChanges(): { entered: number[]; left: number[] } {
    const { active, before } = this;
    const entered: number[] = [];
    for (let k = active.size - 1; k >= 0 && active.values[k] === 0; k--) {
      const column = active.columns[k];
      if (before.get(column) === active.signs[k]) {
        before.delete(column);
      } else {
        entered.push(column);
      }
    }
    const left: number[] = [];
    before.forEach((sign, column) => sign !== 0 && left.push(column));
    before.clear();
    return { entered: entered.sort(ascending), left: left.sort(ascending) };
  }

  private entryRatio(): number {
    const { active, design, tracker } = this;
    const skip = 8 * tracker.first;
    return kernels.leastEntryRatio(
      tracker.correlations.byteOffset + skip,
      tracker.slopes.byteOffset + skip,
      tracker.norms.byteOffset + skip,
      tracker.last - tracker.first,
      active.lambda,
      entryThreshold(design, active.size),
      TIE * design.responseNorm,
    );
  }

  /** Its slot, or one before the first if no column is tied. */
  private lowestTied(): number {
    const { active, design, tracker } = this;
    const skip = 8 * tracker.first;
    const position = kernels.lowestTied(
      tracker.correlations.byteOffset + skip,
      tracker.slopes.byteOffset + skip,
      tracker.norms.byteOffset + skip,
      tracker.columns.byteOffset + skip / 2,
      tracker.last - tracker.first,
      active.lambda,
      entryThreshold(design, active.size),
      TIE * design.responseNorm,
    );
    return tracker.first + position;
  }

  /** Solves for the direction, removing any newcomer that it would move against its sign. */
  private keepSigns(): void {
    const { active, feasible } = this;
    const { signs, values, direction, norms } = active;
    // A newcomer must get somewhere by λ = 0, or it is zero in all but rounding.
    const least = (0.5 * SIGNIFICANT * this.design.responseNorm) / active.lambda;
    let firstNew = active.size;
    for (; firstNew > 0 && values[firstNew - 1] === 0; firstNew--) {
      feasible[firstNew - 1] = direction[firstNew - 1];
    }
    for (;;) {
      active.solveDirection();
      let blocking = -1;
      let share = Infinity;
      for (let k = firstNew; k < active.size; k++) {
        if (signs[k] * direction[k] * norms[k] <= least) {
          const reach =
            signs[k] * direction[k] < 0 ? feasible[k] / (feasible[k] - direction[k]) : 1;
          if (reach < share) {
            [blocking, share] = [k, reach];
          }
        }
      }
      if (blocking < 0) {
        return;
      }
      for (let k = firstNew; k < active.size; k++) {
        feasible[k] += share * (direction[k] - feasible[k]);
      }
      feasible.copyWithin(blocking, blocking + 1, active.size);
      this.remove(blocking);
    }
  }

  private remove(position: number): void {
    const { active, before } = this;
    if (!before.has(active.columns[position])) {
      before.set(active.columns[position], active.signs[position]);
    }
    active.remove(position);
  }
}

function ascending(a: number, b: number): number {
  return a - b;
}
