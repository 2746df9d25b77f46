/** The worker's half of the pool. */
import type { MessagePort } from 'node:worker_threads';
import { type Failure, type Progress, toFailure } from '../model/protocol/protocol';
import { execute } from './execute';
import type { Job } from './runner';

export interface Assignment {
  name: string;
  request: unknown;
  /** Shared memory, whose one entry the pool sets to cancel. A busy thread reads no messages. */
  cancelled: Int32Array;
}

export type WorkerMessage =
  | { type: 'started' }
  | { type: 'progress'; progress: Progress }
  | { type: 'part'; value: unknown }
  | { type: 'result'; value: unknown }
  | { type: 'failure'; failure: Failure };

export function serveJobs(
  port: MessagePort,
  find: (name: string) => Promise<Job<unknown, unknown>>,
): void {
  const send = (message: WorkerMessage): void => port.postMessage(message);

  port.on('message', async ({ name, request, cancelled }: Assignment) => {
    try {
      const job = await find(name);
      send({ type: 'started' });
      const value = await execute(job, request, {
        isCancelled: () => Atomics.load(cancelled, 0) !== 0,
        onProgress: (progress) => send({ type: 'progress', progress }),
        onPart: (part) => send({ type: 'part', value: part }),
      });
      send({ type: 'result', value });
    } catch (error) {
      send({ type: 'failure', failure: toFailure(error) });
    }
  });
}
