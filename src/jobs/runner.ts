import type { AnswerOf, ParamsOf, Supervision } from '../model/protocol';
import type { GroupName, JobsOf } from './registry';

export type JobName = { [G in GroupName]: `${G}.${keyof JobsOf<G> & string}` }[GroupName];

type JobCalled<Name> = Name extends `${infer Group extends GroupName}.${infer Key}`
  ? JobsOf<Group>[Key & keyof JobsOf<Group>]
  : never;

export type RequestOf<Name extends JobName> = ParamsOf<JobCalled<Name>>;
export type ResultOf<Name extends JobName> = AnswerOf<JobCalled<Name>>;

export interface RunOptions extends Supervision {
  /** Interactive jobs, the default, go first and have a worker that batch jobs cannot take. */
  priority?: 'interactive' | 'batch';
  /** Jobs with the same affinity, such as a file's path, prefer the worker that caches it. */
  affinity?: string;
}

/** Runs jobs by name. Rejects with `InputError`, `CancelledError` or, for a fault, `Error`. */
export interface Runner {
  /** How many batch jobs run at once. */
  readonly size: number;

  run<Name extends JobName>(
    name: Name,
    request: RequestOf<Name>,
    options?: RunOptions,
  ): Promise<ResultOf<Name>>;
}
