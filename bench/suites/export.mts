/** Exporting a computed figure as the editor does: render in a worker, then write. Target: 0.5 s. */
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { writeFiles } from '../../src/export/write';
import { planExperiment, runExperiment } from '../../src/jobs/experiment/run';
import { inThreadRunner } from '../../src/jobs/in-thread';
import type { Jobs } from '../../src/jobs/runner';
import { WorkerPool } from '../../src/runtime/pool';
import { FILE_FORMATS, FORMAT_NAMES } from '../../src/model/figure/export';
import type { Figure } from '../../src/model/figure/figure';
import { formatCount, formatNumber } from '../../src/model/core/format';
import { bestOf, type Bench, type Row, type Suite } from '../suite.mts';

const EXPERIMENT = {
  version: 1,
  design: { kind: 'gaussian', n: 1000, p: 1000, sampling: 'gram' },
  signal: { k: 200, effects: [{ value: 50, weight: 1 }] },
  sigma: 1,
  replicates: 100,
  seed: 1,
  plots: [
    { id: 'one-curve', kind: 'mean-fdp' },
    {
      id: 'three-panels',
      panels: [{ kind: 'first-false' }, { kind: 'full-power' }, { kind: 'theory' }],
    },
    { id: 'hundred-paths', kind: 'paths', count: 100, width: 'two-column' },
  ],
};

async function computeFigures(): Promise<Figure[]> {
  const plan = await planExperiment(inThreadRunner, { text: JSON.stringify(EXPERIMENT) });
  const result = await runExperiment(inThreadRunner, plan, {});
  const request = { experiment: plan.experiment, result };
  return (await inThreadRunner.run('experiment.reportExperiment', request)).figures;
}

async function timeFormats(figure: Figure, { root, scratch }: Bench): Promise<Row[]> {
  const rows: Row[] = [];
  for (const format of FILE_FORMATS) {
    const pool = new WorkerPool<Jobs>(() => new Worker(path.join(root, 'dist', 'worker.js')), 1);
    let written = 0;
    const exportOnce = async (): Promise<number> => {
      const { content } = await pool.run('export.render', { figure, format });
      await writeFiles(
        [{ path: path.join(scratch, `${figure.id}-${written++}.${format}`), content }],
        {},
      );
      return content.length;
    };
    const cold = await bestOf(1, exportOnce);
    const warm = await bestOf(3, exportOnce);
    pool.dispose();
    rows.push({
      work: `${figure.id}, ${FORMAT_NAMES[format]}`,
      ours: cold.seconds,
      note: `${formatNumber(warm.seconds, 2)} s when warm; ${formatCount(cold.result / 1000)} kB`,
    });
  }
  return rows;
}

export const suite: Suite = async (bench) => {
  const rows: Row[] = [];
  for (const figure of await computeFigures()) {
    rows.push(...(await timeFormats(figure, bench)));
  }
  return [{ title: 'Exporting a figure, with the start of a worker', rows }];
};
