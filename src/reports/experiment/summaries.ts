/** Findings as a table, and as the objects of `--json`. */
import type { ExperimentReport } from '../../model/experiment/result';
import { plain } from '../../model/figure/label';
import { measureOf } from '../../experiments/measures';
import { RULE_NAMES } from '../../model/path/rules';
import { formatCount, formatNumber } from '../../model/core/format';
import {
  effectsInNoiseUnits,
  namesOf,
  signalToNoise,
  type Finding,
} from '../../experiments/results/findings';
import { cutCounts, fullPowerCounts, summaryOf } from '../../experiments/results/summary';
import { summaryJson } from './tables-json';
import { formatSummary, sizesPhrase } from './wording';

interface Column {
  heading: string;
  /** Undefined where the column has nothing to say; one that never has is left out. */
  cell(finding: Finding): string | undefined;
  /** If given, the column is left out unless this holds for some row. */
  isNews?(finding: Finding): boolean;
}

function measured(name: string): Column {
  const { label, unit } = measureOf(name);
  return {
    heading: plain(label),
    cell({ run }) {
      const summary = summaryOf(run, name);
      return summary ? formatSummary(summary, unit) : undefined;
    },
  };
}

function shareAtFullPower({ run }: Finding): string | undefined {
  const { reached, never, cutShort } = fullPowerCounts(run);
  const total = reached + never + cutShort;
  const open = cutShort > 0 ? ` (${formatCount(cutShort)} cut short)` : '';
  return total > 0 ? `${formatCount(reached)} of ${formatCount(total)}${open}` : undefined;
}

function fallsShort({ run }: Finding): boolean {
  const { never, cutShort } = fullPowerCounts(run);
  return never + cutShort > 0;
}

const MEASURE_COLUMNS: Column[] = [
  { heading: 'Replicates', cell: ({ run }) => formatCount(run.replicates) },
  measured('signalsBeforeFirstFalse'),
  { heading: 'Reach full power', cell: shareAtFullPower, isNews: fallsShort },
  ...['fdpAtFullPower', 'perfectRecovery', 'basisPursuit'].map(measured),
  ...RULE_NAMES.flatMap((rule) => [`${rule}Tpp`, `${rule}Fdp`]).map(measured),
];

/** A sweep changes these from row to row; otherwise the cases' sentences state them. */
const SCALE_COLUMNS: Column[] = [
  {
    heading: 'Effects in noise units',
    cell(finding) {
      const units = effectsInNoiseUnits(finding);
      return units ? sizesPhrase(units) : undefined;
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

/** `plotted` are the measures that plots name, which join the usual ones. */
export function summaryTable(findings: Finding[], plotted: string[]): ExperimentReport['table'] {
  const further = [...new Set(plotted)]
    .map(measured)
    .filter(({ heading }) => MEASURE_COLUMNS.every((usual) => usual.heading !== heading));
  const sweeps = findings.some(({ setting }) => Object.keys(setting.swept).length > 0);
  const columns = [...MEASURE_COLUMNS, ...further, ...(sweeps ? SCALE_COLUMNS : [])]
    .filter(({ isNews }) => !isNews || findings.some(isNews))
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

/** What the setting is, in numbers and names that each fit a cell. */
export function parametersOf({ run, setting }: Finding): Record<string, number | string> {
  const { design, signal, sigma, snr, noise, response } = setting;
  return {
    n: run.n,
    p: run.p,
    ...signal.size,
    ...(signal.groupSize && !signal.ownGroups && { groupSize: signal.groupSize }),
    ...(signal.groupSize && { countedBy: 'group' }),
    ...(response === 'linear' && { sigma }),
    ...(snr && { snr }),
    ...(noise && { noise: noise.kind }),
    ...(noise?.kind === 't' && { df: noise.df }),
    design: design.kind,
    variance: run.variance,
    ...('rho' in design && { rho: design.rho }),
    ...('blockSize' in design && { blockSize: design.blockSize }),
    ...('maf' in design && { maf: design.maf }),
    response,
  };
}

/** One of the `runs` of the JSON output. */
export function runSummary(finding: Finding): object {
  const { run, setting, method, label, swept } = finding;
  const { name, ...keys } = method;
  // Neither a label nor the place of a file decides a number.
  const options = Object.fromEntries(
    Object.entries(keys).filter(([key]) => key !== 'label' && key !== 'path'),
  );
  const standard = ['signalsBeforeFirstFalse', 'fdpAtFullPower', 'perfectRecovery'];
  const measures = [...new Set([...standard, ...Object.keys(run.records)])];
  return {
    method: name,
    label,
    parameters: {
      ...(setting.case !== null && { case: setting.case }),
      ...parametersOf(finding),
      effects: setting.signal.effects,
      ...(Object.keys(options).length > 0 && { options }),
      ...swept,
    },
    replicates: run.replicates,
    seed: setting.seed,
    cutShort: cutCounts(run),
    effectsInNoiseUnits: effectsInNoiseUnits(finding),
    signalToNoise: signalToNoise(finding),
    ...Object.fromEntries(
      measures.map((measure) => [measure, summaryJson(summaryOf(run, measure), measure)]),
    ),
  };
}
