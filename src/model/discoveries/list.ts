/** The answer at one false discovery rate. It is quick enough to follow a slider. */
import { type Calibration, calibrationAt } from './calibration';
import type { Evidence } from './evidence';
import { frequenciesAt, rankAt, type Ranking, signsOf, stabilityBound } from './filters';
import { decidingDrawCount, drawCount, PROCEDURES, type ProcedureName } from './procedures';
import type { DiscoveryResult, LassoChoice } from './result';
import { power } from '../core/power';

export interface JudgedVariable {
  name: string;
  selected: boolean;
  /** t, the knockoff statistic W, the mean e-value, or the share of halves that took it. */
  statistic: number;
  /** Null if no level up to 1 selects it. */
  leastFdr: number | null;
  /** Of its coefficient; 0 if it has none. */
  sign: number;
  pValue?: number;
  /** For a random procedure: the share of draws that select it at this level, or of halves. */
  frequency?: number;
  /** Columns that equal it up to scale, and for which it also stands. */
  copies?: string[];
}

export interface Survivors {
  lambda: number;
  size: number;
  /** Those of the Lasso's variables that the procedure selects too. */
  survivors: string[];
  /** How many the procedure did not test, such as linearly dependent ones. */
  untested: number;
}

export interface DiscoveryList {
  procedure: ProcedureName;
  fdr: number;
  /** The strongest first. */
  selected: string[];
  /** Every variable that was tested: the selected ones, then the rest, each strongest first. */
  variables: JudgedVariable[];
  /** The least size of a selected variable's statistic. */
  threshold: number | null;
  /** The least level that selects anything, rounded up; null if none below 1 does. */
  leastFdr: number | null;
  /** For stability selection: the bound on the expected number of false variables in the list. */
  bound?: number;
  /** `settled` is false while draws on which the list rests are still to come. */
  draws: { done: number; planned: number; settled: boolean };
  lasso?: { folds: number; cvMin: Survivors; cv1se: Survivors };
  calibration?: Calibration;
}

/** To two significant digits, so that the level as it is printed still selects. */
function roundedUp(level: number): number {
  const nearest = Number(level.toPrecision(2));
  const step = power(10, Math.floor(Math.log10(level)) - 1);
  return nearest >= level * (1 - 1e-12) ? nearest : Number((nearest + step).toPrecision(2));
}

function judgeVariables(result: DiscoveryResult, ranking: Ranking, fdr: number): JudgedVariable[] {
  const { evidence, names } = result;
  const { statistics, leastFdr, support } = ranking;
  const isSelected = new Set(support);
  const signs = signsOf(evidence);
  const frequencies = frequenciesAt(evidence, fdr);
  const { pValues } = evidence.draws[0];
  const copies = new Map(result.copies.map(([first, ...rest]) => [first, rest]));

  const variables = Array.from(evidence.tested, (j, k) => ({
    name: names[j],
    selected: isSelected.has(j),
    statistic: statistics[j],
    leastFdr: leastFdr[j] <= 1 ? leastFdr[j] : null,
    sign: signs[j],
    pValue: pValues?.[k],
    frequency: frequencies?.[j],
    copies: copies.get(j)?.map((copy) => names[copy]),
  }));
  const strength = ({ statistic }: JudgedVariable): number =>
    pValues ? Math.abs(statistic) : statistic;
  return variables.sort(
    (a, b) => strength(b) - strength(a) || (b.frequency ?? 0) - (a.frequency ?? 0),
  );
}

function boundOf(evidence: Evidence, threshold: number | null): number | undefined {
  const cutoff = evidence.spec.cutoff ?? threshold;
  const applies = PROCEDURES[evidence.spec.name].filter === 'stability' && cutoff !== null;
  return applies ? stabilityBound(evidence, cutoff) : undefined;
}

/** The result must hold at least one draw. */
export function discoveriesAt(result: DiscoveryResult, fdr: number): DiscoveryList {
  const { evidence, names, lasso, calibration } = result;
  const ranking = rankAt(evidence, fdr);
  const variables = judgeVariables(result, ranking, fdr);
  const selected = variables.filter((variable) => variable.selected);
  const weakest = selected.at(-1);
  const threshold = weakest ? Math.abs(weakest.statistic) : null;
  const least = ranking.leastFdr.reduce((a, b) => Math.min(a, b), 1);
  const leastLevel = least > 0 ? roundedUp(least) : 0;

  const isSelected = new Set(ranking.support);
  const isTested = new Set(evidence.tested);
  const survivorsOf = ({ lambda, support }: LassoChoice): Survivors => ({
    lambda,
    size: support.length,
    survivors: Array.from(
      support.filter((j) => isSelected.has(j)),
      (j) => names[j],
    ),
    untested: support.filter((j) => !isTested.has(j)).length,
  });
  const done = evidence.draws.length;
  return {
    procedure: evidence.spec.name,
    fdr,
    selected: selected.map(({ name }) => name),
    variables,
    threshold,
    leastFdr: leastLevel < 1 ? leastLevel : null,
    bound: boundOf(evidence, threshold),
    draws: {
      done,
      planned: drawCount(evidence.spec),
      settled: done >= decidingDrawCount(evidence.spec),
    },
    lasso: lasso && {
      folds: lasso.folds,
      cvMin: survivorsOf(lasso.cvMin),
      cv1se: survivorsOf(lasso.cv1se),
    },
    calibration: calibration && calibrationAt(evidence, calibration, fdr),
  };
}
