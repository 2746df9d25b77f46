/** What the renderers share. */
import { listOf } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';

export interface Rendering {
  content: Uint8Array;
  notices: Notice[];
}

/** A length on the page, to a hundredth of a point. */
export function rounded(length: number): number {
  return Math.round(100 * length) / 100;
}

/** The text of each point in turn. */
export function pairs(points: number[], format: (x: number, y: number) => string): string[] {
  const texts: string[] = [];
  for (let i = 0; i < points.length; i += 2) {
    texts.push(format(points[i], points[i + 1]));
  }
  return texts;
}

/** Stands in for a character that cannot be set, in the form that R prints. */
export function standIn(character: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return `<U+${code.padStart(4, '0')}>`;
}

export function missingCharacters(characters: Set<string>, lacker: string): Notice[] {
  const [first] = characters;
  if (first === undefined) {
    return [];
  }
  const message =
    `${lacker} has no ${listOf([...characters])}, so the figure shows codes such as ` +
    `${standIn(first)} in their place. SVG and PNG keep the characters.`;
  return [{ code: 'missing-characters', message }];
}
