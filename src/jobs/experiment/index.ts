import type { ExperimentSource } from '../../experiments/spec/parse';
import type { ExperimentPlan } from '../../experiments/run/plan';
import type { Fault } from '../../experiments/spec/syntax';
import type { PreparedSetting } from '../../experiments/run/prepared-setting';
import type { Outcome } from '../../experiments/run/walk';
import type { ExperimentReport } from '../../model/experiment/result';
import type { Results } from '../../experiments/results/findings';
import type { Job } from '../job';
import type { ExperimentDraft } from '../../reports/theory/experiment';
import type { DiagramRequest } from './from-diagram';
import type { ReplicateFiles } from '../../reports/experiment/draws';
import type { ListedDraw } from '../../experiments/external/listing';

// Each job loads its own code, so that a worker which only simulates starts quickly.

/** The faults in a text that its JSON schema does not show. It reads no files. */
const faultsBeyondSchema: Job<ExperimentSource, Fault[]> = async (source) => {
  const { checkExperiment } = await import('../../experiments/spec/parse');
  return checkExperiment(source).problems.filter(({ beyondSchema }) => beyondSchema);
};

/** The files that a text reads and writes, whether or not they exist. Undefined if it has a fault. */
const filesOf: Job<ExperimentSource, { inputs: string[]; outputs: string[] } | undefined> = async (
  source,
) => {
  const { checkExperiment } = await import('../../experiments/spec/parse');
  const { filesOfSetting, resultFiles } = await import('../../experiments/spec/setting');
  const { experiment } = checkExperiment(source);
  if (!experiment) {
    return undefined;
  }
  const inputs = experiment.settings.flatMap(filesOfSetting);
  return {
    inputs: [...new Set([...inputs, ...experiment.settings.flatMap(resultFiles)])],
    outputs: [...experiment.plots, ...experiment.tables].flatMap(({ outputs }) => outputs),
  };
};

const plan: Job<ExperimentSource, ExperimentPlan> = async (source, { monitor }) => {
  const { buildPlan } = await import('../../experiments/run/plan');
  const { withExternalResults } = await import('../../experiments/external/load');
  return withExternalResults(await buildPlan(source, monitor), source, monitor);
};

/** A plan that serves only to draw data, and so does not wait for an external method's results. */
const planData: Job<ExperimentSource, ExperimentPlan> = async (source, { monitor }) => {
  const { buildPlan } = await import('../../experiments/run/plan');
  return buildPlan(source, monitor);
};

interface Batch {
  prepared: PreparedSetting;
  first: number;
  count: number;
}

const simulate: Job<Batch, { outcomes: Outcome[][]; seconds: number }> = async (
  { prepared, first, count },
  { monitor },
) => {
  const { runReplicates } = await import('../../experiments/run/replicate');
  const start = performance.now();
  const outcomes = runReplicates(prepared, first, count, monitor);
  return { outcomes, seconds: (performance.now() - start) / 1000 };
};

/** Also for a partial result, and for another experiment whose plan has the same key. */
const reportExperiment: Job<Results, ExperimentReport> = async (results) =>
  (await import('../../reports/experiment/report')).experimentReport(results);

const replicatesCsv: Job<Results, string> = async (results) =>
  (await import('../../reports/experiment/csv')).replicatesCsv(results);

/** `replicate` counts from 1. */
const replicateData: Job<{ prepared: PreparedSetting; replicate: number }, ReplicateFiles> = async (
  { prepared, replicate },
  { monitor },
) => (await import('../../reports/experiment/draws')).replicateFiles(prepared, replicate, monitor);

const drawFiles: Job<ListedDraw[], { path: string; content: Uint8Array }[]> = async (
  draws,
  { monitor },
) => {
  const csv = await import('../../reports/experiment/draws');
  return draws.flatMap((draw) => csv.drawFiles(draw, monitor));
};

const fromDiagram: Job<DiagramRequest, ExperimentDraft> = async (request, context) =>
  (await import('./from-diagram')).fromDiagram(request, context);

export const jobs = {
  fromDiagram,
  faultsBeyondSchema,
  filesOf,
  plan,
  planData,
  simulate,
  reportExperiment,
  replicatesCsv,
  replicateData,
  drawFiles,
};
