/** Settings and summaries in words. Mathematics is between dollar signs, as in a file's labels. */
import { basename } from 'node:path';
import type { DataSource } from '../../model/data/data-options';
import type { Summary } from '../../model/experiment/result';
import type { Quantity } from '../../experiments/measures/quantities';
import { countsGroups, type Setting } from '../../experiments/spec/setting';
import { countOf, formatCount, formatNumber, formatPercent, listOf } from '../../model/core/format';
import {
  effectsInNoiseUnits,
  signalToNoise,
  signalVariance,
  type Finding,
} from '../../experiments/results/findings';
import { sweptName } from '../../experiments/results/dimensions';

/** A sweep over more values than this is given by its range. */
const MOST_LISTED = 5;

function penaltiesPhrase({ unpenalized = [], penaltyFactors }: DataSource): string {
  const parts = [
    ...(unpenalized.length > 0 ? [`${listOf(unpenalized)} unpenalised`] : []),
    ...(penaltyFactors ? [`the penalty factors of ${basename(penaltyFactors)}`] : []),
  ];
  return parts.length > 0 ? `, with ${parts.join(' and ')}` : '';
}

function columnsPhrase({ design }: Setting): string {
  switch (design.kind) {
    case 'gaussian':
      return 'independent Gaussian entries';
    case 'rademacher':
      return 'independent entries of random sign';
    case 'genotype':
      return `independent genotypes (allele frequency ${formatNumber(design.maf)})`;
    case 'ar1':
      return `Gaussian entries with AR(1) correlation ${formatNumber(design.rho)}`;
    case 'equicorrelated':
      return `Gaussian entries with equal correlation ${formatNumber(design.rho)}`;
    case 'block':
      return `Gaussian entries with correlation ${formatNumber(design.rho)} in blocks of ${design.blockSize}`;
    case 'file':
      return `the columns of ${basename(design.source.path)}, centred and scaled to unit norm${penaltiesPhrase(design.source)}`;
  }
}

function designPhrase({ run, setting }: Finding): string {
  const variance = run.variance === 1 / run.n ? '$1/n$' : formatNumber(run.variance);
  const scale = setting.design.kind === 'file' ? '' : `, variance ${variance}`;
  return `$n$ = ${run.n}, $p$ = ${run.p}, ${columnsPhrase(setting)}${scale}`;
}

/** A few are listed, and many are given by the range of their sizes. */
export function sizesPhrase(values: number[]): string {
  if (values.length <= MOST_LISTED) {
    return listOf(values.map((value) => formatNumber(value, 3)));
  }
  const sizes = values.map(Math.abs);
  return `${formatNumber(Math.min(...sizes), 3)} to ${formatNumber(Math.max(...sizes), 3)}`;
}

/** What follows the signals, if they come in groups. */
function groupsPhrase({ signal, design }: Setting): string {
  if (!countsGroups(signal)) {
    return '';
  }
  const file = design.kind === 'file' ? design.source.groups : undefined;
  const own = file
    ? `the factors and the groups of ${basename(file)}`
    : 'the factors and the single columns';
  const groups = signal.ownGroups ? own : `runs of ${signal.groupSize} columns`;
  return `, where groups are ${groups}, and every method’s discoveries are counted by group`;
}

function signalPhrase({ signal }: Setting): string {
  const { size, effects, signs, positions, values } = signal;
  if (values) {
    const drawn = [
      positions === 'random' ? 'columns' : [],
      signs === 'random' ? 'signs' : [],
    ].flat();
    const chance = drawn.length > 0 ? `, with random ${listOf(drawn)}` : '';
    const sizes = sizesPhrase(effects.map(({ value }) => value));
    return `${countOf(values.length, 'given coefficient')} of ${effects.length > MOST_LISTED ? 'sizes ' : ''}${sizes}${chance}`;
  }
  const sizes = effects.map(({ value, weight }) => {
    const shown = signs === 'random' ? `±${formatNumber(Math.abs(value))}` : formatNumber(value);
    return effects.length > 1 ? `${shown} (${formatPercent(weight)})` : shown;
  });
  if (countsGroups(signal)) {
    const groups =
      'k' in size
        ? countOf(size.k, 'group')
        : `a group with probability $\\epsilon$ = ${formatNumber(size.epsilon)}`;
    return `effects of ${listOf(sizes)} on each column of ${groups}`;
  }
  return 'k' in size
    ? `${countOf(size.k, 'effect')} of ${listOf(sizes)}`
    : `effects of ${listOf(sizes)} with probability $\\epsilon$ = ${formatNumber(size.epsilon)}`;
}

function lawPhrase({ noise }: Setting): string {
  if (!noise) {
    return '';
  }
  return noise.kind === 't'
    ? `Student’s $t$ noise on ${formatNumber(noise.df)} degrees of freedom, scaled to `
    : 'Laplace noise, scaled to ';
}

