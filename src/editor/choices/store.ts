/** The one place where views' choices are kept: the editor's storage, never beside a user's file. */
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Choices } from '../../model/protocol/choices';

const KEY = 'dataset.choices';
const MOST_SUBJECTS = 200;

/** The part of `vscode.Memento` that is needed. */
interface Storage {
  get<T>(key: string, fallback: T): T;
  update(key: string, value: unknown): PromiseLike<void>;
}

/** A subject is a file's absolute path, or the name of a view that has no file. */
type Entry = [subject: string, choices: Choices, identity?: string];

export class ChoiceStore {
  /**
   * What this window has written, oldest first; undefined for a subject that has moved. The storage
   * is shared with other windows, and may for a moment give back an earlier write.
   */
  private readonly written = new Map<string, Entry | undefined>();

  constructor(private readonly storage: Storage) {}

  recall(subject: string): Choices {
    const entry = this.entries().find(([known]) => known === subject) ?? this.findMoved(subject);
    return entry?.[1] ?? {};
  }

  remember(subject: string, key: string, value: unknown): PromiseLike<void> {
    this.put(subject, { ...this.recall(subject), [key]: value });
    return this.save();
  }

  /** Follows a file or a folder that was renamed, as a subject and wherever a choice names it. */
  rename(from: string, to: string): PromiseLike<void> {
    const move = (file: string): string => movedPath(file, from, to);
    for (const [subject, choices] of this.entries().reverse()) {
      const moved = mapPaths(choices, move);
      if (move(subject) !== subject || JSON.stringify(moved) !== JSON.stringify(choices)) {
        this.written.set(subject, undefined);
        this.put(move(subject), moved);
      }
    }
    return this.save();
  }

  /** A file that was renamed outside the editor is still the same file to the disk. */
  private findMoved(subject: string): Entry | undefined {
    const identity = identityOf(subject);
    const entry =
      identity && this.entries().find(([old, , known]) => known === identity && !existsSync(old));
    if (!entry) {
      return undefined;
    }
    const [old, choices] = entry;
    const follow = (file: string): string => {
      const beside = movedPath(file, path.dirname(old), path.dirname(subject));
      return !existsSync(file) && existsSync(beside) ? beside : file;
    };
    this.written.set(old, undefined);
    this.put(subject, mapPaths(choices, follow));
    void this.save();
    return this.written.get(subject);
  }

  /** The most recently changed come first. */
  private entries(): Entry[] {
    const own = [...this.written.values()].filter((entry) => entry !== undefined).reverse();
    const stored = this.storage.get<Entry[]>(KEY, []);
    return [...own, ...stored.filter(([subject]) => !this.written.has(subject))];
  }

  private put(subject: string, choices: Choices): void {
    this.written.delete(subject);
    this.written.set(subject, [subject, choices, identityOf(subject)]);
  }

  private save(): PromiseLike<void> {
    return this.storage.update(KEY, this.entries().slice(0, MOST_SUBJECTS));
  }
}

/** Where `file` is once the file or folder `from` has become `to`. */
export function movedPath(file: string, from: string, to: string): string {
  return file === from || file.startsWith(from + path.sep) ? to + file.slice(from.length) : file;
}

function mapPaths(choices: Choices, move: (file: string) => string): Choices {
  return JSON.parse(JSON.stringify(choices), (_, value: unknown) =>
    typeof value === 'string' && path.isAbsolute(value) ? move(value) : value,
  ) as Choices;
}

/** A disk gives a deleted file's number to the next new one, so its time of birth is added. */
function identityOf(subject: string): string | undefined {
  try {
    const stats = path.isAbsolute(subject) ? statSync(subject) : undefined;
    return stats && `${stats.dev}:${stats.ino}:${stats.birthtimeMs || stats.mtimeMs}`;
  } catch {
    // Reading the file will say what is wrong with it.
    return undefined;
  }
}
