/** Findings as a table, and as the objects of `--json`. */
import { CHOICES, type ExperimentReport, type ExperimentResult } from '../model/experiment-result';
import type { Experiment } from '../model/experiment-setting';
import { formatCount, formatNumber, listOf } from '../model/format';
import { effectsInNoiseUnits, findingsOf, namesOf, signalToNoise, type Finding } from './findings';
import { headline } from './headline';
import { findingNotices } from './notices';
import { summaryOf } from './tally';
import { describeCases, formatSummary, plain } from './wording';

interface Column {
  heading: string;
  /** Undefined where the column has nothing to say; one that never has is left out. */
  cell(finding: Finding): string | undefined;
}

function measured(heading: string, measure: string, unit: 'count' | 'share' = 'share'): Column {
  return {
    heading,
    cell({ run }) {
      const summary = summaryOf(run, measure);
      const among =
        summary && summary.count < run.replicates
          ? ` (${formatCount(summary.count)} got there)`
          : '';
      return summary ? formatSummary(summary, unit) + among : undefined;
    },
  };
}

const MEASURE_COLUMNS: Column[] = [
  { heading: 'Replicates', cell: ({ run }) => formatCount(run.replicates) },
  measured('Signals before first false', 'signalsBeforeFirstFalse', 'count'),
  measured('FDP at full power', 'fdpAtFullPower'),
  measured('Perfect recovery', 'perfectRecovery'),
  measured('Basis pursuit succeeds', 'basisPursuit'),
  ...Object.entries(CHOICES).flatMap(([name, label]) => [
    measured(`TPP at ${label}`, `${name}Tpp`),
    measured(`FDP at ${label}`, `${name}Fdp`),
  ]),
];

/** A sweep changes these from row to row; otherwise the cases' sentences state them. */
const SCALE_COLUMNS: Column[] = [
  {
    heading: 'Effects in noise units',
    cell(finding) {
      const units = effectsInNoiseUnits(finding);
      return units ? listOf(units.map((size) => formatNumber(size, 3))) : undefined;
    },
  },
  {
    heading: 'Signal-to-noise',
    cell(finding) {
      const ratio = signalToNoise(finding);
      return ratio === null ? undefined : formatNumber(ratio, 3);
    },
  },
];

function summaryTable(findings: Finding[]): ExperimentReport['table'] {
  const sweeps = findings.some(({ setting }) => Object.keys(setting.swept).length > 0);
  const columns = [...MEASURE_COLUMNS, ...(sweeps ? SCALE_COLUMNS : [])]
    .map((column) => ({ heading: column.heading, cells: findings.map(column.cell) }))
    .filter(({ cells }) => cells.some((cell) => cell !== undefined));
  return {
    columns: ['Run', ...columns.map(({ heading }) => heading)],
    rows: namesOf(findings).map((name, row) => [
      plain(name),
      ...columns.map(({ cells }) => cells[row] ?? '–'),
    ]),
  };
}

/** All of a report but its figures. */
export function summarise(
  experiment: Experiment,
  result: ExperimentResult,
): Omit<ExperimentReport, 'figures'> {
  const findings = findingsOf(experiment, result);
  return {
    headline: headline(findings),
    settings: describeCases(findings).map(plain),
    table: summaryTable(findings),
    notices: [...result.notices, ...findingNotices(experiment, findings)],
  };
}

interface RunSummary {
  method: string;
  label: string;
  /** The case, the main sizes, the method's options, and each swept key by its full name. */
  parameters: Record<string, unknown>;
  replicates: number;
  seed: number;
  effectsInNoiseUnits: number[] | null;
  signalToNoise: number | null;
  /** `signalsBeforeFirstFalse`, `fdpAtFullPower`, `perfectRecovery` and any other measure. */
  [measure: string]: unknown;
}

export function runSummary(finding: Finding): RunSummary {
  const { run, setting, method, label } = finding;
  const { name, ...options } = method;
  const { sigma, swept, signal, seed, response } = setting;
  const standard = ['signalsBeforeFirstFalse', 'fdpAtFullPower', 'perfectRecovery'];
  const measures = [...new Set([...standard, ...Object.keys(run.records)])];
  return {
    method: name,
    label,
    parameters: {
      ...(setting.case !== null && { case: setting.case }),
      ...{ n: run.n, p: run.p, ...signal.size, ...(response === 'linear' && { sigma }) },
      ...(Object.keys(options).length > 0 && { options }),
      ...swept,
    },
    replicates: run.replicates,
    seed,
    effectsInNoiseUnits: effectsInNoiseUnits(finding),
    signalToNoise: signalToNoise(finding),
    ...Object.fromEntries(measures.map((measure) => [measure, summaryOf(run, measure)])),
  };
}
