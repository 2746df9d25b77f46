/** Findings as a table, as notices, and as the objects of `--json`. */
import { CHOICES, type ExperimentReport } from '../model/experiment-result';
import { countOf, formatCount, formatNumber, listOf } from '../model/format';
import { METHODS } from '../model/methods';
import type { Notice } from '../model/notice';
import { effectsInNoiseUnits, namesOf, signalToNoise, type Finding } from './findings';
import { headline } from './headline';
import { summaryOf, valuesOf } from './tally';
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
        summary && summary.count < run.replicates ? ` (${summary.count} got there)` : '';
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

function shortfallNotice(findings: Finding[], names: string[]): Notice[] {
  const short = findings.flatMap(({ run }, at) => {
    const tried = valuesOf(run, 'perfectRecovery').length;
    const missed = tried - valuesOf(run, 'fdpAtFullPower').length;
    const where = findings.length > 1 ? ` (${names[at]})` : '';
    return missed > 0 ? [`${formatCount(missed)} of ${countOf(tried, 'replicate')}${where}`] : [];
  });
  const message =
    `Full power was never reached in ${listOf(short, 4)}. Means are over the replicates that got ` +
    'that far, and a mean curve ends where fewer than half did.';
  return short.length > 0 ? [{ code: 'short-of-full-power', message }] : [];
}

function gridNotice(findings: Finding[]): Notice[] {
  const onGrids = findings.filter(({ method }) => METHODS[method.name].shape === 'grid');
  const labels = [...new Set(onGrids.map(({ method }) => METHODS[method.name].label))];
  const message =
    `The summaries of ${listOf(labels)} are read on a grid of λ, and miss what happens between ` +
    'its points. A method’s "points" makes the grid finer.';
  return labels.length > 0 ? [{ code: 'read-on-grid', message }] : [];
}

/** One notice for each method and cause, however many settings gave it. */
function methodNotices(findings: Finding[]): Notice[] {
  const merged = new Map<string, Notice & { label: string; count: number }>();
  const totals = new Map<string, number>();
  for (const { run, method } of findings) {
    const { label } = METHODS[method.name];
    totals.set(label, (totals.get(label) ?? 0) + run.replicates);
    for (const notice of run.notices) {
      const key = `${label} ${notice.code}`;
      const known = merged.get(key) ?? { ...notice, label, count: 0 };
      merged.set(key, { ...known, count: known.count + notice.count });
    }
  }
  return [...merged.values()].map(({ code, message, label, count }) => {
    const total = totals.get(label) ?? count;
    const share =
      count < total ? `, in ${formatCount(count)} of ${formatCount(total)} replicates` : '';
    return { code, message: `${label}${share}: ${message}` };
  });
}

/** All of a report but its figures. */
export function summarise(
  findings: Finding[],
  designNotices: Notice[],
): Omit<ExperimentReport, 'figures'> {
  const names = namesOf(findings).map(plain);
  return {
    headline: headline(findings),
    settings: describeCases(findings).map(plain),
    table: summaryTable(findings),
    notices: [
      ...designNotices,
      ...methodNotices(findings),
      ...shortfallNotice(findings, names),
      ...gridNotice(findings),
    ],
  };
}

export interface RunSummary {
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
