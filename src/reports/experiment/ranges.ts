/** The least and the greatest of some results, in words that follow their subject. */
import type { Quantity } from '../../experiments/measures/quantities';
import { namesOf, type Finding } from '../../experiments/results/findings';
import { meanOf } from '../../experiments/results/summary';
import { listOf } from '../../model/core/format';
import { plain } from '../../model/figure/label';
import { formatValue } from './wording';

/** `named` are those of `total` that have a value. Undefined if none has. */
export function rangeOf(
  named: { value: number; name: string }[],
  format: (value: number) => string,
  total: number,
): string | undefined {
  const sorted = named.toSorted((a, b) => a.value - b.value);
  if (sorted.length === 0) {
    return undefined;
  }
  const [low, high] = [sorted[0], sorted[sorted.length - 1]];
  const [from, to] = [format(low.value), format(high.value)];
  if (from !== to) {
    return `runs from ${from} (${low.name}) to ${to} (${high.name})`;
  }
  if (sorted.length < total) {
    const names = sorted.map(({ name }) => name);
    return `is ${from} for ${listOf(names, 3)}`;
  }
  return total > 1 ? `is ${from} throughout` : `is ${from}`;
}

export function rangeOver(
  findings: Finding[],
  valueOf: (finding: Finding) => number | undefined,
  format: (value: number) => string,
): string | undefined {
  const names = namesOf(findings).map(plain);
  const named = findings.flatMap((finding, at) => {
    const value = valueOf(finding);
    return value === undefined ? [] : [{ value, name: names[at] }];
  });
  return rangeOf(named, format, findings.length);
}

/** Among the runs that have a plain mean of the measure. */
export function rangeClause(
  findings: Finding[],
  measure: string,
  unit: Quantity['unit'],
): string | undefined {
  return rangeOver(
    findings,
    ({ run }) => meanOf(run, measure),
    (mean) => formatValue(mean, unit),
  );
}
