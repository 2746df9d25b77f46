/** Runs joined to the settings that they came from, with the names and scales that readers need. */
import type { ExperimentResult, Run } from '../../model/experiment/result';
import { CASE, METHOD } from '../spec/panel-keys';
import {
  countsGroups,
  hasIndependentColumns,
  type Experiment,
  type Setting,
} from '../spec/setting';
import { plain } from '../../model/figure/label';
import type { MethodSpec } from '../methods';
import { MOST_EFFECTS } from '../../model/theory/prior';
import type { PriorModel, Regime } from '../../model/theory/theory';
import { methodOf, ownSwept, sweptOptions, sweptPhrase, typedLabel } from './dimensions';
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

/** A sweep over one method's option runs the others again on the same data. They are found once. */
export function findingsOf({ settings }: Experiment, { runs }: ExperimentResult): Finding[] {
  const findings = new Map<string, Finding>();
  for (const run of runs) {
    const setting = settings[run.setting];
    const method = setting.methods[run.method];
    const swept = ownSwept({ setting, method });
    const identity = JSON.stringify([setting.case, run.method, swept]);
    if (!findings.has(identity)) {
      const label = plain(typedLabel({ setting, method }, [], run.notices));
      findings.set(identity, { run, setting, method, label, swept });
    }
  }
  return [...findings.values()];
}

/**
 * What tells each finding from the others, as an author would type it, with mathematics between
 * dollar signs. The dimensions `apart`, which an axis or panels show, are no part of a name.
 */
export function namesOf(findings: Finding[], apart: string[] = []): string[] {
  const labels = findings.map((finding) => typedLabel(finding, apart, finding.run.notices));
  const parts = findings.map((finding, at) => {
    const { swept, case: caseLabel } = finding.setting;
    const keys = Object.keys(swept);
    const values = keys
      .filter((key) => !apart.includes(key) && methodOf(key) === undefined)
      .map((key) => sweptPhrase(key, swept[key], keys));
    const isHeaded =
      apart.includes(METHOD) && sweptOptions(finding).every((key) => apart.includes(key));
    return [isHeaded ? '' : labels[at], (!apart.includes(CASE) && caseLabel) || '', ...values];
  });
  const varies = (parts[0] ?? []).map((first, at) => parts.some((other) => other[at] !== first));
  return parts.map(
    (own, at) => own.filter((part, i) => part && varies[i]).join(', ') || labels[at],
  );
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

/** None when every column is a signal, or none is. Nor does the theory speak of groups. */
export function regimeOf({ run, setting }: Finding): Regime | undefined {
  const { size } = setting.signal;
  const epsilon = 'k' in size ? size.k / run.p : size.epsilon;
  return epsilon > 0 && epsilon < 1 && !countsGroups(setting.signal)
    ? { delta: run.n / run.p, epsilon }
    : undefined;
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
