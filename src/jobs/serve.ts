/** The worker's half of the pool. */
import type { MessagePort } from 'node:worker_threads';
import { type Failure, type Progress, toFailure } from '../model/protocol';
import { execute } from './execute';
import type { Job } from './job';

export interface Assignment {
  name: string;
  request: unknown;
  /** Shared memory, whose one entry the pool sets to cancel. A busy thread reads no messages. */
  cancelled: Int32Array;
}

export type Report =
  | { type: 'started' }
  | { type: 'progress'; progress: Progress }
  | { type: 'result'; value: unknown }
  | { type: 'failure'; failure: Failure };

export function serveJobs(
  port: MessagePort,
  find: (name: string) => Promise<Job<unknown, unknown>>,
): void {
  const report = (message: Report): void => port.postMessage(message);

  port.on('message', async ({ name, request, cancelled }: Assignment) => {
    try {
      const job = await find(name);
      report({ type: 'started' });
      const value = await execute(job, request, {
        isCancelled: () => Atomics.load(cancelled, 0) !== 0,
        onProgress: (progress) => report({ type: 'progress', progress }),
      });
      report({ type: 'result', value });
    } catch (error) {
      report({ type: 'failure', failure: toFailure(error) });
    }
  });
}
