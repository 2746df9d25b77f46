import type { ExperimentSource } from '../../experiments/parse';
import type { Plan } from '../../experiments/plan';
import type { Fault } from '../../experiments/syntax';
import type { Task } from '../../experiments/task';
import type { Outcome } from '../../experiments/walk';
import type { ExperimentReport } from '../../model/experiment-result';
import type { Job } from '../job';
import type { ReplicateFiles, Results } from './report';

// Each job loads its own code, so that a worker which only simulates starts quickly.

/** The faults in a text that its JSON schema does not show. It reads no files. */
const faultsBeyondSchema: Job<ExperimentSource, Fault[]> = async (source) => {
  const { checkExperiment } = await import('../../experiments/parse');
  return checkExperiment(source).problems.filter(({ beyondSchema }) => beyondSchema);
};

const plan: Job<ExperimentSource, Plan> = async (source, { monitor }) => {
  const { buildPlan } = await import('../../experiments/plan');
  return buildPlan(source, monitor);
};

interface Batch {
  task: Task;
  first: number;
  count: number;
}

const simulate: Job<Batch, { outcomes: Outcome[][]; seconds: number }> = async (
  { task, first, count },
  { monitor },
) => {
  const { runReplicates } = await import('../../experiments/replicate');
  const start = performance.now();
  const outcomes = runReplicates(task, first, count, monitor);
  return { outcomes, seconds: (performance.now() - start) / 1000 };
};

/** Also for a partial result, and for another experiment whose plan has the same key. */
const reportExperiment: Job<Results, ExperimentReport> = async (results) =>
  (await import('./report')).report(results);

const replicatesCsv: Job<Results, string> = async (results) =>
  (await import('./report')).replicatesCsv(results);

/** `setting` is a position in the plan's settings. `replicate` counts from 1. */
const replicateData: Job<
  { plan: Plan; setting: number; replicate: number },
  ReplicateFiles
> = async ({ plan: { tasks }, setting, replicate }, { monitor }) =>
  (await import('./report')).replicateFiles(tasks[setting], replicate, monitor);

export const jobs = {
  faultsBeyondSchema,
  plan,
  simulate,
  reportExperiment,
  replicatesCsv,
  replicateData,
};
