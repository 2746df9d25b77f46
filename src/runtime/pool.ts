import type { Worker } from 'node:worker_threads';
import { CancelledError } from '../model/core/errors';
import type { AnswerOf, ParamsOf } from '../model/protocol/protocol';
import type { RunnerOf, RunOptions } from './runner';
import { type JobCall, Thread } from './thread';

const IDLE_MS = 20_000;
/** A thread that holds a user's file is kept longer, since reading it again takes time. */
const IDLE_WITH_CACHE_MS = 300_000;
/** How long an interactive job waits for the thread with its file before another reads it too. */
const PATIENCE_MS = 250;

interface QueuedCall extends JobCall {
  /** It has waited long enough for the thread that holds its file. */
  impatient?: boolean;
}

const isBatch = (call?: JobCall): boolean => call?.priority === 'batch';

/**
 * Runs jobs on worker threads, which start on demand. There may be one more thread than `size`,
 * and batch jobs never fill them all, so an interactive job need not wait for a batch job.
 */
export class WorkerPool<Jobs> implements RunnerOf<Jobs> {
  private threads: Thread[] = [];
  private readonly queue = new Set<QueuedCall>();
  private disposed = false;

  constructor(
    private readonly startWorker: () => Worker,
    public size: number,
  ) {}

  run<Name extends keyof Jobs & string>(
    name: Name,
    request: ParamsOf<Jobs[Name]>,
    options: RunOptions<AnswerOf<Jobs[Name]>> = {},
  ): Promise<AnswerOf<Jobs[Name]>> {
    const { signal } = options;
    if (signal?.aborted || this.disposed) {
      return Promise.reject(new CancelledError());
    }

    let cancel: () => void;
    let patience: NodeJS.Timeout;
    return new Promise<AnswerOf<Jobs[Name]>>((resolve, reject) => {
      const call: QueuedCall = { ...options, name, request, resolve, reject };
      cancel = () => this.cancel(call);
      signal?.addEventListener('abort', cancel);
      patience = setTimeout(() => {
        call.impatient = true;
        this.dispatch();
      }, PATIENCE_MS);
      this.queue.add(call);
      this.dispatch();
    }).finally(() => {
      signal?.removeEventListener('abort', cancel);
      clearTimeout(patience);
    });
  }

  /** Starts threads ahead of their jobs, which can then be sent while this thread is too busy to listen. */
  start(count: number): void {
    while (this.threads.length < Math.min(count, this.size)) {
      this.addThread();
    }
  }

  /** Cancels every job and ends every thread. */
  dispose(): void {
    this.disposed = true;
    for (const call of [...this.queue, ...this.threads.map((thread) => thread.call)]) {
      call?.reject(new CancelledError());
    }
    this.queue.clear();
    this.threads.forEach((thread) => thread.end());
  }

  private cancel(call: JobCall): void {
    call.reject(new CancelledError());
    this.queue.delete(call);
    this.threads.find((thread) => thread.call === call)?.cancel();
  }

  private dispatch(): void {
    this.threads = this.threads.filter((thread) => thread.alive);
    for (const batch of [false, true]) {
      for (const call of this.queue) {
        const thread = isBatch(call) === batch ? this.threadFor(call) : undefined;
        if (thread) {
          this.queue.delete(call);
          thread.start(call);
        }
      }
    }
  }

  private threadFor(call: QueuedCall): Thread | undefined {
    const { affinity, signal } = call;
    const batchRunning = this.threads.filter((thread) => isBatch(thread.call)).length;
    if (signal?.aborted || (isBatch(call) && batchRunning >= this.size)) {
      return undefined;
    }

    const holders = this.threads.filter((thread) => affinity && thread.affinities.has(affinity));
    const idleHolder = holders.find((thread) => !thread.call);
    if (idleHolder) {
      return idleHolder;
    }

    // A cancelled job gives its thread up sooner than another could read the file.
    if (holders.some((thread) => thread.call?.signal?.aborted)) {
      return undefined;
    }

    // Interactive work keeps at most two copies of a file, and the second only after a wait.
    const soonFree = holders.filter((thread) => !isBatch(thread.call)).length;
    if (!isBatch(call) && soonFree > (call.impatient ? 1 : 0)) {
      return undefined;
    }
    return this.threads.find((thread) => !thread.call) ?? this.addThread();
  }

  private addThread(): Thread | undefined {
    if (this.threads.length > this.size) {
      return undefined;
    }
    const thread = new Thread(
      this.startWorker(),
      ({ affinities }) => (affinities.size > 0 ? IDLE_WITH_CACHE_MS : IDLE_MS),
      () => this.dispatch(),
    );
    this.threads.push(thread);
    return thread;
  }
}
