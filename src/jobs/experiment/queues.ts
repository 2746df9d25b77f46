/** Deals a study's replicates out in short batches. */
import type { Span } from '../../experiments/run/shards';
import type { Stretch } from './store/holdings';
import { MOST_IN_A_BLOCK } from './store/writer';

/** Long enough to dwarf the cost of a message, and short enough to keep all workers busy to the end. */
const BATCH_SECONDS = 0.04;
const MOST_IN_A_BATCH = 500;

export interface Batch extends Stretch {
  queue: Queue;
}

export function sizeOf({ first, end }: Span): number {
  return end - first;
}

/** One setting's share of the work. */
export class Queue {
  readonly total: number;
  /** Replicates handed out. */
  private started = 0;
  /** The last is the next. */
  private readonly left: Stretch[];
  /** By the methods that are run, since one may take far longer than another. */
  private readonly batchSizes = new Map<string, number>();

  constructor(
    readonly setting: number,
    stretches: Stretch[],
  ) {
    this.total = stretches.reduce((sum, stretch) => sum + sizeOf(stretch), 0);
    this.left = stretches.map((stretch) => ({ ...stretch })).reverse();
  }

  /**
   * The least goes first: what only needs reading, and then the setting that is furthest behind,
   * so that every curve fills in together.
   */
  get rank(): number {
    const next = this.left.at(-1);
    if (!next) {
      return Infinity;
    }
    return next.lacking.length === 0 ? -1 : this.started / this.total;
  }

  /** Batches shrink towards the end, so that the workers finish together. */
  take(workers: number): Batch {
    const stretch = this.left[this.left.length - 1];
    const { first, lacking } = stretch;
    const fairShare = Math.ceil((this.total - this.started) / workers);
    const most =
      lacking.length === 0
        ? MOST_IN_A_BLOCK
        : Math.min(this.batchSizes.get(lacking.join()) ?? 1, fairShare);
    const end = Math.min(stretch.end, first + most);
    this.started += end - first;
    stretch.first = end;
    if (end === stretch.end) {
      this.left.pop();
    }
    return { queue: this, first, end, lacking };
  }

  took(batch: Batch, seconds: number): void {
    const size = Math.ceil((BATCH_SECONDS * sizeOf(batch)) / seconds);
    this.batchSizes.set(batch.lacking.join(), Math.min(MOST_IN_A_BATCH, size));
  }
}

export function* batchesOf(queues: Queue[], workers: number): Generator<Batch> {
  while (queues.some(({ rank }) => rank < Infinity)) {
    yield queues.reduce((a, b) => (b.rank < a.rank ? b : a)).take(workers);
  }
}
