/** From a procedure's evidence to its list at any level. Nothing here looks at the data again. */
import type { Evidence } from './evidence';
import {
  eValueCut,
  harmonicNumber,
  knockoffCuts,
  knockoffLevels,
  stepUpLevels,
} from './multiple-testing';
import { decidingDrawCount, PROCEDURES } from './procedures';

/** Each array has an entry for every column of the design. */
export interface Ranking {
  /** t, W, the mean e-value of the derandomised filter, or the share of halves. */
  statistics: Float64Array;
  /** The least level at which the column is selected; infinity if there is none. */
  leastFdr: Float64Array;
  /** The selected columns, in rising order. */
  support: Int32Array;
}

/** A procedure's rule, with the work that all levels share already done. */
interface Filter {
  at(fdr: number): Omit<Ranking, 'leastFdr'>;
  leastFdr(fdr: number): Float64Array;
}

/** A ratio that equals the level must not miss it by rounding. */
const ROUNDING = 1 + 1e-12;

/** The derandomised lists need not be nested, so their least levels are sought among these. */
const LEVELS = Array.from({ length: 99 }, (_, k) => (k + 1) / 100);

function spread(p: number, columns: Int32Array, values: Float64Array, rest: number): Float64Array {
  const dense = new Float64Array(p).fill(rest);
  columns.forEach((j, k) => (dense[j] = values[k]));
  return dense;
}

/** A filter whose lists grow with the level, so that each column's least level says it all. */
function nested(tested: Int32Array, statistics: Float64Array, leastFdr: Float64Array): Filter {
  const reachable = tested.filter((j) => leastFdr[j] < Infinity);
  return {
    at: (fdr) => ({ statistics, support: reachable.filter((j) => leastFdr[j] <= fdr * ROUNDING) }),
    leastFdr: () => leastFdr,
  };
}

function ofFirstDraw({ p, tested, draws }: Evidence, levels: Float64Array): Filter {
  const [{ columns, statistics }] = draws;
  return nested(tested, spread(p, columns, statistics, 0), spread(p, columns, levels, Infinity));
}

function stepUp(evidence: Evidence, price: number): Filter {
  const levels = stepUpLevels(evidence.draws[0].pValues ?? []);
  return ofFirstDraw(
    evidence,
    levels.map((level) => Math.min(1, price * level)),
  );
}

/** Averages the draws' e-values at half the level, and applies the step-up procedure to 1/e. */
function derandomised({ p, tested, draws }: Evidence): Filter {
  const cuts = draws.map(({ statistics }) => knockoffCuts(statistics));

  const at: Filter['at'] = (fdr) => {
    const eValues = new Float64Array(p);
    draws.forEach(({ columns, statistics }, index) => {
      const cut = eValueCut(cuts[index], fdr / 2);
      for (let k = 0; cut && k < columns.length; k++) {
        if (statistics[k] >= cut.threshold) {
          eValues[columns[k]] += tested.length / (1 + cut.negatives) / draws.length;
        }
      }
    });
    const positive = tested.filter((j) => eValues[j] > 0);
    const inverses = Array.from(positive, (j) => 1 / eValues[j]);
    const needed = stepUpLevels(inverses, tested.length);
    return { statistics: eValues, support: positive.filter((_, k) => needed[k] <= fdr * ROUNDING) };
  };

  const leastFdr: Filter['leastFdr'] = (fdr) => {
    const least = new Float64Array(p).fill(Infinity);
    for (const level of [...LEVELS, fdr]) {
      at(level).support.forEach((j) => (least[j] = Math.min(least[j], level)));
    }
    return least;
  };
  return { at, leastFdr };
}

/** Meinshausen and Bühlmann's bound on the expected number of false variables at a cutoff. */
export function stabilityBound({ spec, tested }: Evidence, cutoff: number): number {
  const { perHalf = 0 } = spec;
  return cutoff > 0.5 ? (perHalf * perHalf) / ((2 * cutoff - 1) * tested.length) : Infinity;
}

/** Takes the lowest cutoff whose bound is within the level's share of the list that it gives. */
function stability(evidence: Evidence): Filter {
  const { p, tested, draws, spec } = evidence;
  const totals = new Float64Array(p);
  for (const { columns, statistics } of draws) {
    columns.forEach((j, k) => (totals[j] += statistics[k]));
  }
  const shares = totals.map((total) => total / draws.length);

  const stable = Array.from(tested.filter((j) => shares[j] > 0.5));
  stable.sort((a, b) => shares[a] - shares[b]);
  const leastFdr = new Float64Array(p).fill(Infinity);
  let least = Infinity;
  stable.forEach((j, below) => {
    least = Math.min(least, stabilityBound(evidence, shares[j]) / (stable.length - below));
    leastFdr[j] = least;
  });

  const { cutoff } = spec;
  if (cutoff === undefined) {
    return nested(tested, shares, leastFdr);
  }
  const support = tested.filter((j) => shares[j] >= cutoff);
  return { at: () => ({ statistics: shares, support }), leastFdr: () => leastFdr };
}

/** The evidence must hold a draw. */
function filterOf(evidence: Evidence): Filter {
  const { spec, tested, draws } = evidence;
  switch (PROCEDURES[spec.name].filter) {
    case 'bh':
      return stepUp(evidence, 1);
    case 'by':
      return stepUp(evidence, harmonicNumber(tested.length));
    case 'knockoff':
      return spec.derandomize
        ? derandomised(evidence)
        : ofFirstDraw(evidence, knockoffLevels(draws[0].statistics));
    case 'stability':
      return stability(evidence);
  }
}

export function rankAt(evidence: Evidence, fdr: number): Ranking {
  const filter = filterOf(evidence);
  return { ...filter.at(fdr), leastFdr: filter.leastFdr(fdr) };
}

/** The selected columns alone, in rising order. */
export function supportAt(evidence: Evidence, fdr: number): Int32Array {
  return filterOf(evidence).at(fdr).support;
}

/** The same at each of several levels, for little more than the cost of one. */
export function supportsAt(evidence: Evidence, levels: readonly number[]): Int32Array[] {
  const filter = filterOf(evidence);
  return levels.map((level) => filter.at(level).support);
}

/** For each column, the share of draws that select it at this level; null if nothing is random. */
export function frequenciesAt(evidence: Evidence, fdr: number): Float64Array | null {
  const { spec, p, draws } = evidence;
  const { filter } = PROCEDURES[spec.name];
  if (filter !== 'knockoff') {
    return filter === 'stability' ? stability(evidence).at(fdr).statistics : null;
  }
  const counts = new Float64Array(p);
  for (const { columns, statistics } of draws) {
    knockoffLevels(statistics).forEach((level, k) => {
      counts[columns[k]] += Number(level <= fdr * ROUNDING);
    });
  }
  return counts.map((count) => count / draws.length);
}

/** For each column, the sign that its coefficient has in most of the deciding draws, or 0. */
export function signsOf({ spec, p, draws }: Evidence): Int8Array {
  const votes = new Int32Array(p);
  for (const { columns, signs } of draws.slice(0, decidingDrawCount(spec))) {
    columns.forEach((j, k) => (votes[j] += signs[k]));
  }
  return Int8Array.from(votes, Math.sign);
}
