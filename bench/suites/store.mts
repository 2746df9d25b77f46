/** The time and memory that merging a store of a million paths takes. STORE_PATHS sets another size. */
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { planExperiment } from '../../src/jobs/experiment/run';
import { Catalogue } from '../../src/jobs/experiment/store/catalogue';
import { prepareFolder } from '../../src/jobs/experiment/store/folder';
import { Holdings } from '../../src/jobs/experiment/store/holdings';
import { PartWriter } from '../../src/jobs/experiment/store/writer';
import { inThreadRunner } from '../../src/jobs/in-thread';
import { formatCount } from '../../src/model/core/format';
import { runMeasured } from '../command-line.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

const PATHS = Number(process.env.STORE_PATHS ?? 1_000_000);
const SIGMAS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];
const METHODS = ['lasso', 'marginal'];

/** Only this many replicates of a setting are simulated. They are stored over and over, a part each time. */
const SIMULATED = 250;

async function makeStore(text: string, folder: string): Promise<void> {
  const plan = await planExperiment(inThreadRunner, { text });
  const holdings = await Holdings.of(plan, new Catalogue(folder));
  const writer = new PartWriter(folder);
  await prepareFolder(folder);
  for (const [setting, prepared] of plan.preparedSettings.entries()) {
    const { replicates } = prepared.setting;
    const request = { prepared, first: 0, count: Math.min(SIMULATED, replicates) };
    const { outcomes } = await inThreadRunner.run('experiment.simulate', request);
    for (let first = 0; first < replicates; first += SIMULATED) {
      for (const method of METHODS.keys()) {
        const own = outcomes.slice(0, replicates - first).map((all) => all[method]);
        writer.add(holdings.seriesAt(setting, method, first), first, own);
      }
      await writer.write();
    }
  }
}

async function merge(bench: Bench, paths: number): Promise<Row> {
  const text = JSON.stringify({
    design: { n: 60, p: 80 },
    signal: { k: 20, effects: [{ value: 6 }] },
    methods: METHODS,
    sweep: { sigma: SIGMAS },
    replicates: Math.ceil(paths / SIGMAS.length / METHODS.length),
    plots: [{ kind: 'mean-fdp' }],
  });
  const folder = path.join(bench.scratch, `store-${paths}`);
  const file = `${folder}.lasso.json`;
  writeFileSync(file, text);
  await makeStore(text, folder);

  const sizes = readdirSync(folder).map((name) => statSync(path.join(folder, name)).size);
  const megabytes = (sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(1);
  const { seconds, result } = await bestOf(2, () =>
    runMeasured(bench, ['run', file, '--store', folder]),
  );
  return {
    work: `${formatCount(paths)} paths`,
    ours: seconds,
    note: `peak memory ${result.peakMegabytes} MB; ${formatCount(sizes.length - 1)} parts, ${megabytes} MB`,
  };
}

export const suite: Suite = async (bench) => [
  {
    title: 'Merging a store and reporting, from a terminal',
    rows: [await merge(bench, PATHS / 10), await merge(bench, PATHS)],
  },
];
