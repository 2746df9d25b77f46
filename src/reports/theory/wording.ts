/** A setting in words, for legends, captions and sentences. */
import { formatCount, formatNumber, formatPercent, listOf } from '../../model/core/format';
import type { Prior, Scenario } from '../../model/theory/scenario';

/** A percentage that never rounds to 0% or to 100% unless it is just that. */
export function describeShare(share: number): string {
  if (share > 0 && share < 1e-6) {
    return 'under 0.0001%';
  }
  if (share > 0.999 && share < 1) {
    return share > 1 - 1e-6 ? 'over 99.9999%' : formatPercent(share, 4);
  }
  return share < 0.01 ? `${formatNumber(100 * share, 2)}%` : formatPercent(share);
}

export function describeSize({ delta, epsilon, counts }: Scenario): string {
  return counts
    ? `n = ${formatCount(counts.n)}, p = ${formatCount(counts.p)}, k = ${formatCount(counts.k)}`
    : `δ = ${formatNumber(delta)}, ε = ${formatNumber(epsilon)}`;
}

/** "effects of 50 (30%) and 0.1 (70%), σ = 1". */
export function describePrior({ effects, sigma, variance }: Prior): string {
  const total = effects.reduce((sum, { weight }) => sum + weight, 0);
  const values = effects.map(({ value, weight }) =>
    effects.length === 1
      ? formatNumber(value)
      : `${formatNumber(value)} (${describeShare(weight / total)})`,
  );
  const scale = variance === undefined ? '' : `, entries of variance ${formatNumber(variance)}`;
  return `effects of ${listOf(values, 3)}, σ = ${formatNumber(sigma)}${scale}`;
}

export function describeScenario(scenario: Scenario): string {
  return describeSize(scenario) + (scenario.prior ? `; ${describePrior(scenario.prior)}` : '');
}

/** The size, the effects or both: whichever tell a scenario from `other`. */
export function describeDifference(scenario: Scenario, other: Scenario): string {
  const [size, prior] = [describeSize(scenario), scenario.prior && describePrior(scenario.prior)];
  if (!prior || (other.prior && prior === describePrior(other.prior))) {
    return size;
  }
  return size === describeSize(other) ? prior : describeScenario(scenario);
}
