import { statSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json';
import { ROOT } from '../root.mts';

const modified = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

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
    });
  }
  return packagePath;
}
