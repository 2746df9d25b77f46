import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from '../../scripts/root.mts';

export { ROOT };

export const fixture = (name: string) => path.join(ROOT, 'test', 'fixtures', name);
export const example = (name: string) => path.join(ROOT, 'examples', name);

export function removeFolder(folder: string) {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** Holds every scratch folder. Vitest kills its workers, so they inherit one from its set-up. */
export function scratchRoot() {
  if (!process.env.LASSO_LENS_SCRATCH) {
    const root = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'lens-')));
    process.on('exit', () => removeFolder(root));
    process.env.LASSO_LENS_SCRATCH = root;
  }
  return process.env.LASSO_LENS_SCRATCH;
}

/** A new folder outside the checkout, with these files in it. It is removed when the run ends. */
export function scratchFolder(files: Record<string, string | Uint8Array | { copy: string }> = {}) {
  const folder = mkdtempSync(path.join(scratchRoot(), 'lens-'));
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === 'string' || content instanceof Uint8Array) {
      writeFileSync(file, content);
    } else {
      cpSync(content.copy, file, { recursive: true });
    }
  }
  return folder;
}
