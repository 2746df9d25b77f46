/** One method against another, replicate by replicate. */
import type { Run, Summary } from '../../model/experiment/result';
import { summaryOf } from './summary';

type Range = [low: number, high: number];

/** The least and the most that each replicate could have had, where it has the measure at all. */
function rangesOf({ records, cuts }: Run, measure: string): (Range | undefined)[] {
  const ranges = (records[measure] ?? []).map((value): Range | undefined =>
    value === null ? undefined : [value, value],
  );
  for (const { replicate, bounds } of cuts) {
    ranges[replicate] ??= bounds[measure];
  }
  return ranges;
}

/**
 * The run's measure less the reference's. Both must be of one setting, so that they saw the same
 * draws. A pair is bounded if either was cut short, and is missing if either never got there.
 */
export function differenceOf(run: Run, reference: Run, measure: string): Summary | null {
  const [own, other] = [rangesOf(run, measure), rangesOf(reference, measure)];
  const replicates = Math.min(run.replicates, reference.replicates);
  const reasons = new Map(
    [...reference.cuts, ...run.cuts].map((cut) => [cut.replicate, cut.reason]),
  );
  const differences = new Array<number | null>(replicates).fill(null);
  const cuts: Run['cuts'] = [];
  for (let replicate = 0; replicate < replicates; replicate++) {
    const [a, b] = [own[replicate], other[replicate]];
    if (!a || !b) {
      continue;
    }
    const range: Range = [a[0] - b[1], a[1] - b[0]];
    const reason = reasons.get(replicate);
    if (reason && range[0] < range[1]) {
      cuts.push({ replicate, reason, bounds: { [measure]: range } });
    } else {
      differences[replicate] = range[0];
    }
  }
  const signals = run.records.signals.slice(0, replicates);
  return summaryOf(
    { ...run, replicates, cuts, records: { signals, [measure]: differences } },
    measure,
  );
}
