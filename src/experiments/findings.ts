/** Runs joined to the settings that they came from, with the names and scales that readers need. */
import type { ExperimentResult, Run } from '../model/experiment-result';
import type { Experiment, Setting } from '../model/experiment-setting';
import { hasIndependentColumns } from '../model/experiment-setting';
import { formatNumber } from '../model/format';
import { methodLabel, type MethodSpec } from '../model/methods';
import type { PriorModel, Regime } from '../model/theory';
import { summaryOf } from './tally';
import { columnNorm, expectedSignals } from './task';

export interface Finding {
  run: Run;
  setting: Setting;
  method: MethodSpec;
  /** The method's name for a reader. */
  label: string;
}

export function findingsOf({ settings }: Experiment, { runs }: ExperimentResult): Finding[] {
  return runs.map((run) => {
    const setting = settings[run.setting];
    const method = setting.methods[run.method];
    return { run, setting, method, label: methodLabel(method, run.notices) };
  });
}

/** "k" for "signal.k", as mathematics where there is a symbol. */
export function sweptName(key: string): string {
  const name = key.split('.').at(-1) ?? key;
  const symbols = ['epsilon', 'sigma', 'rho', 'gamma'];
  if (symbols.includes(name)) {
    return `$\\${name}$`;
  }
  return name.length === 1 ? `$${name}$` : name === 'value' ? 'effect' : name;
}

/**
 * What tells each finding from the others, as an author would type it, with mathematics between
 * dollar signs. The swept key along an axis is no part of a name.
 */
export function namesOf(findings: Finding[], axisKey?: string): string[] {
  const parts = findings.map(({ setting, label }) => [
    label,
    setting.case ?? '',
    ...Object.entries(setting.swept)
      .filter(([key]) => key !== axisKey && !key.startsWith('methods'))
      .map(([key, value]) => `${sweptName(key)} = ${formatNumber(value, 10)}`),
  ]);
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
  const { sigma } = finding.setting;
  const variance = signalVariance(finding);
  return sigma > 0 && variance !== null ? variance / (sigma * sigma) : null;
}

/** None when every column is a signal, or none is. */
export function regimeOf({ run, setting }: Finding): Regime | undefined {
  const { size } = setting.signal;
  const epsilon = 'k' in size ? size.k / run.p : size.epsilon;
  return epsilon > 0 && epsilon < 1 ? { delta: run.n / run.p, epsilon } : undefined;
}

/** None where state evolution does not describe the setting. */
export function priorModelOf(finding: Finding): PriorModel | undefined {
  const { run, setting } = finding;
  const regime = regimeOf(finding);
  if (!regime || !hasIndependentColumns(setting) || setting.response !== 'linear') {
    return undefined;
  }
  const { sigma, signal } = setting;
  return { ...regime, effects: signal.effects, sigma, columnNorm: columnNorm(run) };
}
