/** The work behind the Path tab, on a path of 2,000 variables. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { inThreadRunner as runner } from '../../src/jobs/in-thread';
import { countOf } from '../../src/model/core/format';
import type { StoredPath } from '../../src/model/path/stored-path';
import { gaussianTable } from '../../test/support/tables';
import { bestOf, type Suite } from '../suite.mts';

export const suite: Suite = async ({ scratch }) => {
  const source = { path: path.join(scratch, 'design.csv') };
  writeFileSync(source.path, gaussianTable(1000, 2000));
  const request = { source, method: { name: 'lasso' }, store: true } as const;

  const read = await bestOf(1, () => runner.run('data.summariseDataset', { source }));
  const solved = await bestOf(2, () => runner.run('path.solve', request));
  const { outline } = solved.result;
  const stored = solved.result.stored as StoredPath;
  const plot = await bestOf(3, () =>
    runner.run('pathPlot.coefficients', { path: stored, outline, standardized: true }),
  );
  const positions = [stored.positions[stored.positions.length >> 1]];
  const cursor = await bestOf(20, () => runner.run('path.fitsAt', { path: stored, positions }));

  const [{ series }] = plot.result.panels;
  const points = series.reduce((sum, { x }) => sum + x.length, 0);
  const rows = [
    { work: 'read and summarise', ours: read.seconds },
    { work: 'solve and store', ours: solved.seconds, note: countOf(outline.steps.length, 'knot') },
    {
      work: 'thin the lines',
      ours: plot.seconds,
      note: `${countOf(points, 'point')} for ${countOf(stored.values.length, 'coefficient')}`,
    },
    { work: 'fit at the cursor', ours: cursor.seconds },
  ];
  return [{ title: 'Path tab, 1000 x 2000', rows }];
};
