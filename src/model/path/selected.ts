/** What a path selects and counts: variables or, for a method that takes them whole, groups. */
import { countOf } from '../core/format';
import type { NamedFit, PathFacts } from './path';

export function unitOf({ groups }: Pick<PathFacts, 'groups'>): 'variable' | 'group' {
  return groups ? 'group' : 'variable';
}

/** What a path's steps call a variable: its group's name, if they speak of groups. */
export function unitName({ name, group }: { name: string; group?: string }): string {
  return group ?? name;
}

/** Each once, in the order of the coefficients. */
export function unitNames(coefficients: NamedFit['coefficients']): string[] {
  return [...new Set(coefficients.map(unitName))];
}

/** "7 variables", or "7 variables in 3 groups". */
export function describeSize({ coefficients }: Pick<NamedFit, 'coefficients'>): string {
  const variables = countOf(coefficients.length, 'variable');
  return coefficients.some(({ group }) => group !== undefined)
    ? `${variables} in ${countOf(unitNames(coefficients).length, 'group')}`
    : variables;
}
