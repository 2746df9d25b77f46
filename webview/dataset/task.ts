import { CancelledError } from '../../src/model/errors';
import type { Supervision } from '../../src/model/protocol';
import { button } from '../shared/controls';
import type { Child } from '../shared/dom';
import { status } from '../shared/feedback';
import { inViewTerms } from './option-names';

interface Work {
  /** Such as "Reading". */
  stage: string;
  /** Cancels the work without a word, since newer work follows. */
  signal?: AbortSignal;
  perform(supervision: Required<Supervision>): Promise<void>;
  /** Called when the work fails or the user cancels it, to take old results away. */
  onStop?(): void;
  /** Buttons that may mend an error. */
  remedies?(error: unknown): Child[];
}

/** One piece of work at a time, with its progress, its Cancel, and a way to try it again. */
export class Task {
  readonly status = status();
  readonly element = this.status.element;
  private running?: AbortController;

  stop(): void {
    this.running?.abort();
    this.running = undefined;
    this.status.clear();
  }

  async run(work: Work): Promise<void> {
    this.running?.abort();
    const controller = (this.running = new AbortController());
    const signal = AbortSignal.any([controller.signal, work.signal ?? controller.signal]);
    const cancel = (): void => controller.abort();
    const again = (label: string): HTMLElement => button(label, () => this.run(work));

    this.status.loading(work.stage, cancel);
    try {
      await work.perform({
        signal,
        onProgress: ({ stage, fraction }) =>
          this.status.loading({ stage: stage || work.stage, fraction }, cancel),
      });
      if (this.running === controller) {
        this.status.clear();
      }
    } catch (error) {
      if (this.running !== controller) {
        return;
      }
      if (work.signal?.aborted) {
        return this.status.clear();
      }
      work.onStop?.();
      if (error instanceof CancelledError) {
        this.status.empty('Cancelled.', again('Start Again'));
      } else {
        this.status.error(
          inViewTerms({ message: (error as Error).message }),
          ...(work.remedies?.(error) ?? []),
          again('Try Again'),
        );
      }
    }
  }
}
