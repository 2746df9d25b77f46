/** What decides a setting's numbers, apart from what things are called and where files lie. */
import { createHash } from 'node:crypto';
import type { MethodSpec } from '../methods';
import { selectsGroups } from '../methods/start';
import { externalResults, type PreparedSetting } from './prepared-setting';

/** The order in which an object got its keys says nothing about it. */
function withSortedKeys(_key: string, value: unknown): unknown {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isRecord
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value, withSortedKeys)).digest('hex');
}

/**
 * A hash of all that decides X, β and y in every replicate of a setting. Users' files record it, so
 * it must stay the same from release to release. Any key of a setting, as stated or as prepared,
 * counts unless it is taken out here: a new one must be absent when unused, and a file must count
 * by its contents.
 */
export function dataKey({ setting, columns, table, groupOf, ...rest }: PreparedSetting): string {
  const decisive = {
    ...rest,
    // The sizes follow from the design, and the other two bear on methods alone.
    ...{ n: undefined, p: undefined, variance: undefined },
    ...{ requirements: undefined, external: undefined },
    ...setting,
    ...{ case: undefined, swept: undefined, kept: undefined },
    ...{ methods: undefined, replicates: undefined, folds: undefined },
    design: table ? [table.digest, table.names] : setting.design,
    columns,
    groups: setting.signal.ownGroups && groupOf?.join(),
  };
  return hashOf(decisive);
}

/** Likewise for X alone, which settings that differ only in their signal or noise share. */
export function matrixKey({ setting, table }: PreparedSetting): string {
  return hashOf(table ? [table.digest, table.names] : [setting.design, setting.seed]);
}

/** All that decides what a method makes of a setting's data, as JSON. */
export function methodIdentity(prepared: PreparedSetting, method: MethodSpec): object {
  const groups = selectsGroups(method) && prepared.table ? prepared.groupOf?.join() : undefined;
  return method.name === 'external'
    ? { name: method.name, results: externalResults(prepared, method)?.digest }
    : { ...method, label: undefined, groups };
}
