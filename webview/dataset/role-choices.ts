/** How the reader's options change when one column is given a role or a baseline. */
import type { DataOptions } from '../../src/model/data/data-options';
import type { ColumnRole } from '../../src/model/data/dataset';

const LISTS = ['exclude', 'include', 'factor', 'number', 'key'] as const;

type List = (typeof LISTS)[number];

/** The response and the weights have options of their own. */
const LIST_OF_ROLE: Partial<Record<ColumnRole, List>> = {
  number: 'number',
  factor: 'factor',
  key: 'key',
  label: 'exclude',
  date: 'exclude',
  excluded: 'exclude',
};

/** A key and a baseline are written like "name=…". */
function without(items: string[] = [], name: string, scoped: boolean): string[] {
  return items.filter((item) => item !== name && !(scoped && item.startsWith(`${name}=`)));
}

function orNone(items: string[]): string[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function isStated(options: DataOptions, name: string): boolean {
  return (
    options.weights === name ||
    LISTS.some(
      (list) => without(options[list], name, list === 'key').length < (options[list]?.length ?? 0),
    )
  );
}

/** Without a role, the column goes back to the one that is detected. */
export function withRole(options: DataOptions, name: string, role?: ColumnRole): DataOptions {
  const target = role && LIST_OF_ROLE[role];
  const changes: DataOptions =
    role === 'response' ? { response: name, responseFile: undefined } : {};
  if (role === 'weight' || options.weights === name) {
    changes.weights = role === 'weight' ? name : undefined;
  }
  for (const list of LISTS) {
    const others = without(options[list], name, list === 'key');
    changes[list] = orNone(list === target ? [...others, name] : others);
  }
  return role === 'factor'
    ? changes
    : { ...changes, baseline: orNone(without(options.baseline, name, true)) };
}

export function withBaseline(options: DataOptions, name: string, level: string): DataOptions {
  return { baseline: [...without(options.baseline, name, true), `${name}=${level}`] };
}
