import type { RunnerOf } from '../runtime/runner';
import type { GroupName, JobsOf } from './registry';

export type { RunOptions } from '../runtime/runner';

type JobName = { [G in GroupName]: `${G}.${keyof JobsOf<G> & string}` }[GroupName];

/** Every job, by its name `group.key`. */
export type Jobs = {
  [Name in JobName]: Name extends `${infer Group extends GroupName}.${infer Key}`
    ? JobsOf<Group>[Key & keyof JobsOf<Group>]
    : never;
};

export type Runner = RunnerOf<Jobs>;
