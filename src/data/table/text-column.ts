/** Columns of text: the levels of a factor, or labels. */
import type { InputError } from '../../model/errors';
import { countOf } from '../../model/format';
import { isDate, isMissingText, quoted } from '../file/cells';
import { parseNumber } from '../file/numbers';
import type { Column } from './column';
import { cellError, type Series } from './series';

/** A text column with more levels, or with nearly as many levels as rows, names the rows. */
const MOST_LEVELS = 10_000;
export const LABEL_SHARE = 0.8;

/** The distinct texts of some rows, or undefined when there are too many for a factor. */
export function distinctTexts(cells: Series, rows: Iterable<number>): Set<string> | undefined {
  const texts = new Set<string>();
  for (const row of rows) {
    if (texts.add(cells.text(row)).size > MOST_LEVELS) {
      return undefined;
    }
  }
  return texts;
}

/** Numbers by value and text by code point, which is the order of its UTF-8 bytes. */
function sortLevels(texts: ReadonlySet<string>): string[] {
  const levels = [...texts];
  return levels.every((level) => !Number.isNaN(parseNumber(level, '.')))
    ? levels.sort((a, b) => Number(a) - Number(b))
    : levels.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

/**
 * "Liver" beside "liver" is most likely one level typed in two ways. Short ones, such as the
 * genotypes "Aa" and "aa", are taken at their word.
 */
function respellingFault(name: string, cells: Series, levels: Iterable<string>): Column['fault'] {
  const spellings = new Map<string, string>();
  for (const level of levels) {
    const key = level.normalize('NFKC').toLowerCase().replace(/\.$/, '').replace(/\s+/g, ' ');
    const other = spellings.get(key);
    if (other !== undefined && (key.length > 2 || key === 'no')) {
      const message =
        `${quoted(level)} looks like another spelling of ${quoted(other)}. ` +
        'Spell each level in one way, or keep them apart with --factor.';
      const row = cells.textRows().find((i) => cells.text(i) === level) ?? 0;
      return () => cellError([cells.place(row)], name, 'respelled-level', message);
    }
    spellings.set(key, level);
  }
  return undefined;
}

/** `forced` makes a factor of it whatever it holds. */
export function textColumn(
  name: string,
  cells: Series,
  na: readonly string[] | undefined,
  forced: boolean,
): Column {
  const rows = new Int32Array(cells.length)
    .map((_, row) => row)
    .filter((row) => !isMissingText(cells.text(row), na));
  const column: Column = { name, kind: 'label', cells, missing: cells.length - rows.length };
  const texts = distinctTexts(cells, rows);
  if (texts === undefined) {
    const message = `a factor may have at most ${countOf(MOST_LEVELS, 'level')}. Leave it out of --factor.`;
    const fault = (): InputError => cellError([cells.place(0)], name, 'too-large', message);
    return forced ? { ...column, kind: 'factor', levels: [], fault } : column;
  }
  const distinct =
    texts.size === rows.length || texts.size > Math.max(8, LABEL_SHARE * rows.length);
  if (!forced && (distinct || [...texts].every(isDate))) {
    return column;
  }
  const fault = forced ? undefined : respellingFault(name, cells, texts);
  return { ...column, kind: 'factor', levels: sortLevels(texts), fault };
}
