import { availableParallelism, totalmem } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { CancelledError } from '../model/errors';
import type { JobName, RequestOf, ResultOf, Runner, RunOptions } from './runner';
import { type Task, Thread } from './thread';

const BYTES_PER_WORKER = 2 ** 30;
const IDLE_MS = 20_000;
/** A thread that holds a user's file is kept longer, since reading it again takes time. */
const IDLE_WITH_CACHE_MS = 300_000;
/** How long an interactive task waits for the thread with its file before another reads it too. */
const PATIENCE_MS = 250;

interface Waiting extends Task {
  impatient?: boolean;
}

/** One worker for each core, while each can have a gibibyte. */
export function defaultPoolSize(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_PER_WORKER)));
}

const isBatch = (task?: Task): boolean => task?.priority === 'batch';

/**
 * Runs jobs on worker threads, which start on demand. There may be one more thread than `size`,
 * and batch jobs never fill them all, so an interactive job need not wait for a batch job.
 */
export class WorkerPool implements Runner {
  private threads: Thread[] = [];
  private readonly queue = new Set<Waiting>();
  private disposed = false;

  constructor(
    private readonly startWorker: () => Worker,
    public size = defaultPoolSize(),
  ) {}

  run<Name extends JobName>(
    name: Name,
    request: RequestOf<Name>,
    options: RunOptions = {},
  ): Promise<ResultOf<Name>> {
    const { signal } = options;
    if (signal?.aborted || this.disposed) {
      return Promise.reject(new CancelledError());
    }

    let cancel: () => void;
    let patience: NodeJS.Timeout;
    return new Promise<ResultOf<Name>>((resolve, reject) => {
      const task: Waiting = { ...options, name, request, resolve, reject };
      cancel = () => this.cancel(task);
      signal?.addEventListener('abort', cancel);
      patience = setTimeout(() => {
        task.impatient = true;
        this.dispatch();
      }, PATIENCE_MS);
      this.queue.add(task);
      this.dispatch();
    }).finally(() => {
      signal?.removeEventListener('abort', cancel);
      clearTimeout(patience);
    });
  }

  /** Cancels every job and ends every thread. */
  dispose(): void {
    this.disposed = true;
    for (const task of [...this.queue, ...this.threads.map((thread) => thread.task)]) {
      task?.reject(new CancelledError());
    }
    this.queue.clear();
    this.threads.forEach((thread) => thread.end());
  }

  private cancel(task: Task): void {
    task.reject(new CancelledError());
    this.queue.delete(task);
    this.threads.find((thread) => thread.task === task)?.cancel();
  }

  private dispatch(): void {
    this.threads = this.threads.filter((thread) => thread.alive);
    for (const batch of [false, true]) {
      for (const task of this.queue) {
        const thread = isBatch(task) === batch ? this.threadFor(task) : undefined;
        if (thread) {
          this.queue.delete(task);
          thread.start(task);
        }
      }
    }
  }

  private threadFor(task: Waiting): Thread | undefined {
    const { affinity, signal } = task;
    const batchRunning = this.threads.filter((thread) => isBatch(thread.task)).length;
    if (signal?.aborted || (isBatch(task) && batchRunning >= this.size)) {
      return undefined;
    }

    const holders = this.threads.filter((thread) => affinity && thread.affinities.has(affinity));
    const idleHolder = holders.find((thread) => !thread.task);
    if (idleHolder) {
      return idleHolder;
    }

    // Interactive work keeps at most two copies of a file, and the second only after a wait.
    const soonFree = holders.filter((thread) => !isBatch(thread.task)).length;
    if (!isBatch(task) && soonFree > (task.impatient ? 1 : 0)) {
      return undefined;
    }
    return this.threads.find((thread) => !thread.task) ?? this.addThread();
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
