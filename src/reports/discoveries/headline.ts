/** The answer in one sentence: these variables, at this rate, by this procedure, if this holds. */
import { countOf, formatCount, formatNumber, formatPercent, listOf } from '../../model/core/format';
import {
  type Calibration,
  isMostlyEmpty,
  type MeanAndError,
} from '../../model/discoveries/calibration';
import type { DiscoveryList, JudgedVariable } from '../../model/discoveries/list';
import { knockoffCuts } from '../../model/discoveries/multiple-testing';
import { PROCEDURES, procedurePhrase } from '../../model/discoveries/procedures';
import type { DiscoveryResult } from '../../model/discoveries/result';

/** A level as it was given, however small. */
export function percent(share: number): string {
  return `${formatNumber(100 * share, 3)}%`;
}

export function withError({ mean, se }: MeanAndError): string {
  return `${(100 * mean).toFixed(1)}% ± ${(100 * se).toFixed(1)}%`;
}

export function variableName({ name, copies }: JudgedVariable): string {
  return copies
    ? `${name} (or its ${copies.length > 1 ? 'copies' : 'copy'} ${listOf(copies, 3)})`
    : name;
}

function whyNoKnockoffs({ evidence }: DiscoveryResult, { fdr }: DiscoveryList): string {
  const neededAt = (level: number): string => formatCount(Math.ceil(1 / level - 1e-9));
  if (evidence.spec.derandomize) {
    return `it needs about ${neededAt(fdr / 2)} variables to stand out from the knockoffs in most draws`;
  }
  const cuts = knockoffCuts(evidence.draws[0].statistics);
  if (cuts.length === 0) {
    return 'the Lasso keeps no variable and no knockoff';
  }
  const clear = cuts.find(({ negatives }) => negatives === 0)?.positives;
  return clear === undefined
    ? 'a knockoff does as well as any variable'
    : `it needs at least ${neededAt(fdr)} variables to stand out from the knockoffs, and only ` +
        `${formatCount(clear)} ${clear === 1 ? 'does' : 'do'}`;
}

function whyNoneStable({ evidence }: DiscoveryResult, { variables, fdr }: DiscoveryList): string {
  const [{ name, statistic }] = variables;
  return statistic <= 0.5 || evidence.spec.cutoff !== undefined
    ? `the most stable, ${name}, is taken from only ${percent(statistic)} of the halves`
    : `at every cutoff its bound on the false variables is more than ${percent(fdr)} of the list`;
}

/** Why a list is empty, as a clause. */
export function whyEmpty(result: DiscoveryResult, list: DiscoveryList): string {
  const { filter } = PROCEDURES[list.procedure];
  if (filter === 'knockoff') {
    return whyNoKnockoffs(result, list);
  }
  if (filter === 'stability') {
    return whyNoneStable(result, list);
  }
  const [{ name, pValue = 1 }] = list.variables;
  return (
    `the least p-value, ${formatNumber(pValue, 2)} for ${name}, is too large among ` +
    countOf(list.variables.length, 'test')
  );
}

function achievements(calibration: Calibration): string {
  const { fdp, tpp, signals, empty } = calibration;
  const proportion = `the mean false discovery proportion is ${withError(fdp)}`;
  if (signals === 0) {
    return `${proportion} with no signal planted, as the Lasso finds none to imitate`;
  }
  const both = `${proportion} and the power ${withError(tpp)}`;
  if (!isMostlyEmpty(calibration)) {
    return both;
  }
  return empty === 1
    ? `${both}, as every simulated list is empty`
    : `${both}, but ${formatPercent(empty)} of the simulated lists are empty, and the others are ` +
        `${formatPercent(fdp.mean / (1 - empty), 0)} false on average`;
}

/** A bound that reaches the length of the list says nothing about it. */
export function isVacuous({ bound, selected }: DiscoveryList): boolean {
  return bound !== undefined && selected.length > 0 && bound >= selected.length;
}

function calibrationClause({ calibration, fdr }: DiscoveryList, hasLevel: boolean): string {
  if (!calibration) {
    return '';
  }
  const found = achievements(calibration);
  return hasLevel && calibration.verdict === 'missed'
    ? `; but calibration shows that ${percent(fdr)} is missed on this design, where ${found}`
    : `; in calibration on this design, ${found}`;
}

export function discoveryHeadline(result: DiscoveryResult, list: DiscoveryList): string {
  const { spec } = result.evidence;
  const { cutoff } = spec;
  const { selected, variables, fdr, leastFdr, bound = 0 } = list;
  const phrase = procedurePhrase(spec);
  const hasLevel = cutoff === undefined;
  const level = hasLevel
    ? `At a false discovery rate of ${percent(fdr)}`
    : `At a cutoff of ${percent(cutoff)}`;
  const all = countOf(variables.length, 'variable');
  const calibrated = calibrationClause(list, hasLevel);

  if (selected.length === 0) {
    const least =
      leastFdr === null
        ? 'no level below 100% gives any'
        : `the least level that gives any is ${percent(leastFdr)}`;
    const why = whyEmpty(result, list) + (hasLevel ? `; ${least}` : '');
    return `${level}, ${phrase} selects none of ${all}, because ${why}${calibrated}.`;
  }

  const names = listOf(variables.slice(0, selected.length).map(variableName), 8);
  const { status, condition } = result.guarantee;
  const claim = hasLevel
    ? 'the level is'
    : `the expected number of false ones is at most ${formatNumber(bound, 2)}, which is`;
  const standing = status === 'proved' ? `proved if ${condition}` : `approximate, as ${condition}`;
  const assurance = isVacuous(list)
    ? `its bound on the false ones, ${formatNumber(bound, 2)}, allows all of them to be false`
    : `${claim} ${standing}`;
  return (
    `${level}, ${phrase} selects ${formatCount(selected.length)} of ${all}: ${names}; ` +
    `${assurance}${calibrated}.`
  );
}
