/** Experiment files that carry on from the diagram. */
import { describeDifference, describeScenario, describeShare, describeSize } from './wording';
import {
  type DiagramExperiment,
  type DiagramQuestion,
  pinName,
} from '../../model/protocol/diagram';
import type { ExperimentFile } from '../../experiments/spec/schema';
import type { TheoryCurve } from '../../experiments/spec/panel-keys';
import type { Counts, Prior, Scenario } from '../../model/theory/scenario';
import { attainingEffects, boundaryFdp } from '../../theory/boundary';
import { maxTpp } from '../../theory/phase-transition';
import { resolvePin, resolveScenario } from '../../theory/scenario';

const REPLICATES = 20;
const COLUMN_CHOICES = [1000, 2000, 5000, 10_000, 20_000];

/** With fewer signals or rows than this, a simulation says little about the limit. */
const FEWEST_SIGNALS = 20;

export interface ExperimentDraft {
  file: ExperimentFile;
  /** How it departs from the diagram. Empty if it does not. */
  note: string;
}

/** The experiment at the diagram's own size, and then ever smaller ones with the same ratios. */
export function experimentDrafts(
  question: DiagramQuestion,
  kind: DiagramExperiment,
): ExperimentDraft[] {
  const scenario = resolveScenario(question.scenario);
  const tpp = Math.min(question.target.tpp, maxTpp(scenario));
  const curves = curvesExperiment(scenario, question);
  if (kind === 'current' && !scenario.prior) {
    return [{ file: curves, note: '' }];
  }

  const drafts = sizesFor(scenario).map((counts, index) => {
    const file =
      kind === 'attaining'
        ? attainingExperiment(scenario, counts, tpp)
        : withSimulation(curves, scenario, counts);
    const size = describeSize({ ...scenario, counts });
    const note = `To fit in memory, the simulation has ${size}, in nearly the same ratios.`;
    return index === 0 ? { file, note: '' } : noted(file, note);
  });
  const alone = noted(curves, 'It has no simulation, as none with these ratios fits in memory.');
  return kind === 'attaining' ? drafts : [...drafts, alone];
}

function noted(file: ExperimentFile, note: string): ExperimentDraft {
  return { file: { ...file, description: `${file.description} ${note}` }, note };
}

/** The paper's Figure 5(b), for the prior that touches q* at `tpp`. */
function attainingExperiment(scenario: Scenario, counts: Counts, tpp: number): ExperimentFile {
  const effects = attainingEffects(scenario, tpp).map(({ value, weight }) => ({
    value,
    weight: Number(weight.toPrecision(4)),
  }));
  const [target, fdp] = [tpp, boundaryFdp(scenario, tpp)].map((x) => Number(x.toPrecision(4)));
  return {
    version: 1,
    title: `The best case at a TPP of ${describeShare(tpp)}`,
    description: `Without noise, these effects touch the boundary q* at that TPP (${describeSize(scenario)}).`,
    ...simulation(counts, { effects, sigma: 0 }),
    plots: [{ id: 'best-case', kind: 'mean-fdp', target: { tpp: target, fdp } }],
  };
}

/** The curves in the diagram's order, under its names. */
function curvesExperiment(scenario: Scenario, question: DiagramQuestion): ExperimentFile {
  const pinned = question.pins.map(resolvePin).map((pin) => ({
    ...theoryCurve(pin.scenario),
    label: pin.name ?? `${pinName(pin)}: ${describeDifference(pin.scenario, scenario)}`,
  }));
  const label = pinned.length > 0 && { label: describeScenario(scenario) };
  return {
    version: 1,
    title: 'Trade-off diagram',
    description: `The Lasso’s trade-off at ${describeScenario(scenario)}.`,
    theory: [...pinned, { ...theoryCurve(scenario), ...label }],
    plots: [
      { id: 'trade-off', kind: 'theory', ...(!question.hideTarget && { target: question.target }) },
    ],
  };
}

function withSimulation(
  curves: ExperimentFile,
  scenario: Scenario,
  counts: Counts,
): ExperimentFile {
  const { theory, plots = [], ...heading } = curves;
  // With fewer rows, only effects for columns of unit norm keep their strength.
  const { effects = [], sigma = 0 } = theoryCurve(scenario);
  const prior = counts === scenario.counts ? scenario.prior : undefined;
  return {
    ...heading,
    ...simulation(counts, prior ?? { effects, sigma }),
    theory,
    plots: [...plots, { id: 'simulated', kind: 'mean-fdp' }],
  };
}

/** A theory curve has no n, so its effects are those for columns of unit norm. */
function theoryCurve({ delta, epsilon, model }: Scenario): TheoryCurve {
  if (!model) {
    return { delta, epsilon };
  }
  const { sigma, columnNorm = 1 } = model;
  const effects = model.effects.map(({ value, weight }) => ({
    value: Number((value * columnNorm).toPrecision(12)),
    weight,
  }));
  return { delta, epsilon, effects, sigma };
}

function simulation({ n, p, k }: Counts, { effects, sigma, variance }: Prior): ExperimentFile {
  return {
    design: { kind: 'gaussian', n, p, ...(variance && { variance }), sampling: 'gram' },
    signal: { k, effects },
    sigma,
    replicates: REPLICATES,
    seed: 1,
  };
}

/**
 * First the counts that were given, or the smallest usual size at which the ratios leave enough
 * rows and signals. Then halves, for as long as they leave a row and a signal.
 */
function sizesFor({ delta, epsilon, counts }: Scenario): Counts[] {
  const rarest = Math.min(delta, epsilon);
  const at = (p: number): Counts => ({
    n: Math.max(1, Math.round(delta * p)),
    p,
    k: Math.min(p - 1, Math.max(1, Math.round(epsilon * p))),
  });
  const usual = COLUMN_CHOICES.find((choice) => choice * rarest >= FEWEST_SIGNALS);
  const sizes = [counts ?? at(usual ?? Math.max(...COLUMN_CHOICES))];
  for (let p = sizes[0].p / 2; p * rarest >= 1; p /= 2) {
    sizes.push(at(Math.round(p)));
  }
  return sizes;
}
