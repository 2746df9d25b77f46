/** `run --store` and `run --shard`. */
import path from 'node:path';
import * as z from 'zod';
import type { ExperimentPlan } from '../../experiments/run/plan';
import { MOST_SHARDS, type Shard } from '../../experiments/run/shards';
import { Catalogue } from '../../jobs/experiment/store/catalogue';
import { Holdings } from '../../jobs/experiment/store/holdings';
import { InputError } from '../../model/core/errors';
import { countOf, formatCount } from '../../model/core/format';
import { storeNotices } from '../../model/experiment/store';
import type { Supervision } from '../../model/protocol/protocol';
import type { Answer } from '../command';
import { flagOf } from '../terms';

const shardSchema = z
  .string()
  .transform((text): Shard => {
    const [, number, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
    return { number: Number(number), count: Number(count) };
  })
  .refine(
    ({ number, count }) => number >= 1 && number <= count && count <= MOST_SHARDS,
    `must be like 2/8, the second of eight parts: I from 1 to N, and N at most ${MOST_SHARDS}.`,
  );

export const storeOptions = z.object({
  store: z
    .string()
    .min(1, 'must name a folder.')
    .optional()
    .describe('keep finished replicates in a folder, and compute only what it lacks')
    .meta({ valueName: 'DIR' }),
  shard: shardSchema
    .optional()
    .describe('compute only part I of N into the store, and report nothing')
    .meta({ valueName: 'I/N' }),
});

type StoreOptions = z.output<typeof storeOptions>;

/** The flag comes before the file's own "store". */
export function storeFolder(plan: ExperimentPlan, flag: string | undefined): string | undefined {
  const folder = flag ?? plan.experiment.store;
  return folder === undefined ? undefined : path.resolve(folder);
}

export async function openStore(
  plan: ExperimentPlan,
  { store, shard }: StoreOptions,
  supervision: Supervision,
): Promise<Holdings | undefined> {
  const folder = storeFolder(plan, store);
  if (folder === undefined && shard) {
    throw new InputError('--shard computes its part into a store. Add --store DIR.');
  }
  return folder === undefined
    ? undefined
    : Holdings.of(plan, new Catalogue(folder), { ...supervision, shard });
}

/** A shard has no result, so these would silently do nothing. */
export function refuseBesideShard(options: Record<string, unknown>): void {
  const idle = ['check', 'out', 'replicatesOut', 'dataOut'].find((key) => options[key]);
  if (idle) {
    throw new InputError(
      `--shard only adds to the store. Give ${flagOf(idle)} to the run that merges the shards.`,
    );
  }
}

/** What a run that has ended did with its store. */
export function storeAnswer({ folder, status }: Holdings, shard?: Shard): Answer {
  const { held, total } = status.paths;
  const counts = `Computed ${countOf(total - held, 'path')}, and found ${formatCount(held)} in the store.`;
  const ofShard =
    shard &&
    `Shard ${shard.number} of ${shard.count} is done. ${counts}\n` +
      'When all are, run without --shard to merge them.';
  return {
    json: { store: { path: folder, computed: total - held, reused: held }, shard },
    text: () => ofShard ?? counts,
    notices: storeNotices(status),
  };
}
