/** Follows a plan's store as parts arrive. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { ExperimentPlan } from '../../../experiments/run/plan';
import { Catalogue } from '../../../jobs/experiment/store/catalogue';
import { Holdings } from '../../../jobs/experiment/store/holdings';
import type { StoreStatus } from '../../../model/experiment/store';

/** Parts come from other machines, of which no file system's events tell. So the folder is polled. */
const POLL_MS = 500;
/** The pause is also this many times the last look, so that a large store costs little of a core. */
const PAUSE_PER_LOOK = 4;
const CATALOGUES_KEPT = 8;

const catalogues = new Map<string, Catalogue>();

/** Undefined for a plan without a store. Only parts that are new since the last look are read. */
export async function lookInStore(
  plan: ExperimentPlan,
  signal: AbortSignal,
): Promise<Holdings | undefined> {
  const { store } = plan.experiment;
  if (store === undefined) {
    return undefined;
  }
  const catalogue = catalogues.get(store) ?? new Catalogue(store);
  catalogues.set(store, catalogue);
  if (catalogues.size > CATALOGUES_KEPT) {
    const [oldest] = catalogues.keys();
    catalogues.delete(oldest);
  }
  return Holdings.of(plan, catalogue, { signal });
}

interface StoreListener {
  /** There is no status without a plan, without a store, or while that cannot be read. */
  onStatus(status: StoreStatus | undefined): void;
  /** Follows every look, whether or not it found anything new. The next one waits for it. */
  onLook(status: StoreStatus | undefined): Promise<void>;
}

export class StoreWatch {
  folder?: string;
  status?: StoreStatus;
  private following = new AbortController();

  constructor(private readonly listener: StoreListener) {}

  /** No plan ends the watch. */
  follow(plan: ExperimentPlan | undefined): void {
    this.following.abort();
    this.following = new AbortController();
    if (plan?.experiment.store !== this.folder) {
      this.show(undefined);
    }
    this.folder = plan?.experiment.store;
    if (plan && this.folder !== undefined) {
      void this.poll(plan, this.following.signal);
    }
  }

  private show(status: StoreStatus | undefined): void {
    if (!isDeepStrictEqual(status, this.status)) {
      this.status = status;
      this.listener.onStatus(status);
    }
  }

  private async poll(plan: ExperimentPlan, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const start = Date.now();
      // Whoever reads the store next says why it cannot be read.
      const status = (await lookInStore(plan, signal).catch(() => undefined))?.status;
      if (!signal.aborted) {
        this.show(status);
        await this.listener.onLook(status);
      }
      await sleep(POLL_MS + PAUSE_PER_LOOK * (Date.now() - start), undefined, { ref: false });
    }
  }
}
