/** Splits the runs of a plot among panels, by the dimensions that its `facet` names. */
import type { Facet } from '../../model/figure/figure';
import { parseLabel, plain } from '../../model/figure/label';
import { levelOf, levelsOf, sweptPhrase, type Subject } from '../results/dimensions';

/** What a journal's page holds, with text of 8 pt. Each panel then also has a letter of its own. */
export const MOST_FACETS = 25;
export const MOST_COLUMNS = 5;
const MOST_ROWS = 6;

/** Past this, one panel cannot be read. */
export const MOST_CURVES = 10;

/** The runs of one panel. */
export interface Cell<Member extends Subject> {
  facets: Facet[];
  members: Member[];
}

function facetOf(name: string, level: number | string, sweptKeys: string[]): Facet {
  if (typeof level === 'string') {
    return { name, value: plain(level), label: parseLabel(level) };
  }
  // A heading may wrap, but never between a key and its value.
  const phrase = sweptPhrase(name, level, sweptKeys).replace(' = ', '\u00a0=\u00a0');
  return { name, value: level, label: parseLabel(phrase) };
}

/**
 * One for each combination that was run, with the last dimension changing fastest. Where panels
 * differ by one method's option, the other methods are in all of them.
 */
export function cellsOf<Member extends Subject>(
  members: Member[],
  dimensions: string[],
): Cell<Member>[] {
  const sweptKeys = Object.keys(members[0]?.setting.swept ?? {});
  let cells: Cell<Member>[] = [{ facets: [], members }];
  for (const dimension of dimensions) {
    const levels = levelsOf(members, dimension);
    cells = cells.flatMap((cell) => {
      const own = cell.members.map((member) => levelOf(member, dimension));
      return levels.flatMap((level) => {
        const within = cell.members.filter((_, at) => (own[at] ?? level) === level);
        const facets = [...cell.facets, facetOf(dimension, level, sweptKeys)];
        return within.length > 0 ? [{ facets, members: within }] : [];
      });
    });
  }
  return cells;
}

/**
 * A column for each level of the last facet, if that makes a whole table that fits a page.
 * Otherwise the panels wrap into a block that is about square.
 */
export function columnsFor(panels: Facet[][]): number {
  const lasts = panels.map((facets) => facets.at(-1)?.value);
  const [count, levels] = [panels.length, new Set(lasts).size];
  const isWhole = count % levels === 0 && lasts.every((last, at) => last === lasts[at % levels]);
  const isTable = isWhole && levels > 1 && levels < count;
  if (isTable && levels <= MOST_COLUMNS && count / levels <= MOST_ROWS) {
    return levels;
  }
  return count <= 3 ? count : Math.ceil(Math.sqrt(count));
}
