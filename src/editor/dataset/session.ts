import type * as vscode from 'vscode';
import { CancelledError, InputError, type InputProblem } from '../../model/core/errors';
import { FileWatch } from '../file-watch';
import type { Host } from '../host';
import type { View } from '../view';

/** One open Dataset view: the files that it has read, and its entry in the Problems panel. */
export class DatasetSession {
  /** Called when one of `inputs` is saved, replaced or deleted. */
  onChange?: () => void;
  /** The data file's, once it is known, so that a problem can mark its cell. */
  delimiter?: string;

  private readonly inputsBySlot = new Map<string, string[]>();
  private readonly problems = new Map<string, InputProblem>();
  private readonly files = new FileWatch(() => this.onChange?.());

  constructor(
    readonly host: Host,
    readonly view: View,
    readonly uri: vscode.Uri,
  ) {
    this.files.watch([uri.fsPath]);
    view.panel.onDidDispose(() => {
      this.files.watch([]);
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
    this.files.watch(this.inputs);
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
}
