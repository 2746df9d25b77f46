/** Items of an option that may be for one column alone: "-9", or "income=-9". */
import type { NameIndex } from '../names';

/** The column that an item names and the rest of it, or undefined if it names none. */
export function splitScoped(
  item: string,
  names: NameIndex,
): [column: number, value: string] | undefined {
  // Either side may hold an equals sign of its own.
  for (let at = item.indexOf('='); at >= 0; at = item.indexOf('=', at + 1)) {
    const column = names.find(item.slice(0, at));
    if (column !== undefined) {
      return [column, item.slice(at + 1)];
    }
  }
  return undefined;
}

/** Gives, for the index of a column, the values that apply to it. */
export function scopedValues(
  items: readonly string[] = [],
  names: NameIndex,
): (column: number) => string[] {
  const shared: string[] = [];
  const own = new Map<number, string[]>();
  for (const item of items) {
    const scoped = splitScoped(item, names);
    if (scoped === undefined) {
      shared.push(item);
    } else {
      own.set(scoped[0], [...(own.get(scoped[0]) ?? []), scoped[1]]);
    }
  }
  return (column) => (own.has(column) ? [...shared, ...(own.get(column) ?? [])] : shared);
}
