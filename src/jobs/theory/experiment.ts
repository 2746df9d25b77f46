/** Experiment files that carry on from the diagram. */
import { describeSetting, describeShare, describeSize } from '../../figures/theory-words';
import type { DiagramExperiment, DiagramQuestion } from '../../model/diagram-protocol';
import type { ExperimentFile } from '../../model/experiment';
import type { TheoryCurve } from '../../model/experiment-plots';
import type { Effect } from '../../model/prior';
import type { Counts, Prior, TheorySetting } from '../../model/theory-setting';
import { attainingEffects } from '../../theory/boundary';
import { maxTpp } from '../../theory/phase-transition';
import { resolveSetting } from '../../theory/setting';

const REPLICATES = 20;
const COLUMN_CHOICES = [1000, 2000, 5000, 10_000, 20_000];

/** With fewer signals or rows than this, a simulation says little about the limit. */
const FEWEST_SIGNALS = 20;

export function experiment(request: {
  question: DiagramQuestion;
  kind: DiagramExperiment;
}): ExperimentFile {
  const { question, kind } = request;
  const setting = resolveSetting(question.setting);
  return kind === 'attaining'
    ? attainingExperiment(setting, Math.min(question.target.tpp, maxTpp(setting)))
    : currentExperiment(setting, question.pins.map(resolveSetting));
}

/** The paper's Figure 5(b), for the prior that touches q* at `tpp`. */
function attainingExperiment(setting: TheorySetting, tpp: number): ExperimentFile {
  const effects = attainingEffects(setting, tpp).map(({ value, weight }) => ({
    value,
    weight: Number(weight.toPrecision(4)),
  }));
  return {
    version: 1,
    title: `The best case at a TPP of ${describeShare(tpp)}`,
    description: `Without noise, these effects touch the boundary q* at that TPP (${describeSize(setting)}).`,
    ...simulation(setting, { effects, sigma: 0 }),
    plots: [{ id: 'best-case', kind: 'mean-fdp' }],
  };
}

function currentExperiment(setting: TheorySetting, pins: TheorySetting[]): ExperimentFile {
  const { prior } = setting;
  return {
    version: 1,
    title: 'Trade-off diagram',
    description: `The Lasso’s trade-off at ${describeSetting(setting)}.`,
    ...(prior && simulation(setting, prior)),
    theory: [setting, ...pins].map(theoryCurve),
    plots: [
      { id: 'trade-off', kind: 'theory' },
      ...(prior ? [{ id: 'simulated', kind: 'mean-fdp' } as const] : []),
    ],
  };
}

/** A theory curve has no n, so its effects are those for columns of unit norm. */
function theoryCurve({ delta, epsilon, model }: TheorySetting): TheoryCurve {
  if (!model) {
    return { delta, epsilon };
  }
  const { sigma, columnNorm = 1 } = model;
  const effects: Effect[] = model.effects.map(({ value, weight }) => ({
    value: Number((value * columnNorm).toPrecision(12)),
    weight,
  }));
  return { delta, epsilon, effects, sigma };
}

function simulation(setting: TheorySetting, { effects, sigma, variance }: Prior): ExperimentFile {
  const { n, p, k } = setting.counts ?? countsFor(setting);
  return {
    design: { kind: 'gaussian', n, p, ...(variance && { variance }), sampling: 'gram' },
    signal: { k, effects },
    sigma,
    replicates: REPLICATES,
    seed: 1,
  };
}

/** The smallest of the usual sizes at which the ratios leave enough rows and signals. */
function countsFor({ delta, epsilon }: TheorySetting): Counts {
  const p =
    COLUMN_CHOICES.find((choice) => choice * Math.min(delta, epsilon) >= FEWEST_SIGNALS) ??
    Math.max(...COLUMN_CHOICES);
  return {
    n: Math.max(1, Math.round(delta * p)),
    p,
    k: Math.min(p - 1, Math.max(1, Math.round(epsilon * p))),
  };
}
