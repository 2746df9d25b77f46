/** What a reader must be told when discoveries are counted by group. */
import { listOf } from '../../model/core/format';
import type { Finding } from '../../experiments/results/findings';
import { countsGroups } from '../../experiments/spec/setting';

export function groupNotes(findings: Finding[]): string[] {
  const grouped = findings.filter(({ setting }) => countsGroups(setting.signal));
  if (grouped.length === 0) {
    return [];
  }
  const isMixed = findings.some(({ setting }) => setting.signal.groupSize === undefined);
  const cases = new Set(grouped.flatMap(({ setting }) => setting.case ?? []));
  const where = isMixed ? ` in ${listOf([...cases], Infinity)}` : '';
  return [`Signals and discoveries are counted by group${where}.`];
}
