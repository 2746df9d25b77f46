import { type Stats, unwatchFile, watchFile } from 'node:fs';

/**
 * Files are polled because that alone follows links, network drives, files outside the workspace
 * or excluded from its watcher, and a file that is deleted and written again.
 */
const POLL_MS = 400;

/** Tells when any of a changing list of files is saved, replaced or deleted. */
export class FileWatch {
  private watched: readonly string[] = [];

  constructor(private readonly onChange: () => void) {}

  /** An empty list ends the watch. */
  watch(paths: readonly string[]): void {
    for (const path of this.watched.filter((old) => !paths.includes(old))) {
      unwatchFile(path, this.compare);
    }
    for (const path of new Set(paths.filter((each) => !this.watched.includes(each)))) {
      watchFile(path, { interval: POLL_MS, persistent: false }, this.compare);
    }
    this.watched = paths;
  }

  private readonly compare = (now: Stats, before: Stats): void => {
    if (now.mtimeMs !== before.mtimeMs || now.size !== before.size || now.ino !== before.ino) {
      this.onChange();
    }
  };
}
