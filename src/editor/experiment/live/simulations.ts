import type { ExperimentPlan } from '../../../experiments/run/plan';
import { CancelledError } from '../../../model/core/errors';
import type { ExperimentResult } from '../../../model/experiment/result';
import type { ResultStore } from './result-store';

type OnPartial = (result: ExperimentResult) => void;

export interface Following {
  signal: AbortSignal;
  onPartial?: OnPartial;
  /** Nobody asked for this run, so it adds nothing to the plan's store. */
  isUnasked?: boolean;
}

interface Shared {
  controller: AbortController;
  followers: Set<Following>;
  /** The store that it adds to. */
  fills?: string;
  latest?: ExperimentResult;
  result: Promise<ExperimentResult>;
}

function storeToFill({ experiment }: ExperimentPlan, { isUnasked }: Following): string | undefined {
  return isUnasked ? undefined : experiment.store;
}

/**
 * Runs each simulation once, however many previews and exports want it. A simulation is known by
 * its plan's key, and stops when the last of its followers gives up.
 */
export class Simulations {
  private readonly running = new Map<string, Shared>();

  constructor(
    private readonly run: (plan: ExperimentPlan, following: Following) => Promise<ExperimentResult>,
    private readonly store: ResultStore,
  ) {}

  /** Whether following this plan would start no new work. */
  async has({ key }: ExperimentPlan): Promise<boolean> {
    return this.running.has(key) || (await this.store.load(key)) !== undefined;
  }

  /** Two files may hold one design, so the notes on its reading are always this plan's own. */
  async follow(plan: ExperimentPlan, following: Following): Promise<ExperimentResult> {
    const own = (result: ExperimentResult): ExperimentResult => ({
      ...result,
      notices: plan.notices,
    });
    const onPartial: OnPartial = (part) => following.onPartial?.(own(part));
    return own(await this.join(plan, { ...following, onPartial }));
  }

  private join(plan: ExperimentPlan, following: Following): Promise<ExperimentResult> {
    const { signal, onPartial } = following;
    if (signal.aborted) {
      return Promise.reject(new CancelledError());
    }
    const running = this.running.get(plan.key);
    const fills = storeToFill(plan, following);
    const serves = running && (fills === undefined || fills === running.fills);
    const shared = serves ? running : this.start(plan, following);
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

  private start(plan: ExperimentPlan, first: Following): Shared {
    const controller = new AbortController();
    const onPartial: OnPartial = (partial) => {
      shared.latest = partial;
      shared.followers.forEach((follower) => follower.onPartial?.(partial));
    };
    const result = this.loadOrRun(plan, { ...first, signal: controller.signal, onPartial }).finally(
      () => this.forget(plan.key, shared),
    );
    const shared: Shared = {
      controller,
      followers: new Set(),
      fills: storeToFill(plan, first),
      result,
    };
    this.running.set(plan.key, shared);
    return shared;
  }

  private async loadOrRun(plan: ExperimentPlan, following: Following): Promise<ExperimentResult> {
    // A finished result no longer has the outcomes that a study's store would need.
    const stored = !storeToFill(plan, following) && (await this.store.load(plan.key));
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
