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

/** A new folder outside the checkout, with these files in it. It is removed when the run ends. */
export function scratchFolder(files: Record<string, string | Uint8Array | { copy: string }> = {}) {
  // Vitest kills its workers, so under it their folders go in one that its set-up removes.
  const parent = process.env.LASSO_LENS_SCRATCH;
  const folder = realpathSync.native(mkdtempSync(path.join(parent ?? tmpdir(), 'lens-')));
  if (!parent) {
    process.on('exit', () => removeFolder(folder));
  }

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
