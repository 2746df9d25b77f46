/** A path told by groups, for a method that selects them whole. */
import type { Dataset } from '../../data/dataset';
import type { LabelledPath } from '../../methods/on-data';
import { groupsHolding } from '../../model/core/groups';

export interface NamedGroups {
  groupOf: Int32Array;
  names: string[];
}

/** Nothing if the path selects single columns. */
export function groupsOf(
  path: LabelledPath,
  { settings, groupNames }: Dataset,
): NamedGroups | undefined {
  return path.selectsGroups && settings.groups && groupNames
    ? { groupOf: settings.groups.groupOf, names: groupNames }
    : undefined;
}

/** The same steps, with groups entering, leaving and being counted. */
export function stepsByGroup(
  steps: LabelledPath['steps'],
  { groupOf }: NamedGroups,
): LabelledPath['steps'] {
  let size = 0;
  return steps.map((step) => {
    const [entered, left] = [step.entered, step.left].map((each) => [
      ...groupsHolding(groupOf, each),
    ]);
    size += entered.length - left.length;
    return { ...step, entered, left, size };
  });
}
