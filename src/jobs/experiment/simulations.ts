import { CancelledError } from '../../model/errors';
import type { ExperimentResult } from '../../model/experiment-result';

type OnPartial = (result: ExperimentResult) => void;

export interface Following {
  signal: AbortSignal;
  onPartial?: OnPartial;
}

export interface ResultStore {
  load(key: string): Promise<ExperimentResult | undefined>;
  save(result: ExperimentResult): Promise<void>;
}

interface Shared {
  controller: AbortController;
  followers: Set<Following>;
  latest?: ExperimentResult;
  result: Promise<ExperimentResult>;
}

/**
 * Runs each simulation once, however many previews and exports want it. A simulation is known by
 * its plan's key, and stops when the last of its followers gives up.
 */
export class Simulations<Plan extends { key: string }> {
  private readonly running = new Map<string, Shared>();

  constructor(
    private readonly run: (plan: Plan, following: Following) => Promise<ExperimentResult>,
    private readonly store: ResultStore,
  ) {}

  /** Whether following this plan would start no new work. */
  async has({ key }: Plan): Promise<boolean> {
    return this.running.has(key) || (await this.store.load(key)) !== undefined;
  }

  follow(plan: Plan, following: Following): Promise<ExperimentResult> {
    const { signal, onPartial } = following;
    if (signal.aborted) {
      return Promise.reject(new CancelledError());
    }
    const shared = this.running.get(plan.key) ?? this.start(plan);
    shared.followers.add(following);
    if (shared.latest) {
      onPartial?.(shared.latest);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        shared.followers.delete(following);
        if (shared.followers.size === 0) {
          this.forget(plan.key, shared);
          shared.controller.abort();
        }
        reject(new CancelledError());
      };
      signal.addEventListener('abort', leave);
      shared.result.then(resolve, reject).finally(() => signal.removeEventListener('abort', leave));
    });
  }

  private start(plan: Plan): Shared {
    const controller = new AbortController();
    const onPartial: OnPartial = (partial) => {
      shared.latest = partial;
      shared.followers.forEach((follower) => follower.onPartial?.(partial));
    };
    const result = this.loadOrRun(plan, { signal: controller.signal, onPartial }).finally(() =>
      this.forget(plan.key, shared),
    );
    const shared: Shared = { controller, followers: new Set(), result };
    this.running.set(plan.key, shared);
    return shared;
  }

  private async loadOrRun(plan: Plan, following: Following): Promise<ExperimentResult> {
    const stored = await this.store.load(plan.key);
    if (stored) {
      return stored;
    }
    const result = await this.run(plan, following);
    await this.store.save(result);
    return result;
  }

  private forget(key: string, shared: Shared): void {
    if (this.running.get(key) === shared) {
      this.running.delete(key);
    }
  }
}
