/** Settings and summaries in words. Mathematics is between dollar signs, as in a file's labels. */
import { basename } from 'node:path';
import type { Summary } from '../model/experiment-result';
import type { Setting } from '../model/experiment-setting';
import { countOf, formatNumber, formatPercent, listOf } from '../model/format';
import { plainText, parseLabel } from '../model/label';
import type { Finding } from './findings';
import { effectsInNoiseUnits, signalToNoise, signalVariance, sweptName } from './findings';

export function plain(typed: string): string {
  return plainText(parseLabel(typed));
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
      return `the columns of ${basename(design.source.path)}, centred and scaled to unit norm`;
  }
}

function designPhrase({ run, setting }: Finding): string {
  const variance = run.variance === 1 / run.n ? '$1/n$' : formatNumber(run.variance);
  const scale = setting.design.kind === 'file' ? '' : `, variance ${variance}`;
  return `$n$ = ${run.n}, $p$ = ${run.p}, ${columnsPhrase(setting)}${scale}`;
}

function signalPhrase({ signal: { size, effects, signs } }: Setting): string {
  const sizes = effects.map(({ value, weight }) => {
    const shown = signs === 'random' ? `±${formatNumber(Math.abs(value))}` : formatNumber(value);
    return effects.length > 1 ? `${shown} (${formatPercent(weight)})` : shown;
  });
  return 'k' in size
    ? `${countOf(size.k, 'effect')} of ${listOf(sizes)}`
    : `effects of ${listOf(sizes)} with probability $\\epsilon$ = ${formatNumber(size.epsilon)}`;
}

function noisePhrase(finding: Finding): string {
  const { response, sigma } = finding.setting;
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
  const sizes = listOf(units.map((size) => formatNumber(size, 3)));
  const ratioPhrase =
    ratio === null ? '' : ` and a signal-to-noise ratio of ${formatNumber(ratio, 3)}`;
  return `$\\sigma$ = ${formatNumber(sigma)}, so effects of ${sizes} noise units${ratioPhrase}`;
}

function sweepSentence(findings: Finding[]): string {
  const ranges = Object.keys(findings[0].setting.swept).map((key) => {
    const values = findings.map(({ setting }) => setting.swept[key]);
    const ends = [values[0], values[values.length - 1]].map((value) => formatNumber(value, 10));
    return `${sweptName(key)} from ${ends[0]} to ${ends[1]}`;
  });
  return ranges.length > 0 ? `The sweep takes ${listOf(ranges)}. At its start: ` : '';
}

/** A description of each case among these findings. */
export function describeCases(findings: Finding[]): string[] {
  const labels = [...new Set(findings.map(({ setting }) => setting.case))];
  return labels.map((label) => {
    const own = findings.filter(({ setting }) => setting.case === label);
    const [first] = own;
    const { replicates, seed } = first.setting;
    const parts = [designPhrase(first), signalPhrase(first.setting), noisePhrase(first)];
    const name = label === null ? '' : `Case “${label}”: `;
    const draws = `${countOf(replicates, 'replicate')}, seed ${seed}.`;
    return `${name}${sweepSentence(own)}${parts.join('; ')}. ${draws}`;
  });
}

/** The mean, with its standard error where there is one, to enough decimals to show that. */
export function formatSummary(summary: Summary | null, unit: 'count' | 'share'): string {
  if (!summary) {
    return '–';
  }
  const { mean, se } = summary;
  const [scale, suffix] = unit === 'share' ? [100, '%'] : [1, ''];
  const decimals = se ? Math.max(1, Math.min(4, -Math.floor(Math.log10((scale * se) / 0.95)))) : 1;
  const shown = (value: number): string => (scale * value).toFixed(decimals);
  return se === null ? `${Number(shown(mean))}${suffix}` : `${shown(mean)} ± ${shown(se)}${suffix}`;
}
