import type { Job } from './job';

/** A thread loads a group when it first runs one of the group's jobs. */
const GROUPS = {
  theory: () => import('./theory'),
  data: () => import('./data'),
  path: () => import('./path'),
  folds: () => import('./folds'),
  pathPlot: () => import('./path/plots'),
  checks: () => import('./checks'),
  experiment: () => import('./experiment'),
  discoveries: () => import('./discoveries'),
  graph: () => import('./graph'),
  export: () => import('./export'),
};

export type GroupName = keyof typeof GROUPS;
export type JobsOf<Group extends GroupName> = Awaited<ReturnType<(typeof GROUPS)[Group]>>['jobs'];

/** The job called `group.key`. */
export async function findJob(name: string): Promise<Job<unknown, unknown>> {
  const [group, key] = name.split('.');
  const { jobs } = await GROUPS[group as GroupName]();
  return (jobs as Record<string, Job<unknown, unknown>>)[key];
}
