/** The boundary q* of Su, Bogdan and Candès (2017), section 2.3. */
import { InputError } from '../model/core/errors';
import { formatNumber } from '../model/core/format';
import type { Effect } from '../model/theory/prior';
import type { Regime, TradeoffPoint } from '../model/theory/theory';
import { upperTail } from './normal';
import { criticalThreshold, maxTpp } from './phase-transition';
import { fallingLogRoot } from './roots';
import { fdpAtThreshold, risk } from './soft-threshold';

/** Its square is still finite, and q* has long been 0. */
const LARGEST_THRESHOLD = 1e150;

/** Lets a u* that was printed to 15 digits, or computed elsewhere, count as u*. */
const LIMIT_SLACK = 1e-12;

/** The M of section 2.5. Effects of M and 1/M differ enough to touch q* on any plot. */
const STRONG_EFFECT = 100;

/** The share of strong signals at which threshold t finds `tpp`; weak ones are found as nulls are. */
function strongShareFor(t: number, tpp: number): number {
  return tpp - ((1 - tpp) * 2 * upperTail(t)) / (1 - 2 * upperTail(t));
}

/** The share of infinitely strong signals for which t is a fixed point of state evolution. */
function strongShareAt({ delta, epsilon }: Regime, t: number): number {
  const nullRisk = risk(t, 0);
  return (delta - nullRisk) / (1 + t * t - nullRisk) / epsilon;
}

/** t*(u). Roots below `lowest`, the critical threshold, are spurious; above it there is one. */
function solveThreshold(regime: Regime, tpp: number, lowest: number): number {
  if (tpp === 0) {
    return LARGEST_THRESHOLD;
  }
  // u(t) ≤ 2Φ(−t) + δ/(εt²), and from here on each term is at most u/2.
  const squared = 2 * Math.max(regime.delta / regime.epsilon / tpp, Math.log(2 / tpp));
  const highest = Math.min(Math.sqrt(squared), LARGEST_THRESHOLD);
  return fallingLogRoot((t) => strongShareAt(regime, t) - strongShareFor(t, tpp), lowest, highest);
}

/** Whether q* is defined at this TPP. */
export function isWithinLimit(regime: Regime, tpp: number): boolean {
  return tpp <= Math.min(1, maxTpp(regime) * (1 + LIMIT_SLACK)) && tpp >= 0;
}

/** The paper's t*(u): the threshold, in units of the effective noise, at this point of q*. */
export function boundaryThreshold(regime: Regime, tpp: number): number {
  if (!isWithinLimit(regime, tpp)) {
    throw new InputError(describeTppRange(regime, tpp, maxTpp(regime)), {
      code: 'tpp-out-of-range',
    });
  }
  return solveThreshold(regime, tpp, criticalThreshold(regime.delta));
}

function describeTppRange({ delta, epsilon }: Regime, tpp: number, limit: number): string {
  if (limit === 1) {
    return `A TPP must lie between 0 and 1, and ${tpp} does not.`;
  }
  return (
    `A TPP of ${tpp} is out of range: at δ = ${formatNumber(delta)} and ` +
    `ε = ${formatNumber(epsilon)} the TPP must lie between 0 and ${formatNumber(limit, 13)}, ` +
    'the Donoho–Tanner limit. More rows or fewer signals raise that limit.'
  );
}

/** q*(u), equation (2.4): no λ and no prior give a lower FDP at this TPP. */
export function boundaryFdp(regime: Regime, tpp: number): number {
  return fdpAtThreshold(regime.epsilon, boundaryThreshold(regime, tpp), tpp);
}

/** q* at evenly spaced TPPs from 0 to u*. One root, or about a dozen normal tails, for a point. */
export function boundaryCurve(regime: Regime, count = 200): TradeoffPoint[] {
  const limit = maxTpp(regime);
  const lowest = criticalThreshold(regime.delta);
  return Array.from({ length: count }, (_, index) => {
    const tpp = limit * (index / (count - 1));
    return { tpp, fdp: fdpAtThreshold(regime.epsilon, solveThreshold(regime, tpp, lowest), tpp) };
  });
}

/**
 * The top of the attainable region (Wang, Yang, Bu and Su 2020): the Lasso is no worse than
 * guessing, and selects at most n columns.
 */
export function largestFdp({ delta, epsilon }: Regime, tpp: number): number {
  return Math.min(1 - epsilon, 1 - (epsilon / delta) * tpp);
}

/** The very strong and very weak effects whose noiseless path touches q* at `tpp` (section 2.5). */
export function attainingEffects(regime: Regime, tpp: number): Effect[] {
  const strongShare = strongShareFor(boundaryThreshold(regime, tpp), tpp);
  return [
    { value: STRONG_EFFECT, weight: strongShare },
    { value: 1 / STRONG_EFFECT, weight: 1 - strongShare },
  ].filter(({ weight }) => weight > 0);
}
