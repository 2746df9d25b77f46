import type { Monitor } from '../model/monitor';

export interface JobContext {
  /** Reports progress, and throws `CancelledError` once the caller has cancelled. */
  monitor: Monitor;
  /** Names the stage that `monitor`'s fractions now belong to, such as "Reading". */
  stage(message: string): void;
}

/** One question, answered in a worker thread. Requests and results are plain data. */
export type Job<Request, Result> = (
  request: Request,
  context: JobContext,
) => Result | Promise<Result>;

/** Does nothing, but only once a worker has started and loaded the group that lists it. */
export const ready: Job<null, null> = () => null;