function noisePhrase(finding: Finding): string {
  const { response, sigma, snr } = finding.setting;
  if (response === 'binary') {
    const variance = signalVariance(finding);
    const spread =
      variance === null ? '' : ` whose log-odds have variance ${formatNumber(variance, 3)}`;
    return `a binary response${spread}`;
  }
  const units = effectsInNoiseUnits(finding);
  if (!units) {
    return 'no noise, so an infinite signal-to-noise ratio';
  }
  const ratio = signalToNoise(finding);
  const level = `${lawPhrase(finding.setting)}$\\sigma$ = ${formatNumber(sigma)}`;
  const effects = `so effects of ${sizesPhrase(units)} noise units`;
  if (snr !== undefined) {
    return `${level} for a signal-to-noise ratio of ${formatNumber(snr)}, ${effects}`;
  }
  const ratioPhrase =
    ratio === null ? '' : ` and a signal-to-noise ratio of ${formatNumber(ratio, 3)}`;
  return `${level}, ${effects}${ratioPhrase}`;
}

function sweepSentence(findings: Finding[]): string {
  const keys = Object.keys(findings[0].setting.swept);
  const ranges = keys.map((key) => {
    const values = [...new Set(findings.map(({ setting }) => setting.swept[key]))];
    const shown = (value: number): string => formatNumber(value, 10);
    const span = `${values.length} values from ${shown(Math.min(...values))} to ${shown(Math.max(...values))}`;
    return `${sweptName(key, keys)} through ${values.length > MOST_LISTED ? span : listOf(values.map(shown))}`;
  });
  return ranges.length > 0 ? `The sweep takes ${ranges.join(', and ')}. At its start: ` : '';
}

/** "100 replicates" or, before the end of a run, "Only 40 to 41 of 100 replicates". */
function replicatesPhrase(findings: Finding[]): string {
  const planned = countOf(findings[0].setting.replicates, 'replicate');
  if (findings.every(({ run, setting }) => run.replicates === setting.replicates)) {
    return planned;
  }
  const counts = findings.map(({ run }) => run.replicates);
  const ends = new Set([Math.min(...counts), Math.max(...counts)]);
  return `Only ${[...ends].map((count) => formatCount(count)).join(' to ')} of ${planned}`;
}

/** A description of each case among these findings. */
export function describeCases(findings: Finding[]): string[] {
  const labels = [...new Set(findings.map(({ setting }) => setting.case))];
  return labels.map((label) => {
    const own = findings.filter(({ setting }) => setting.case === label);
    const [first] = own;
    const parts = [
      designPhrase(first),
      signalPhrase(first.setting) + groupsPhrase(first.setting),
      noisePhrase(first),
    ];
    const name = label === null ? '' : `Case “${label}”: `;
    const draws = `${replicatesPhrase(own)}, seed ${first.setting.seed}.`;
    const turnsGrouped =
      own.some(({ setting }) => countsGroups(setting.signal)) &&
      !countsGroups(first.setting.signal);
    const later = turnsGrouped ? ' Later, discoveries are counted by group.' : '';
    return `${name}${sweepSentence(own)}${parts.join('; ')}.${later} ${draws}`;
  });
}

type Unit = Quantity['unit'];

/** The mean, with its standard error where there is one, to enough decimals to show that. */
function formatMean({ mean, se }: Summary, unit: Unit): string {
  if (unit === 'amount') {
    return [formatNumber(mean, 3), ...(se === null ? [] : [formatNumber(se, 2)])].join(' ± ');
  }
  const [scale, suffix] = unit === 'share' ? [100, '%'] : [1, ''];
  // Equal values have a standard error of rounding alone.
  const varies = se !== null && se > 1e-12 * Math.abs(mean);
  const decimals = varies
    ? Math.max(1, Math.min(4, -Math.floor(Math.log10((scale * se) / 0.95))))
    : 1;
  const shown = (value: number): string => (scale * value).toFixed(decimals);
  return se === null ? `${Number(shown(mean))}${suffix}` : `${shown(mean)} ± ${shown(se)}${suffix}`;
}

/** To one decimal or, for an amount, which may have any size, to three digits. */
export function formatValue(value: number, unit: Unit): string {
  if (unit === 'amount') {
    return formatNumber(value, 3);
  }
  return unit === 'share' ? formatPercent(value) : value.toFixed(1);
}

/** A table's cell. What is no plain mean says so. */
export function formatSummary(summary: Summary, unit: Unit): string {
  const { bound, conditional, count } = summary;
  const remarks = [
    bound && `${formatCount(bound.cutShort)} cut short`,
    conditional && `in ${formatCount(count)} of ${formatCount(conditional.outOf)}`,
  ].filter(Boolean);
  const value = bound
    ? `${formatValue(bound.atLeast, unit)} to ${formatValue(bound.atMost, unit)}`
    : formatMean(summary, unit);
  return remarks.length > 0 ? `${value} (${remarks.join('; ')})` : value;
}
