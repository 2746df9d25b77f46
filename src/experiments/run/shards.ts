/** Splits a study into shards of about equal work, by the experiment alone. */
import { replicateSeconds } from './cost';
import type { PreparedSetting } from './prepared-setting';

export const MOST_SHARDS = 10_000;

/** One of `count` parts of a study. Its `number` counts from 1. */
export interface Shard {
  number: number;
  count: number;
}

/** The replicates from `first` up to but not including `end`, counted from 0. */
export interface Span {
  first: number;
  end: number;
}

const WHOLE: Shard = { number: 1, count: 1 };

/**
 * A shard's replicates of each setting. Every shard has an equal share of every setting, so a wrong
 * estimate of its cost matters little. What is left over goes to the shards with the least work so
 * far, starting with the costliest setting.
 */
export function spansOf(settings: PreparedSetting[], { number, count }: Shard = WHOLE): Span[] {
  // In whole microseconds, so that no machine's last bit can decide a tie.
  const costs = settings.map((prepared) => Math.ceil(1e6 * replicateSeconds(prepared)));
  const shards = Array.from({ length: count }, (_, at) => ({ number: at + 1, load: 0 }));
  const spans = new Array<Span>(settings.length);

  for (const at of [...settings.keys()].sort((a, b) => costs[b] - costs[a])) {
    const { replicates } = settings[at].setting;
    const share = Math.floor(replicates / count);
    const withOneMore = shards
      .sort((a, b) => a.load - b.load || a.number - b.number)
      .slice(0, replicates % count);
    withOneMore.forEach((shard) => (shard.load += costs[at]));
    const endOf = (last: number): number =>
      last * share + withOneMore.filter((shard) => shard.number <= last).length;
    spans[at] = { first: endOf(number - 1), end: endOf(number) };
  }
  return spans;
}
