import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';
import { FONT_FILES, FONT_FOLDER, FONT_PACKAGE } from './font-files';

export type Face = keyof typeof FONT_FILES;

const loaded = new Map<Face, { bytes: Buffer; font: Font }>();

function load(face: Face): { bytes: Buffer; font: Font } {
  let entry = loaded.get(face);
  if (!entry) {
    const bundled = new URL(`${FONT_FOLDER}/${FONT_FILES[face]}`, import.meta.url);
    // Run from its sources, as by tests and benchmarks, this module has no copy beside it.
    const file = existsSync(bundled)
      ? bundled
      : createRequire(import.meta.url).resolve(`${FONT_PACKAGE}/${FONT_FILES[face]}`);
    const bytes = readFileSync(file);
    entry = { bytes, font: create(bytes) as Font };
    loaded.set(face, entry);
  }
  return entry;
}

export function faceOf(italic: boolean): Face {
  return italic ? 'italic' : 'regular';
}

export function fontBytes(face: Face): Buffer {
  return load(face).bytes;
}

export function hasGlyph(character: string): boolean {
  return load('regular').font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
}

/** At size 1, without kerning. A character that the font lacks counts as a full square. */
export function textWidth(text: string, italic: boolean): number {
  const { font } = load(faceOf(italic));
  let width = 0;
  for (const character of text) {
    const glyph = font.glyphForCodePoint(character.codePointAt(0) ?? 0);
    width += glyph.id === 0 ? 1 : glyph.advanceWidth / font.unitsPerEm;
  }
  return width;
}
