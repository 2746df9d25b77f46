/** What a job is, and how one is asked for. Which jobs exist is for src/jobs to say. */
import type { StagedMonitor } from '../model/core/monitor';
import type { AnswerOf, ParamsOf, Supervision } from '../model/protocol/protocol';

export interface JobContext<Result = unknown> extends StagedMonitor {
  /** Hands the caller as much of the result as there is, and goes on. The part must say how much. */
  sendPart?(part: Result): void;
}

/** One question, answered in a worker thread. Requests and results are plain data. */
export type Job<Request, Result> = (
  request: Request,
  context: JobContext,
) => Result | Promise<Result>;

export interface RunOptions<Result = unknown> extends Supervision {
  /** Interactive jobs, the default, go first and have a worker that batch jobs cannot take. */
  priority?: 'interactive' | 'batch';
  /** Jobs with the same affinity, such as a file's path, prefer the worker that caches it. */
  affinity?: string;
  /** Takes what the job gives to `sendPart`. */
  onPart?(part: Result): void;
}

/** Runs jobs by name. Rejects with `InputError`, `CancelledError` or, for a fault, `Error`. */
export interface RunnerOf<Jobs> {
  /** How many batch jobs run at once. */
  readonly size: number;

  run<Name extends keyof Jobs & string>(
    name: Name,
    request: ParamsOf<Jobs[Name]>,
    options?: RunOptions<AnswerOf<Jobs[Name]>>,
  ): Promise<AnswerOf<Jobs[Name]>>;
}

/** A pool once for each of its threads, for work that gives every thread a job of its own. */
export function threadsOf<Jobs>(pool: RunnerOf<Jobs>): RunnerOf<Jobs>[] {
  return Array<RunnerOf<Jobs>>(pool.size).fill(pool);
}
