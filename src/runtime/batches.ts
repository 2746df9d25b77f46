/** The one way to spread work over the pool: folds, replicates and random draws. */
import { setMaxListeners } from 'node:events';
import { CancelledError } from '../model/core/errors';
import type { Supervision } from '../model/protocol/protocol';
import type { RunOptions } from './runner';

interface BatchMapping<Batch, Result> extends Supervision {
  /** How many batches may run at once. */
  workers: number;
  /** Starts a batch's job, to which it passes `options`. */
  run(batch: Batch, options: RunOptions): Promise<Result>;
  /** Called in the order of the batches, so that sums are rounded alike on any number of workers. */
  onResult(result: Result, batch: Batch): void;
  /** Progress is the share of `total` that has finished. A batch counts as 1 without `sizeOf`. */
  progress: { stage: string; total: number; sizeOf?(batch: Batch): number };
}

/**
 * Takes a batch only when a worker is free, so a generator can size it by the results so far, or
 * end early. The first failure cancels the other batches, and no result is delivered after it.
 */
export async function mapBatches<Batch, Result>(
  batches: Iterable<Batch>,
  { workers, run, onResult, progress, signal, onProgress }: BatchMapping<Batch, Result>,
): Promise<void> {
  const pending = batches[Symbol.iterator]();
  const stop = new AbortController();
  const cancel = (): void => stop.abort();
  /** The deliveries of batches that finished ahead of an earlier one, by position. */
  const early = new Map<number, () => void>();
  let started = 0;
  let delivered = 0;
  let finished = 0;

  function report(): void {
    onProgress?.({ stage: progress.stage, fraction: finished / progress.total });
  }

  function throwIfStopped(): void {
    if (stop.signal.aborted || signal?.aborted) {
      throw new CancelledError();
    }
  }

  async function keepOneWorkerBusy(): Promise<void> {
    throwIfStopped();
    for (let next = pending.next(); !next.done; next = pending.next()) {
      const batch = next.value;
      const position = started++;
      const result = await run(batch, { signal: stop.signal, priority: 'batch' });
      throwIfStopped();

      early.set(position, () => onResult(result, batch));
      for (let deliver = early.get(delivered); deliver; deliver = early.get(delivered)) {
        early.delete(delivered++);
        deliver();
      }
      finished += progress.sizeOf?.(batch) ?? 1;
      report();
    }
  }

  // Each running batch listens for the stop, and Node warns of more than ten listeners.
  setMaxListeners(0, stop.signal);
  signal?.addEventListener('abort', cancel);
  try {
    report();
    await Promise.all(Array.from({ length: workers }, keepOneWorkerBusy));
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}
