import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json';
import { ROOT } from '../root.mts';

const modified = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const POINTER =
  'The manual is installed too, with pictures and links: run **Lasso Lens: Open Manual**.';

/**
 * The extension's page in the editor shows only pictures from the web, and follows only web links.
 * So its text has none of ours, and points to the installed manual. Gives the path.
 */
function packagedReadme(): string {
  const file = 'out/readme.md';
  const text = readFileSync(path.join(ROOT, 'README.md'), 'utf8')
    .replace(/^!\[.*\]\((?!https:).*\)$/m, POINTER)
    .replace(/^!\[.*\]\((?!https:).*\)$/gm, '')
    .replace(/\[([^\]]*)\]\((?!\w+:|#)[^)]*\)/g, '$1');
  mkdirSync(path.join(ROOT, 'out'), { recursive: true });
  writeFileSync(path.join(ROOT, file), text);
  return file;
}

/** The .vsix of the last build, which is made unless it is there already. */
export async function packagedExtension(): Promise<string> {
  const packagePath = path.join(ROOT, `${manifest.name}-${manifest.version}.vsix`);
  if (modified(packagePath) <= modified(path.join(ROOT, 'dist', 'package.json'))) {
    const { createVSIX } = await import('@vscode/vsce');
    await createVSIX({
      cwd: ROOT,
      packagePath,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
      readmePath: packagedReadme(),
    });
  }
  return packagePath;
}
