import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { FONT_FILES, FONT_FOLDER, FONT_PACKAGE } from '../../src/export/formats/font-files';

/** Copies the fonts that exports embed, with their licence, and the table that fontkit reads. */
export default async function copyFonts(dist: string): Promise<void> {
  const { resolve } = createRequire(import.meta.url);
  for (const file of [...Object.values(FONT_FILES), 'LICENSE_FONT']) {
    cpSync(resolve(`${FONT_PACKAGE}/${file}`), path.join(dist, FONT_FOLDER, file));
  }
  const fromFontkit = createRequire(resolve('fontkit'));
  cpSync(fromFontkit.resolve('unicode-properties/data.trie'), path.join(dist, 'data.trie'));
}
