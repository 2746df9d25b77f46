import { findingsOf } from '../../../src/experiments/findings';
import { PRESETS } from '../../../src/experiments/presets';
import { summaryOf } from '../../../src/experiments/tally';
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

/** How many standard errors a run's mean lies from another estimate. */
export function zScore(run, measure, other) {
  const { mean, se } = summaryOf(run, measure);
  return mean === other.mean ? 0 : Math.abs(mean - other.mean) / Math.hypot(se, other.se);
}
