import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { statOf, whileBusy } from './disk';

const PERMISSION_BITS = 0o777;

/** New content, whole on the disk beside its place, that one rename will put there. */
export class Draft {
  private readonly folder: string;
  private readonly file: string;

  constructor(private readonly destination: string) {
    this.folder = path.dirname(destination);
    this.file = path.join(this.folder, `.lasso-lens-${randomUUID()}.tmp`);
  }

  /** The draft takes the permissions and the group of the file that it will replace. */
  async write(content: Buffer | string): Promise<void> {
    // Windows refuses to make a drive's root, even where an existing folder would do.
    if (!(await statOf(this.folder))) {
      await fs.mkdir(this.folder, { recursive: true });
    }
    const old = await statOf(this.destination);
    const mode = old && Number(old.mode) & PERMISSION_BITS;
    await fs.writeFile(this.file, content, { flag: 'wx', mode, flush: true });
    if (old && mode) {
      // The umask has narrowed the mode. Some drives keep neither modes nor groups, and refuse these.
      await Promise.allSettled([
        fs.chmod(this.file, mode),
        fs.chown(this.file, -1, Number(old.gid)),
      ]);
    }
  }

  publish(): Promise<void> {
    return whileBusy(() => fs.rename(this.file, this.destination));
  }

  /** Never fails, so that it cannot hide the error that it cleans up after. */
  discard(): Promise<void> {
    return fs.rm(this.file, { force: true }).catch(() => undefined);
  }
}
