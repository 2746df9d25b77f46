import type { Job } from '../runtime/runner';

export type { Job, JobContext } from '../runtime/runner';

/** Does nothing, but only once a worker has started and loaded the group that lists it. */
export const ready: Job<null, null> = () => null;
