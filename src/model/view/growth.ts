import type { Computation } from './live-result';

/** The newest state of a result that fills in, for another result that is derived from it. */
export class Growth<State> {
  private readonly waiting: (() => void)[] = [];
  private newest: { state: State; isLast: boolean };

  constructor(first: State) {
    this.newest = { state: first, isLast: false };
  }

  /** `isLast` once the work has ended, whether whole, cancelled or failed. */
  advance(state: State, isLast: boolean): void {
    this.newest = { state, isLast };
    this.waiting.splice(0).forEach((resume) => resume());
  }

  /**
   * Derives a value from one state at a time, always the newest, so that slow work skips states
   * and is never overtaken. Gives that of the last state, and shows the others as partial.
   */
  async follow<Value>(
    derive: (state: State) => Promise<Value>,
    { signal, onPartial }: Pick<Computation<Value>, 'signal' | 'onPartial'>,
  ): Promise<Value> {
    for (;;) {
      const { state } = this.newest;
      const value = await derive(state);
      const isNewest = (): boolean => this.newest.state === state;
      if (!isNewest() || !this.newest.isLast) {
        onPartial(value);
      }
      while (isNewest() && !this.newest.isLast) {
        await new Promise<void>((resolve) => this.waiting.push(resolve));
      }
      if (isNewest() || signal.aborted) {
        return value;
      }
    }
  }
}
