import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root.mts';

const RELATIVE_LINK = /(?<=\]\()(?!\w+:|#)[^)\s]+(?=\))/g;

/** A Markdown preview loads no picture from above its page's folder, so pictures go into the text. */
function seenFromDist(target: string): string {
  return target.endsWith('.png')
    ? `data:image/png;base64,${readFileSync(path.join(ROOT, target), 'base64')}`
    : `../${target}`;
}

/** The README as the front page of the installed manual. */
export default async function writeManual(dist: string): Promise<void> {
  const readme = readFileSync(path.join(ROOT, 'README.md'), 'utf8');
  writeFileSync(path.join(dist, 'manual.md'), readme.replace(RELATIVE_LINK, seenFromDist));
}
