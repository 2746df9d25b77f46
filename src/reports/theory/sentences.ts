/** The theory's answers in words. Each claims no more than the limit theorem does. */
import { describeShare } from './wording';
import { plain } from '../../model/figure/label';
import {
  type DiagramAnswer,
  type Fact,
  pinName,
  type ResolvedPin,
} from '../../model/protocol/diagram';
import { formatCount, formatNumber } from '../../model/core/format';
import type { PriorModel, Regime, TradeoffPoint } from '../../model/theory/theory';
import type { Scenario } from '../../model/theory/scenario';
import { boundaryFdp, isWithinLimit } from '../../theory/boundary';
import { predictedSignalsBeforeFirstFalse } from '../../theory/first-false';
import { criticalEpsilon, maxTpp } from '../../theory/phase-transition';
import { allowsTarget } from '../../theory/planning';
import { scalePrior } from '../../theory/prior';
import { priorPointsAt } from '../../theory/prior-curve';

const ASSUMPTION = 'With a large independent Gaussian design';

/** An FDP below this is not worth calling a cost. */
const NEGLIGIBLE_FDP = 1e-4;

export function headlineAt(regime: Regime, tpp: number): string {
  const limit = maxTpp(regime);
  const found = tpp === 1 ? 'all the signals' : `${describeShare(tpp)} of the signals`;
  if (tpp > limit) {
    return `${ASSUMPTION}, the Lasso cannot find ${found}: its power stops at ${describeShare(limit)}, at any λ.`;
  }
  const fdp = boundaryFdp(regime, tpp);
  return fdp < NEGLIGIBLE_FDP
    ? `${ASSUMPTION} and favourable effects, the Lasso can find ${found} with an FDP near 0.`
    : `${ASSUMPTION}, finding ${found} costs the Lasso an FDP of at least ${describeShare(fdp)}.`;
}

export function phaseSentence(scenario: Scenario): string {
  const { delta, counts } = scenario;
  if (delta >= 1) {
    return 'With at least as many rows as columns, the Lasso’s TPP can reach 100%.';
  }
  const critical = criticalEpsilon(delta);
  const signals = counts ? `, or ${formatCount(Math.floor(critical * counts.p))} signals` : '';
  const place = `the Donoho–Tanner transition (ε* = ${formatNumber(critical)}${signals})`;
  const limit = maxTpp(scenario);
  return limit < 1
    ? `This setting is above ${place}, so the TPP cannot pass ${describeShare(limit)}.`
    : `This setting is below ${place}, so the TPP can reach 100%.`;
}

/** How strong the prior is, and, with n, p and k, how soon its first false discovery comes. */
export function priorFacts({ counts }: Scenario, model: PriorModel): Fact[] {
  const facts = [strengthFact(model)];
  if (counts) {
    const signals = predictedSignalsBeforeFirstFalse(model, counts.p);
    facts.push({
      label: 'First false discovery',
      value: `after about ${signals < 100 ? signals.toFixed(1) : formatCount(signals)} of the ${formatCount(counts.k)} signals`,
      note: 'a heuristic, not a theorem',
    });
  }
  return facts;
}

function strengthFact(model: PriorModel): Fact {
  const label = 'Effects in noise units';
  if (model.sigma === 0) {
    return { label, value: 'infinite', note: 'there is no noise' };
  }
  const { delta, epsilon, atoms, sigma } = scalePrior(model);
  const sizes = atoms.map(({ size }) => size / sigma);
  const meanSquare = atoms.reduce((sum, { share }, index) => sum + share * sizes[index] ** 2, 0);
  const ends = new Set([Math.min(...sizes), Math.max(...sizes)].map((size) => formatNumber(size)));
  return {
    label,
    value: [...ends].join(' to '),
    note: `signal-to-noise ratio ${formatNumber((epsilon * meanSquare) / delta, 3)}`,
  };
}

/** What the diagram says of the user's target. */
export function describeTarget(
  scenario: Scenario,
  target: TradeoffPoint,
): Omit<DiagramAnswer, 'pinLabels' | 'figures'> {
  const { model } = scenario;
  const possible = allowsTarget(scenario, target);
  const tpp = `a TPP of ${describeShare(target.tpp)}`;
  const goal = `In the limit, ${tpp} with an FDP of at most ${describeShare(target.fdp)}`;
  return {
    headline: headlineAt(scenario, target.tpp),
    possible,
    verdict: possible
      ? `${goal} is possible, if the effects favour it.`
      : `${goal} is impossible for the Lasso, whatever the effects and λ.`,
    phase: phaseSentence(scenario),
    priorFacts: model
      ? [priorReading(`FDP at ${tpp}`, model, target.tpp), ...priorFacts(scenario, model)]
      : [],
  };
}

/** Every curve at one TPP: solved there, not read off the drawn lines. */
export function readingsAt(scenario: Scenario, pins: ResolvedPin[], tpp: number): Fact[] {
  const pinned = pins.flatMap(({ scenario: pin, ...naming }) => {
    const name = plain(pinName(naming));
    if (!pin.model) {
      return [boundaryReading(name, pin, tpp)];
    }
    const path = { ...priorReading(name, pin.model, tpp), note: undefined };
    return [path, boundaryReading(`${name}, lowest`, pin, tpp)];
  });
  return [
    { label: 'TPP', value: describeShare(tpp) },
    boundaryReading('Lowest FDP', scenario, tpp),
    ...(scenario.model ? [priorReading('Your effects', scenario.model, tpp)] : []),
    ...pinned,
  ];
}

function boundaryReading(label: string, regime: Regime, tpp: number): Fact {
  const isReached = isWithinLimit(regime, tpp);
  return { label, value: isReached ? describeShare(boundaryFdp(regime, tpp)) : 'unreachable' };
}

function priorReading(label: string, model: PriorModel, tpp: number): Fact {
  const [point] = priorPointsAt(model, [tpp]);
  if (!point) {
    return { label, value: 'never reached' };
  }
  const note = `sum-scale λ = ${formatNumber(point.lambda)}, mean squared error ${formatNumber(point.mse)}`;
  return { label, value: describeShare(point.fdp), note };
}
