import type { Worker } from 'node:worker_threads';
import { type Failure, fromFailure } from '../model/protocol/protocol';
import { outOfMemory } from './execute';
import type { RunOptions } from './runner';
import type { Assignment, WorkerMessage } from './serve';

/** How long a cancelled job has to notice before its thread is ended. */
const CANCEL_GRACE_MS = 150;

/** A request for a job, and the promise that waits for its answer. */
export interface JobCall extends RunOptions {
  name: string;
  request: unknown;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** After a fault or a failed allocation, a thread's memory is not worth keeping. */
function spoilsThread(failure: Failure): boolean {
  return failure.kind === 'fault' || (failure.kind === 'input' && failure.code === 'out-of-memory');
}

function explainExit(error: NodeJS.ErrnoException): Error {
  return error.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? outOfMemory()
    : new Error(`A worker thread stopped unexpectedly (${error.message}). Please try again.`);
}

/** One worker of the pool, with the job that it is running. */
export class Thread {
  call?: JobCall;
  alive = true;
  /** The affinities of the jobs that it has run, which name the files that it may have cached. */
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
    worker.on('message', (message: WorkerMessage) => this.receive(message));
    worker.on('error', (error) => this.lose(error));
    worker.on('exit', (code) => this.lose(new Error(`exit code ${code}`)));
  }

  start(call: JobCall): void {
    clearTimeout(this.deadline);
    this.call = call;
    this.started = false;
    if (call.affinity !== undefined) {
      this.affinities.add(call.affinity);
    }
    Atomics.store(this.cancelled, 0, 0);

    const assignment: Assignment = {
      name: call.name,
      request: call.request,
      cancelled: this.cancelled,
    };
    try {
      this.worker.postMessage(assignment);
    } catch (error) {
      call.reject(error);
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

  private receive(message: WorkerMessage): void {
    if (!this.alive) {
      return;
    }
    switch (message.type) {
      case 'started':
        this.started = true;
        return this.call?.signal?.aborted ? this.cancel() : undefined;
      case 'progress':
        return this.call?.signal?.aborted ? undefined : this.call?.onProgress?.(message.progress);
      case 'part':
        return this.call?.signal?.aborted ? undefined : this.call?.onPart?.(message.value);
      case 'result':
        this.call?.resolve(message.value);
        return this.rest();
      case 'failure':
        this.call?.reject(fromFailure(message.failure));
        return spoilsThread(message.failure) ? this.end() : this.rest();
    }
  }

  /** WebAssembly memory never shrinks, so only ending an idle thread gives it back. */
  private rest(): void {
    this.call = undefined;
    this.endAfter(this.idleLimit(this));
    this.onChange();
  }

  private endAfter(milliseconds: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.end(), milliseconds);
  }

  private lose(error: Error): void {
    this.call?.reject(explainExit(error));
    this.end();
  }
}
