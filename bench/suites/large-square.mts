/** The whole path of a design whose Cholesky factor is far beyond the caches. It takes minutes. */
import { runMeasured } from '../command-line.mts';
import { describeShape, drawShape, saveAsCsv } from '../shapes.mts';
import type { Suite } from '../suite.mts';

const SHAPE = { name: 'square', n: 5000, p: 5000, k: 500, effect: 5, sigma: 1 };

export const suite: Suite = (bench) => {
  const file = saveAsCsv(bench.scratch, 'design', drawShape(SHAPE));
  const { timings, peakMegabytes } = runMeasured(bench, ['path', file]);
  const row = { work: describeShape(SHAPE), ours: timings.solve, note: `peak ${peakMegabytes} MB` };
  return [{ title: 'A whole path from a terminal, on every core', rows: [row] }];
};
