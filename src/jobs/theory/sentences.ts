/** The theory's answers in words. Each claims no more than the limit theorem does. */
import { describeShare } from '../../figures/theory-words';
import type { Fact } from '../../model/diagram-protocol';
import { formatCount, formatNumber } from '../../model/format';
import type { PriorModel, PriorPoint, Regime } from '../../model/theory';
import type { TheorySetting } from '../../model/theory-setting';
import { boundaryFdp } from '../../theory/boundary';
import { predictedSignalsBeforeFirstFalse } from '../../theory/first-false';
import { criticalEpsilon, maxTpp } from '../../theory/phase-transition';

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

export function phaseSentence(setting: TheorySetting): string {
  const { delta, counts } = setting;
  if (delta >= 1) {
    return 'With at least as many rows as columns, the Lasso’s TPP can reach 100%.';
  }
  const critical = criticalEpsilon(delta);
  const signals = counts ? `, or ${formatCount(Math.floor(critical * counts.p))} signals` : '';
  const place = `the Donoho–Tanner transition (ε* = ${formatNumber(critical)}${signals})`;
  const limit = maxTpp(setting);
  return limit < 1
    ? `This setting is above ${place}, so the TPP cannot pass ${describeShare(limit)}.`
    : `This setting is below ${place}, so the TPP can reach 100%.`;
}

export function describePoint({ lambda, mse }: PriorPoint): string {
  return `sum-scale λ = ${formatNumber(lambda)}, mean squared error ${formatNumber(mse)}`;
}

/** How strong the prior is, and, with n, p and k, how soon its first false discovery comes. */
export function priorFacts({ counts }: TheorySetting, model: PriorModel): Fact[] {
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

function strengthFact({ delta, epsilon, effects, sigma, columnNorm = 1 }: PriorModel): Fact {
  const label = 'Effects in noise units';
  if (sigma === 0) {
    return { label, value: 'infinite', note: 'there is no noise' };
  }
  const sizes = effects.map(({ value }) => (Math.abs(value) * columnNorm) / sigma);
  const total = effects.reduce((sum, { weight }) => sum + weight, 0);
  const meanSquare = effects.reduce(
    (sum, { weight }, index) => sum + (weight / total) * sizes[index] ** 2,
    0,
  );
  const ends = new Set([Math.min(...sizes), Math.max(...sizes)].map((size) => formatNumber(size)));
  return {
    label,
    value: [...ends].join(' to '),
    note: `signal-to-noise ratio ${formatNumber((epsilon * meanSquare) / delta, 3)}`,
  };
}
