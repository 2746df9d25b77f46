/** A run's measures over its replicates, with what each mean does and does not cover. */
import type { Run, Summary } from '../../model/experiment/result';
import type { EndReason } from '../../model/path/path';
import { measureOf } from '../measures';

/** The replicates, from 0, that drew at least one signal. */
export function withSignals({ records: { signals = [] } }: Run): number[] {
  return signals.flatMap((count, replicate) => (count === 0 ? [] : [replicate]));
}

/** Whether the method gave a list of variables and no path, as an external one without scores does. */
export function isSelectionAlone({ records }: Run): boolean {
  return 'selectedFdp' in records && !('signalsBeforeFirstFalse' in records);
}

/** The replicates that a measure is about. With no signal anywhere, a TPP is 0 as in the paper. */
function replicatesFor(run: Run, measure: string): number[] {
  const some = measureOf(measure).isAboutSignals ? withSignals(run) : [];
  return some.length > 0 ? some : (run.records[measure] ?? []).map((_, replicate) => replicate);
}

/** A measure's values in the replicates that settled it. */
export function valuesOf(run: Run, measure: string): number[] {
  return replicatesFor(run, measure).flatMap((at) => run.records[measure]?.[at] ?? []);
}

/** The TPP (x) and FDP (y) of a rule's selection in each of the first `most` replicates. */
export function selectionsOf(run: Run, rule: string, most: number): { x: number[]; y: number[] } {
  const { [`${rule}Tpp`]: tpp = [], [`${rule}Fdp`]: fdp = [] } = run.records;
  const made = replicatesFor(run, `${rule}Tpp`).filter((at) => at < most);
  return { x: made.flatMap((at) => tpp[at] ?? []), y: made.flatMap((at) => fdp[at] ?? []) };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Null if no replicate has the measure, or a bound on it. */
export function summaryOf(run: Run, measure: string): Summary | null {
  const settled = valuesOf(run, measure);
  const open = run.cuts.map(({ bounds }) => bounds[measure]).filter(Boolean);
  const values = [...settled, ...open.map(([low]) => low)];
  const count = values.length;
  if (count === 0) {
    return null;
  }
  const mean = sum(values) / count;
  const squares = sum(values.map((value) => (value - mean) * (value - mean)));
  const summary: Summary = {
    mean,
    se: count > 1 ? Math.sqrt(squares / (count - 1) / count) : null,
    min: values.reduce((least, value) => Math.min(least, value)),
    max: values.reduce((most, value) => Math.max(most, value)),
    count,
  };

  if (open.length > 0) {
    const atMost = (sum(settled) + sum(open.map(([, high]) => high))) / count;
    summary.bound = { cutShort: open.length, atLeast: mean, atMost };
  }
  const outOf = replicatesFor(run, measure).length;
  if (count < outOf) {
    summary.conditional = { outOf };
  }
  return summary;
}

/** The mean, only if every replicate that the measure is about has settled it. Only these compare. */
export function meanOf(run: Run, measure: string): number | undefined {
  const summary = summaryOf(run, measure);
  return summary && !summary.bound && !summary.conditional ? summary.mean : undefined;
}

/** How the replicates that have signals fared. All are 0 if paths were not followed that far. */
export function fullPowerCounts(run: Run): { reached: number; never: number; cutShort: number } {
  const { signalsBeforeFirstFalse = [] } = run.records;
  const reached = valuesOf(run, 'fdpAtFullPower').length;
  const cut = new Set(
    run.cuts.filter(({ bounds }) => bounds.fdpAtFullPower).map(({ replicate }) => replicate),
  );
  const finished = withSignals(run).filter(
    (at) => !cut.has(at) && typeof signalsBeforeFirstFalse[at] === 'number',
  );
  return { reached, never: run.toFullPower ? finished.length - reached : 0, cutShort: cut.size };
}

/** How many replicates were cut short, for each reason. */
export function cutCounts({ cuts }: Run): { reason: EndReason; replicates: number }[] {
  return [...new Set(cuts.map(({ reason }) => reason))].map((reason) => ({
    reason,
    replicates: cuts.filter((cut) => cut.reason === reason).length,
  }));
}
