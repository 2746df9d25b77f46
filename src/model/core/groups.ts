/** Which columns of a design belong together. */

/** The indicators of one factor: a column for each level but the baseline. */
export interface FactorColumns {
  first: number;
  count: number;
}

export interface ColumnGroups {
  /** Each column's group. They count from 0, in the order of their first columns. */
  groupOf: Int32Array;
  factors: readonly FactorColumns[];
}

/** The columns of each group, rising. */
export function columnsByGroup(groupOf: Int32Array): number[][] {
  const groups: number[][] = [];
  groupOf.forEach((group, j) => (groups[group] ??= []).push(j));
  return groups;
}

/** The groups that hold any of these columns, rising. */
export function groupsHolding(groupOf: Int32Array, columns: Iterable<number>): Int32Array {
  const groups = new Set<number>();
  for (const j of columns) {
    groups.add(groupOf[j]);
  }
  return Int32Array.from(groups).sort();
}
