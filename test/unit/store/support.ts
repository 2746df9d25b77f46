import { readdirSync } from 'node:fs';
import path from 'node:path';
import { fillStore, runExperiment } from '../../../src/jobs/experiment/run';
import { Catalogue } from '../../../src/jobs/experiment/store/catalogue';
import { Holdings } from '../../../src/jobs/experiment/store/holdings';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { scratchFolder } from '../../support/files';
import { planOf } from '../experiments/support';

export const STUDY = {
  design: { n: 20, p: 25 },
  signal: { k: 3, effects: [{ value: 5 }] },
  methods: ['lasso', 'marginal'],
  sweep: { sigma: [0.5, 1] },
  replicates: 7,
  plots: [{ kind: 'mean-fdp' }],
};

export const newStore = () => path.join(scratchFolder(), 'store');

export const partsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.bin'))
    .map((name) => path.join(folder, name));

/** Counts the paths that are really simulated. With `size`, batches overlap and end out of order. */
function countingRunner(size = 1) {
  const runner = {
    size,
    paths: 0,
    calls: 0,
    async run(name, request, options) {
      runner.paths += request.count * request.prepared.setting.methods.length;
      for (let turns = size > 1 ? (7 * runner.calls++) % 5 : 0; turns > 0; turns--) {
        await new Promise(setImmediate);
      }
      return inThreadRunner.run(name, request, options);
    },
  };
  return runner;
}

export async function runStored(keys, folder, { file, workers } = {}) {
  const plan = await planOf(keys, file);
  const holdings = await Holdings.of(plan, new Catalogue(folder));
  const runner = countingRunner(workers);
  const result = await runExperiment(runner, plan, { holdings, keeps: true });
  return { result, computed: runner.paths, status: holdings.status };
}

export async function runShard(keys, folder, number, count) {
  const plan = await planOf(keys);
  const runner = countingRunner();
  const holdings = await Holdings.of(plan, new Catalogue(folder), { shard: { number, count } });
  await fillStore(runner, plan, holdings);
  return runner.paths;
}
