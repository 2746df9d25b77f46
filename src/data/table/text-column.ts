/** Columns of text: the levels of a factor, or labels. */
import type { InputError } from '../../model/core/errors';
import { countOf, formatCount, quoted } from '../../model/core/format';
import { isDate, isMissingText } from '../cell-text';
import type { GridSlice } from '../formats/grid-slice';
import { parseNumber } from '../formats/numbers';
import {
  type Column,
  columnError,
  type NamedCells,
  roleRemedies,
  type TypingOptions,
} from './table';

const MOST_LEVELS = 10_000;
/** A text column with nearly as many levels as rows names the rows. */
export const LABEL_SHARE = 0.8;
/** So few levels make a factor however short the table is, if any repeats. */
export const FEW_LEVELS = 8;
/** A column of dates may have a few such as "unknown". */
const DATE_SHARE = 0.9;
const JUDGED_DATES = 1000;

/** How many cells have each spelling, numbers among them. */
function countSpellings(cells: GridSlice): Map<string, number> {
  const counts = cells.textCounts();
  let texts = 0;
  counts.forEach((count) => (texts += count));
  for (const value of texts < cells.length ? cells.view() : []) {
    if (!Number.isNaN(value)) {
      counts.set(String(value), (counts.get(String(value)) ?? 0) + 1);
    }
  }
  return counts;
}

/** Numbers by value and text by code point, which is the order of its UTF-8 bytes. */
function sortLevels(texts: readonly string[]): string[] {
  return texts.every((level) => !Number.isNaN(parseNumber(level, '.')))
    ? texts.toSorted((a, b) => Number(a) - Number(b))
    : texts.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

/** Dilutions such as 1:10, 1:20 and 1:40 look like times of day. */
function areDates(texts: readonly string[]): boolean {
  const judged = texts.slice(0, JUDGED_DATES);
  const dilutions = judged.every((text) => /^1:[1-9]\d*$/.test(text));
  return !dilutions && judged.filter(isDate).length >= DATE_SHARE * judged.length;
}

/**
 * "Liver" beside "liver" is most likely one level typed in two ways. Short ones, such as the
 * genotypes "Aa" and "aa", are taken at their word.
 */
function respellingFault(column: Column, levels: readonly string[]): Column['fault'] {
  const spellings = new Map<string, string>();
  for (const level of levels) {
    const key = level.normalize('NFKC').toLowerCase().replace(/\.$/, '').replace(/\s+/g, ' ');
    const other = spellings.get(key);
    if (other !== undefined && (key.length > 2 || key === 'no')) {
      const message = `${quoted(level)} looks like another spelling of ${quoted(other)}. Spell each level in one way.`;
      const row = column.cells.textRows().find((i) => column.cells.text(i) === level) ?? 0;
      const apart = { option: 'factor', value: [column.name], label: 'Keep them apart' };
      return () =>
        columnError(column, [row], 'respelled-level', message, [
          apart,
          ...roleRemedies(column, 'exclude'),
        ]);
    }
    spellings.set(key, level);
  }
  return undefined;
}

export function textColumn(
  { name, cells }: NamedCells,
  { na, notNa, kind }: TypingOptions,
  holds?: Column['holds'],
): Column {
  const stated = kind === 'factor';
  const isMissing = (text: string): boolean => isMissingText(text, na) && !notNa?.includes(text);
  const counts = countSpellings(cells);
  const texts = [...counts.keys()].filter((text) => !isMissing(text));
  const rows = texts.reduce((sum, text) => sum + (counts.get(text) ?? 0), 0);
  const missing = cells.length - rows;
  const column: Column = { name, kind: 'label', stated, cells, missing, isMissing, holds };

  if (!stated && texts.length > 0 && areDates(texts)) {
    return { ...column, holds: 'dates' };
  }
  const distinct = texts.length === rows || texts.length > Math.max(FEW_LEVELS, LABEL_SHARE * rows);
  if (!stated && distinct) {
    return column;
  }
  if (texts.length > MOST_LEVELS) {
    const message = `it has ${countOf(texts.length, 'level')}, and a factor may have at most ${formatCount(MOST_LEVELS)}.`;
    const fault = (): InputError =>
      columnError(column, [0], 'too-large', message, roleRemedies(column, 'exclude'));
    return { ...column, kind: 'factor', levels: [], fault };
  }
  const fault = stated ? undefined : respellingFault(column, texts);
  return { ...column, kind: 'factor', levels: sortLevels(texts), fault };
}
