import type { Monitor } from '../../model/core/monitor';

/**
 * An operation is about a nanosecond's work: one pass through a plain loop's body. The searches
 * count these and never read a clock, so they stop at the same place on every machine.
 */
export const OPERATIONS_A_SECOND = 1e9;
/** What an entry costs in a SIMD kernel, on a matrix too large for the cache. */
export const KERNEL = 0.6;
const BETWEEN_REPORTS = 2e6;

/** The work that a search may still do. Spending it also reports progress, and lets Cancel in. */
export class Budget {
  /** In operations. A step that was begun is finished, so this can fall a little below zero. */
  left: number;
  private readonly total: number;
  private nextReport: number;

  constructor(
    seconds: number,
    private readonly monitor: Monitor,
  ) {
    this.total = seconds * OPERATIONS_A_SECOND;
    this.left = this.total;
    this.nextReport = this.total;
  }

  spend(operations: number): void {
    this.left -= operations;
    if (this.left <= this.nextReport) {
      this.nextReport = this.left - BETWEEN_REPORTS;
      this.monitor(Math.min(1, 1 - this.left / this.total));
    }
  }

  /** What will be left once this share of what is left now has been spent. */
  leftAfter(share: number): number {
    return Math.max(0, this.left * (1 - share));
  }
}
