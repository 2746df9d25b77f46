/** Gathers new outcomes, and adds them to a store a part at a time. */
import type { Outcome } from '../../../experiments/run/walk';
import { addPart } from './folder';
import type { Series } from './keys';
import { encodePart, type NewBlock } from './part';

/**
 * The time between parts is a tenth of the time so far, within these limits. That is the most
 * finished work that a kill can lose, and it keeps a long study to few files.
 */
const PAUSE_SECONDS = { least: 0.5, most: 60, share: 0.1 };

/** These two bound the memory for writing a part, and for reading a block. */
const MOST_IN_A_PART = 10_000;
export const MOST_IN_A_BLOCK = 250;

/** Joins consecutive replicates of a series, in whatever order they finished. */
function blocksOf(batches: NewBlock[]): NewBlock[] {
  const blocks: NewBlock[] = [];
  const latest = new Map<string, NewBlock>();
  for (const batch of batches.sort((a, b) => a.first - b.first)) {
    const { subject, asked, first, outcomes } = batch;
    for (const [at, outcome] of outcomes.entries()) {
      let block = latest.get(subject + asked);
      const end = block ? block.first + block.outcomes.length : 0;
      if (first + at < end) {
        // Two settings share this series, as when another method's option is swept.
        continue;
      }
      if (!block || first + at > end || block.outcomes.length === MOST_IN_A_BLOCK) {
        block = { ...batch, first: first + at, outcomes: [] };
        latest.set(subject + asked, block);
        blocks.push(block);
      }
      block.outcomes.push(outcome);
    }
  }
  return blocks;
}

function now(): number {
  return performance.now() / 1000;
}

export class PartWriter {
  private pending: NewBlock[] = [];
  private pendingOutcomes = 0;
  private readonly startedAt = now();
  private writtenAt = this.startedAt;

  constructor(private readonly folder: string) {}

  add({ subject, asked, questions }: Series, first: number, outcomes: Outcome[]): void {
    this.pending.push({ subject, asked, questions, first, outcomes });
    this.pendingOutcomes += outcomes.length;
  }

  /** Writes if a part would be overdue by the end of another batch of so many seconds. */
  async writeIfDue(batchSeconds: number): Promise<void> {
    const { least, most, share } = PAUSE_SECONDS;
    const pause = Math.min(most, Math.max(least, share * (now() - this.startedAt)));
    if (now() + batchSeconds >= this.writtenAt + pause || this.pendingOutcomes >= MOST_IN_A_PART) {
      await this.write();
    }
  }

  async write(): Promise<void> {
    const blocks = blocksOf(this.pending);
    this.pending = [];
    this.pendingOutcomes = 0;
    this.writtenAt = now();
    if (blocks.length > 0) {
      const { name, content } = await encodePart(blocks);
      await addPart(this.folder, name, content);
    }
  }
}
