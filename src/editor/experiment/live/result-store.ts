import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { ExperimentResult } from '../../../model/experiment/result';

const RESULTS_KEPT = 30;

/**
 * The latest finished results, in a folder of the extension's own, so that they outlive a window.
 * Any of them can be computed again, so one that cannot be read or written is simply not there.
 */
export class ResultStore {
  private last?: ExperimentResult;

  /** Results are never shared between versions, whose data may differ in shape. */
  constructor(
    private readonly folder: string,
    private readonly version: string,
  ) {}

  async load(key: string): Promise<ExperimentResult | undefined> {
    if (this.last?.key === key) {
      return this.last;
    }
    try {
      this.last = JSON.parse(await readFile(this.fileFor(key), 'utf8')) as ExperimentResult;
      return this.last;
    } catch {
      return undefined;
    }
  }

  async save(result: ExperimentResult): Promise<void> {
    this.last = result;
    try {
      await mkdir(this.folder, { recursive: true });
      await writeFile(this.fileFor(result.key), JSON.stringify(result));
      await this.dropOldest();
    } catch (error) {
      console.warn('Lasso Lens could not keep a result for later.', error);
    }
  }

  private fileFor(key: string): string {
    const name = createHash('sha256').update(`${this.version} ${key}`).digest('hex');
    return path.join(this.folder, `${name}.json`);
  }

  private async dropOldest(): Promise<void> {
    const files = (await readdir(this.folder)).map((name) => path.join(this.folder, name));
    const dated = await Promise.all(files.map(async (file) => ({ file, ...(await stat(file)) })));
    const oldest = dated.sort((a, b) => b.mtimeMs - a.mtimeMs).slice(RESULTS_KEPT);
    await Promise.all(oldest.map(({ file }) => rm(file, { force: true })));
  }
}
