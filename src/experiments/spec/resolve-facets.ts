/** Checks a plot's `facet`, and chooses one for the plots of a file that lists none. */
import { formatCount } from '../../model/core/format';
import { quotedList } from '../../model/core/requirement';
import { panelDraws, PLOT_KINDS } from '../plots';
import { cellsOf, MOST_COLUMNS, MOST_FACETS } from '../plots/facets';
import { levelsOf, notSwept, subjectsOf } from '../results/dimensions';
import { KeyError, type KeyPath } from './issue';
import { CASE, METHOD, MOST_DIMENSIONS, type PanelKeys } from './panel-keys';
import type { Setting } from './setting';

/** How many curves a panel holds with ease: of any sort, and if they differ in one way only. */
const FEW_CURVES = 4;
const MOST_ALIKE = 7;

function sweptKeysOf(settings: Setting[]): string[] {
  return Object.keys(settings[0]?.swept ?? {});
}

/** `panels` are those of one plot, whose `facet` they all have. */
export function checkFacet(panels: PanelKeys[], at: KeyPath, settings: Setting[]): void {
  const [{ facet = [] }] = panels;
  const hasCases = settings.some((setting) => setting.case !== null);
  const known = [...sweptKeysOf(settings), ...(hasCases ? [CASE] : []), METHOD];
  const drawn = panels.map((panel) => subjectsOf(settings).filter((one) => panelDraws(panel, one)));
  facet.forEach((name, index) => {
    const fail = (message: string): never => {
      throw new KeyError([...at, 'facet', index], message);
    };
    if (!known.includes(name)) {
      fail(
        name === CASE ? 'The experiment has no "cases" to make panels of.' : notSwept(name, known),
      );
    }
    if (facet.indexOf(name) < index) {
      fail(`"${name}" is listed twice. Remove one.`);
    }
    if (drawn.some((subjects) => levelsOf(subjects, name).length === 0)) {
      fail(`"${name}" concerns none of the runs that this plot draws. Remove it.`);
    }
  });

  const count = drawn.flatMap((subjects) => cellsOf(subjects, facet)).length;
  if (count > MOST_FACETS) {
    throw new KeyError(
      [...at, 'facet'],
      `Facets by ${quotedList(facet)} make ${formatCount(count)} ` +
        `panels, and a page has room for ${MOST_FACETS}. Facet by fewer keys, pick some "cases", ` +
        'or put the longest key on the axis of a "measure" plot.',
    );
  }
}

interface Dimension {
  name: string;
  levels: number;
}

function subsetsOf<T>(items: T[], most: number): T[][] {
  return items.reduce<T[][]>(
    (subsets, item) => [
      ...subsets,
      ...subsets.filter(({ length }) => length < most).map((subset) => [...subset, item]),
    ],
    [[]],
  );
}

function combinationsOf(dimensions: Dimension[]): number {
  return dimensions.reduce((product, { levels }) => product * levels, 1);
}

/** The longest dimension runs across the page, if it has room there. */
function inTableOrder(dimensions: Dimension[]): string[] {
  const rising = dimensions.toSorted((a, b) => a.levels - b.levels);
  const isTooLong = rising.some(({ levels }) => levels > MOST_COLUMNS);
  return (isTooLong ? rising.reverse() : rising).map(({ name }) => name);
}

/**
 * The fewest panels that are easy to read or, failing that, those with the fewest `curves` each.
 * Methods stay together, since they are what a reader compares.
 */
export function standardFacet(
  panel: PanelKeys,
  settings: Setting[],
): { facet: string[]; curves: number } {
  const sweptKeys = sweptKeysOf(settings);
  const subjects = subjectsOf(settings);
  const axisKey = PLOT_KINDS[panel.kind].axisKey?.(panel, sweptKeys);
  const methods = Math.max(1, ...settings.map((setting) => setting.methods.length));
  const dimensions = [CASE, ...sweptKeys]
    .map((name) => ({ name, levels: levelsOf(subjects, name).length }))
    .filter(({ name, levels }) => name !== axisKey && levels > 1);

  const choices = subsetsOf(dimensions, MOST_DIMENSIONS).map((chosen) => {
    const rest = dimensions.filter((dimension) => !chosen.includes(dimension));
    const curves = methods * combinationsOf(rest);
    const isEasy =
      rest.length === 0 ||
      (rest.length === 1 && methods === 1 && curves <= MOST_ALIKE) ||
      (chosen.length === 0 && curves <= FEW_CURVES);
    return { chosen, curves, crowding: isEasy ? 0 : curves, panels: combinationsOf(chosen) };
  });
  const [{ chosen, curves }] = choices
    .filter(({ panels }) => panels <= MOST_FACETS)
    .sort((a, b) => a.crowding - b.crowding || a.panels - b.panels);
  return { facet: inTableOrder(chosen), curves };
}
