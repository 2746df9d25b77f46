import { type Stats, unwatchFile, watchFile } from 'node:fs';
import type * as vscode from 'vscode';
import { CancelledError, InputError, type InputProblem } from '../../model/errors';
import type { Host } from '../host';
import type { View } from '../view';

/**
 * Files are polled because that alone follows links, network drives, files outside the workspace
 * or excluded from its watcher, and a file that is deleted and written again.
 */
const POLL_MS = 400;

/** One open Dataset view: the files that it has read, and its entry in the Problems panel. */
export class DatasetSession {
  /** Called when one of `inputs` is saved, replaced or deleted. */
  onChange?: () => void;
  /** The data file's, once it is known, so that a problem can mark its cell. */
  delimiter?: string;

  private readonly inputsBySlot = new Map<string, string[]>();
  private readonly problems = new Map<string, InputProblem>();
  private watched: string[] = [];

  constructor(
    readonly host: Host,
    readonly view: View,
    readonly uri: vscode.Uri,
  ) {
    this.watch([uri.fsPath]);
    view.panel.onDidDispose(() => {
      this.watch([]);
      this.forgetProblems();
    });
  }

  /** The data file, and every other file that the view's results come from. */
  get inputs(): string[] {
    return [...new Set([this.uri.fsPath, ...[...this.inputsBySlot.values()].flat()])];
  }

  /** Runs one of the view's questions, follows the files that it reads, and reports bad input. */
  async track<T>(slot: string, inputs: (string | undefined)[], work: () => Promise<T>): Promise<T> {
    this.inputsBySlot.set(
      slot,
      inputs.filter((path) => path !== undefined),
    );
    this.watch(this.inputs);
    try {
      const result = await work();
      this.report(slot, null);
      return result;
    } catch (error) {
      if (!(error instanceof CancelledError)) {
        // A choice that does not apply is the view's to explain, and no fault of a file's.
        this.report(slot, error instanceof InputError && error.places.length > 0 ? error : null);
      }
      throw error;
    }
  }

  /** The earliest problem that still stands is the one shown. */
  report(slot: string, problem: InputProblem | null): void {
    if (!problem && !this.problems.has(slot)) {
      return;
    }
    if (problem && !this.view.signal.aborted) {
      this.problems.set(slot, problem);
    } else {
      this.problems.delete(slot);
    }
    const [first] = this.problems.values();
    if (first) {
      this.host.problems.show(this.uri, first, this.delimiter);
    } else {
      this.host.problems.clear(this.uri);
    }
  }

  forgetProblems(): void {
    this.delimiter = undefined;
    this.problems.clear();
    this.host.problems.clear(this.uri);
  }

  private watch(paths: string[]): void {
    for (const path of this.watched.filter((each) => !paths.includes(each))) {
      unwatchFile(path, this.compare);
    }
    for (const path of paths.filter((each) => !this.watched.includes(each))) {
      watchFile(path, { interval: POLL_MS, persistent: false }, this.compare);
    }
    this.watched = paths;
  }

  /** A file that is absent has zeros for these. */
  private readonly compare = (now: Stats, before: Stats): void => {
    if (
      now.mtimeMs !== before.mtimeMs ||
      now.ctimeMs !== before.ctimeMs ||
      now.size !== before.size
    ) {
      this.onChange?.();
    }
  };
}
