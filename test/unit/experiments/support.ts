import { findingsOf } from '../../../src/experiments/results/findings';
import { PRESETS } from '../../../src/experiments/spec/presets';
import { summaryOf } from '../../../src/experiments/results/summary';
import { replicateData } from '../../../src/experiments/sampling/replicate-data';
import { UNMONITORED } from '../../../src/model/core/monitor';
import { planExperiment, runExperiment } from '../../../src/jobs/experiment/run';
import { inThreadRunner } from '../../../src/jobs/in-thread';

export const SMALL = {
  design: { n: 40, p: 60 },
  signal: { k: 6, effects: [{ value: 8 }] },
  replicates: 12,
};

export const preset = (name) => JSON.parse(PRESETS.find((one) => one.name === name).text);

export const planOf = (keys, file?) =>
  planExperiment(inThreadRunner, { text: JSON.stringify(keys), file });

export async function simulate(keys, file?) {
  const plan = await planOf(keys, file);
  const { experiment } = plan;
  const result = await runExperiment(inThreadRunner, plan);
  const report = () => inThreadRunner.run('experiment.reportExperiment', { experiment, result });
  return { plan, result, runs: result.runs, findings: findingsOf(experiment, result), report };
}

/** A replicate, from 0, as the data that a user would save. */
export function savedReplicate(prepared, replicate) {
  const { names, x, y, beta } = replicateData(prepared, replicate + 1, UNMONITORED);
  const { n, p } = prepared;
  return { data: { n, p, names, y, x: Float64Array.from(x.flatMap((c) => [...c])) }, beta };
}

/** How many standard errors a run's mean lies from another estimate. */
export function zScore(run, measure, other) {
  const { mean, se } = summaryOf(run, measure);
  return mean === other.mean ? 0 : Math.abs(mean - other.mean) / Math.hypot(se, other.se);
}
