/** What a second core gains for one path, and for folds and replicates on a pool that has started. */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { PRESETS } from '../../src/experiments/spec/presets';
import { planExperiment, runExperiment } from '../../src/jobs/experiment/run';
import { inThreadRunner } from '../../src/jobs/in-thread';
import { runFolds } from '../../src/jobs/path/cross-validate';
import type { Jobs } from '../../src/jobs/runner';
import { WorkerPool } from '../../src/runtime/pool';
import { threadsOf } from '../../src/runtime/runner';
import type { Runner } from '../../src/jobs/runner';
import { fitPath } from '../../src/solvers/data-path';
import { describeShape, drawShape, LARGE_SHAPES, saveAsCsv, SHAPES } from '../shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

async function compare(work: string, time: (cores: number) => Promise<number>): Promise<Row> {
  return { work, peers: { 'one core': await time(1) }, ours: await time(2) };
}

function onPool(
  bench: Bench,
  job: (runner: Runner) => Promise<unknown>,
): (size: number) => Promise<number> {
  return async (size: number): Promise<number> => {
    const pool = new WorkerPool<Jobs>(
      () => new Worker(join(bench.root, 'dist', 'worker.js')),
      size,
    );
    const { seconds } = await bestOf(8, () => job(pool));
    pool.dispose();
    return seconds;
  };
}

export const suite: Suite = async (bench) => {
  const settings = { intercept: true, standardize: true };
  const paths: Row[] = [];
  const folds: Row[] = [];
  for (const shape of [...SHAPES.filter(({ name }) => name === 'tall'), ...LARGE_SHAPES]) {
    const data = drawShape(shape);
    const timePath = async (cores: number): Promise<number> =>
      (await bestOf(5, () => fitPath(data, settings, { cores }))).seconds;
    paths.push(await compare(describeShape(shape), timePath));
  }
  for (const shape of SHAPES.filter(({ name }) => ['wide', 'tall', 'corr'].includes(name))) {
    const data = drawShape(shape);
    const request = {
      source: { path: saveAsCsv(bench.scratch, shape.name, data) },
      method: { name: 'lasso' as const },
      cv: 10,
      seed: 1,
    };
    const plan = await inThreadRunner.run('path.planFolds', request);
    folds.push(
      await compare(
        describeShape(shape),
        onPool(bench, (pool) => runFolds(pool, threadsOf(pool), plan, {})),
      ),
    );
  }

  const replicates: Row[] = [];
  for (const { name, text } of PRESETS.filter((preset) => /^figure-[267]$/.test(preset.name))) {
    const job = async (pool: Runner): Promise<unknown> =>
      runExperiment(pool, await planExperiment(pool, { text }));
    replicates.push(await compare(name, onPool(bench, job)));
  }
  return [
    { title: 'One whole path on two cores', rows: paths },
    { title: 'Ten folds on two workers', rows: folds },
    { title: 'Replicates on two workers', rows: replicates },
  ];
};
