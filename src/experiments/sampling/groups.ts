/** The groups of a setting's columns: those that its signals come in, and that a method may select. */
import { basename } from 'node:path';
import { countOf, listOf, quoted } from '../../model/core/format';
import { columnsByGroup, groupsHolding } from '../../model/core/groups';
import type { Notice } from '../../model/core/notice';
import { selectsGroups } from '../methods/start';
import type { PreparedSetting } from '../run/prepared-setting';
import { KeyError } from '../spec/issue';
import type { Setting } from '../spec/setting';
import type { Planted } from './planted';

function neighbours(p: number, size: number): Int32Array {
  if (p % size !== 0) {
    const message = `${countOf(p, 'column')} do not divide into groups of ${size}. Make p a multiple of "groupSize".`;
    throw new KeyError(['signal', 'groupSize'], message);
  }
  return new Int32Array(p).map((_, j) => j / size);
}

/** A table's factors and its file of groups, on the columns that are kept. */
function groupsOfTable({ design, kept }: Planted): Int32Array | undefined {
  const { groups } = design.settings;
  if (!groups) {
    return undefined;
  }
  const numbers = new Map<number, number>();
  return Int32Array.from(kept, (j) => {
    const number = numbers.get(groups.groupOf[j]) ?? numbers.size;
    numbers.set(groups.groupOf[j], number);
    return number;
  });
}

/** Among a design's named positions, a group's name stands for its columns. */
export function withGroupNames(setting: Setting, { design, kept }: Planted): Setting {
  const { signal } = setting;
  const { settings, groupNames, variables } = design;
  if (!signal.ownGroups || signal.values || !Array.isArray(signal.positions)) {
    return setting;
  }
  const positions = signal.positions.map((name) => {
    const group = groupNames?.indexOf(name) ?? -1;
    return variables.names[kept.find((j) => settings.groups?.groupOf[j] === group) ?? -1] ?? name;
  });
  return { ...setting, signal: { ...signal, positions } };
}

function checkPenalties({ setting, table }: PreparedSetting, groupOf: Int32Array): void {
  const index = setting.methods.findIndex(selectsGroups);
  if (index < 0 || !table?.penaltyFactors) {
    return;
  }
  const { names, penaltyFactors } = table;
  for (const [first, ...others] of columnsByGroup(groupOf)) {
    const other = others.find((j) => penaltyFactors[j] !== penaltyFactors[first]);
    if (other !== undefined) {
      const both = listOf([first, other].map((j) => quoted(names[j])));
      const message = `A group has one penalty factor, but those of ${both} differ. Give them the same one.`;
      throw new KeyError(['methods', index], message);
    }
  }
}

/** Adds the groups. With signals in groups, k counts those, and a named column brings its group. */
export function withGroups(prepared: PreparedSetting, planted?: Planted): PreparedSetting {
  const { p, setting } = prepared;
  const { signal } = setting;
  const { groupSize, ownGroups } = signal;
  const stated = groupSize === undefined ? undefined : neighbours(p, groupSize);
  const groupOf = stated ?? (planted && groupsOfTable(planted));
  if (!groupOf) {
    if (ownGroups) {
      const message = `${basename(planted?.path ?? '')} has no factor with more than two levels. Name a file of "groups" in the design, or give "groupSize".`;
      throw new KeyError(['signal', 'grouped'], message);
    }
    return prepared;
  }
  checkPenalties(prepared, groupOf);
  if (!stated && !ownGroups) {
    return { ...prepared, groupOf };
  }

  const groups = columnsByGroup(groupOf);
  const named = prepared.columns && groupsHolding(groupOf, prepared.columns);
  const size = named ? { k: named.length } : signal.size;
  if ('k' in size && size.k > groups.length) {
    const message = `"k" counts groups here, and is ${size.k}, but there are only ${groups.length}.`;
    throw new KeyError(['signal', 'k'], message);
  }
  const columns = named && !signal.values ? [...named].flatMap((g) => groups[g]) : prepared.columns;
  const complete = { ...signal, size, groupSize: p / groups.length };
  return { ...prepared, setting: { ...setting, signal: complete }, columns, groupOf };
}

/** For a method that selects groups in a setting that does not count them. */
export function groupNotices({ setting, groupOf }: PreparedSetting): Notice[] {
  if (setting.signal.groupSize !== undefined || !setting.methods.some(selectsGroups)) {
    return [];
  }
  const message = groupOf
    ? 'The group Lasso selects whole groups, but signals and discoveries are single columns. Put "grouped": true in the signal to plant and count groups.'
    : 'No columns are in groups, so the group Lasso is the Lasso. Put a "groupSize" in the signal.';
  return [{ code: 'ungrouped-signal', message }];
}
