/** Runs joined to the settings that they came from, with the names and scales that readers need. */
import type { ExperimentResult, Run } from '../../model/experiment/result';
import { hasIndependentColumns, pathOf, type Experiment, type Setting } from '../spec/setting';
import { formatNumber } from '../../model/core/format';
import { plain } from '../../model/figure/label';
import { methodLabel, type MethodSpec } from '../methods';
import { MOST_EFFECTS } from '../../model/theory/prior';
import type { PriorModel, Regime } from '../../model/theory/theory';
import { summaryOf } from './summary';
import { columnNorm, expectedSignals } from '../run/prepared-setting';

/** All that a report is made from. */
export interface Results {
  experiment: Experiment;
  result: ExperimentResult;
}

export interface Finding {
  run: Run;
  setting: Setting;
  method: MethodSpec;
  /** The method's name for a reader, as plain text. */
  label: string;
  /** The setting's swept values, without the options of other methods. */
  swept: Record<string, number>;
}

/** The position of the method whose option a swept key is, if it is one. */
function methodOf(key: string): number | undefined {
  const [first, position] = pathOf(key);
  return first === 'methods' ? Number(position) : undefined;
}

/** With mathematics between dollar signs, and without the option that the key `apartFrom` sets. */
function typedLabel(run: Run, setting: Setting, apartFrom = ''): string {
  const method = setting.methods[run.method];
  const optionOf = (key: string): string[] =>
    methodOf(key) === run.method ? [String(pathOf(key).at(-1))] : [];
  const hidden = Object.fromEntries(optionOf(apartFrom).map((option) => [option, undefined]));
  const swept = Object.keys(setting.swept).flatMap(optionOf);
  return methodLabel({ ...method, ...hidden }, run.notices, swept);
}

/** A sweep over one method's option runs the others again on the same data. They are found once. */
export function findingsOf({ settings }: Experiment, { runs }: ExperimentResult): Finding[] {
  const findings = new Map<string, Finding>();
  for (const run of runs) {
    const setting = settings[run.setting];
    const method = setting.methods[run.method];
    const own = Object.entries(setting.swept).filter(
      ([key]) => (methodOf(key) ?? run.method) === run.method,
    );
    const identity = JSON.stringify([setting.case, run.method, own]);
    if (!findings.has(identity)) {
      const label = plain(typedLabel(run, setting));
      findings.set(identity, { run, setting, method, label, swept: Object.fromEntries(own) });
    }
  }
  return [...findings.values()];
}

const SWEPT_WORDS = new Map([
  ['value', 'effect'],
  ['snr', 'SNR'],
]);

/**
 * "k" for "signal.k", as mathematics where there is a symbol. Among several `keys` that would share
 * a name, each has its position in its list: "effect 1", "effect 2".
 */
export function sweptName(key: string, keys: string[]): string {
  const path = pathOf(key);
  const last = String(path.at(-1));
  const symbol = ['epsilon', 'sigma', 'rho', 'gamma'].includes(last) ? `\\${last}` : last;
  const name = SWEPT_WORDS.get(last) ?? (symbol === last && last.length > 1 ? last : `$${symbol}$`);
  const position = path.find((part) => typeof part === 'number');
  const isShared = keys.some((other) => other !== key && pathOf(other).at(-1) === last);
  if (!isShared || position === undefined) {
    return name;
  }
  return `${name} ${path[0] === 'methods' ? 'of method ' : ''}${position + 1}`;
}

/** With mathematics between dollar signs, and without the option that a swept key sets. */
function labelApartFrom({ run, setting }: Finding, key: string): string {
  return typedLabel(run, setting, key);
}

/**
 * What tells each finding from the others, as an author would type it, with mathematics between
 * dollar signs. The swept key along an axis is no part of a name.
 */
export function namesOf(findings: Finding[], axisKey = ''): string[] {
  const parts = findings.map((finding) => {
    const { swept, case: caseLabel } = finding.setting;
    const keys = Object.keys(swept);
    const values = keys
      .filter((key) => key !== axisKey && methodOf(key) === undefined)
      .map((key) => `${sweptName(key, keys)} = ${formatNumber(swept[key], 10)}`);
    return [labelApartFrom(finding, axisKey), caseLabel ?? '', ...values];
  });
  const varies = (parts[0] ?? []).map((first, at) => parts.some((other) => other[at] !== first));
  return parts.map((own) => own.filter((_, at) => varies[at]).join(', ') || own[0]);
}

/** |β_j|·‖x_j‖/σ for each effect: its z-score if it were fitted alone. None without noise. */
export function effectsInNoiseUnits({ run, setting }: Finding): number[] | null {
  const { sigma, signal } = setting;
  return sigma > 0 ? signal.effects.map(({ value }) => (value * columnNorm(run)) / sigma) : null;
}

/** E‖Xβ‖²/n: by formula for independent columns, and else the mean over the replicates. */
export function signalVariance({ run, setting }: Finding): number | null {
  if (!hasIndependentColumns(setting)) {
    return summaryOf(run, 'signalVariance')?.mean ?? null;
  }
  const { signal } = setting;
  const square = signal.effects.reduce((sum, { value, weight }) => sum + weight * value * value, 0);
  return run.variance * expectedSignals(signal, run.p) * square;
}

export function signalToNoise(finding: Finding): number | null {
  const { sigma, snr } = finding.setting;
  const variance = signalVariance(finding);
  return snr ?? (sigma > 0 && variance !== null ? variance / (sigma * sigma) : null);
}

/** None when every column is a signal, or none is. */
export function regimeOf({ run, setting }: Finding): Regime | undefined {
  const { size } = setting.signal;
  const epsilon = 'k' in size ? size.k / run.p : size.epsilon;
  return epsilon > 0 && epsilon < 1 ? { delta: run.n / run.p, epsilon } : undefined;
}

/**
 * None where state evolution does not describe the setting, or would be slow. It sees the noise only
 * through its variance, and the coefficients only through their distribution.
 */
export function priorModelOf(finding: Finding): PriorModel | undefined {
  const { run, setting } = finding;
  const regime = regimeOf(finding);
  if (!regime || !hasIndependentColumns(setting) || setting.response !== 'linear') {
    return undefined;
  }
  const { sigma, signal } = setting;
  if (signal.effects.length > MOST_EFFECTS) {
    return undefined;
  }
  return { ...regime, effects: signal.effects, sigma, columnNorm: columnNorm(run) };
}
