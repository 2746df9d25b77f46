import type { Worker } from 'node:worker_threads';
import { type Failure, fromFailure } from '../model/protocol';
import { outOfMemory } from './execute';
import type { RunOptions } from './runner';
import type { Assignment, Report } from './serve';

/** How long a cancelled job has to notice before its thread is ended. */
const CANCEL_GRACE_MS = 150;

export interface Task extends RunOptions {
  name: string;
  request: unknown;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** After a fault or a failed allocation, a thread's memory is not worth keeping. */
function spoilsThread(failure: Failure): boolean {
  return failure.kind === 'fault' || (failure.kind === 'input' && failure.code === 'out-of-memory');
}

function lossOf(error: NodeJS.ErrnoException): Error {
  return error.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? outOfMemory()
    : new Error(`A worker thread stopped unexpectedly (${error.message}). Please try again.`);
}

/** One worker of the pool, with the task that it is running. */
export class Thread {
  task?: Task;
  alive = true;
  /** Of every task that it has run, and so may have cached. */
  readonly affinities = new Set<string>();

  private readonly cancelled = new Int32Array(new SharedArrayBuffer(4));
  private started = false;
  private deadline?: NodeJS.Timeout;

  /** `onChange` is called when the thread falls idle or ends. */
  constructor(
    private readonly worker: Worker,
    private readonly idleLimit: (thread: Thread) => number,
    private readonly onChange: () => void,
  ) {
    worker.on('message', (report: Report) => this.receive(report));
    worker.on('error', (error) => this.lose(error));
    worker.on('exit', (code) => this.lose(new Error(`exit code ${code}`)));
  }

  start(task: Task): void {
    clearTimeout(this.deadline);
    this.task = task;
    this.started = false;
    if (task.affinity !== undefined) {
      this.affinities.add(task.affinity);
    }
    Atomics.store(this.cancelled, 0, 0);

    const assignment: Assignment = {
      name: task.name,
      request: task.request,
      cancelled: this.cancelled,
    };
    try {
      this.worker.postMessage(assignment);
    } catch (error) {
      task.reject(error);
      this.rest();
    }
  }

  cancel(): void {
    Atomics.store(this.cancelled, 0, 1);
    // A thread that is still loading its code will see the flag before it does any work.
    if (this.started) {
      this.endAfter(CANCEL_GRACE_MS);
    }
  }

  end(): void {
    if (this.alive) {
      this.alive = false;
      clearTimeout(this.deadline);
      void this.worker.terminate();
      this.onChange();
    }
  }

  private receive(report: Report): void {
    if (!this.alive) {
      return;
    }
    switch (report.type) {
      case 'started':
        this.started = true;
        return this.task?.signal?.aborted ? this.cancel() : undefined;
      case 'progress':
        return this.task?.signal?.aborted ? undefined : this.task?.onProgress?.(report.progress);
      case 'result':
        this.task?.resolve(report.value);
        return this.rest();
      case 'failure':
        this.task?.reject(fromFailure(report.failure));
        return spoilsThread(report.failure) ? this.end() : this.rest();
    }
  }

  /** WebAssembly memory never shrinks, so only ending an idle thread gives it back. */
  private rest(): void {
    this.task = undefined;
    this.endAfter(this.idleLimit(this));
    this.onChange();
  }

  private endAfter(milliseconds: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.end(), milliseconds);
  }

  private lose(error: Error): void {
    this.task?.reject(lossOf(error));
    this.end();
  }
}
