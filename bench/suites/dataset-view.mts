/** The work behind the Path tab, on a path of 2,000 variables. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { inThreadRunner as runner } from '../../src/jobs/in-thread';
import type { Solved } from '../../src/jobs/path/solve';
import { countOf } from '../../src/model/core/format';
import type { StoredPath } from '../../src/model/path/stored-path';
import { gaussianTable } from '../../test/support/tables';
import { bestOf, type Suite } from '../suite.mts';

export const suite: Suite = async ({ scratch }) => {
  const source = { path: path.join(scratch, 'design.csv') };
  writeFileSync(source.path, gaussianTable(3000, 2000));
  const request = { source, method: { name: 'lasso' }, store: true } as const;

  // Asking for one cell reads the file, and leaves it where the other jobs find it.
  const cell = { row: 0, rowCount: 1, column: 0, columnCount: 1 };
  const read = await bestOf(1, () => runner.run('data.tableWindow', { source, ...cell }));
  const summary = await bestOf(1, () => runner.run('data.digestDataset', { source }));

  const started = performance.now();
  let first: { start: Solved; seconds: number } | undefined;
  const onPart = (start: Solved): void => {
    first ??= { start, seconds: (performance.now() - started) / 1000 };
  };
  const solved = await bestOf(1, () =>
    runner.run('path.solve', { ...request, inParts: true }, { onPart }),
  );
  const { start, seconds } = first ?? { start: solved.result, seconds: solved.seconds };
  const picture = await bestOf(1, () =>
    runner.run('pathPlot.encodedCoefficients', {
      path: start.stored as StoredPath,
      outline: start.outline,
      standardized: true,
    }),
  );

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
    { work: 'read', ours: read.seconds },
    {
      work: 'from the read to the first figure',
      ours: summary.seconds + seconds + picture.seconds,
      note: `${countOf(start.outline.steps.length, 'knot')}; ${Math.round(1000 * summary.seconds)} ms of it is the summary`,
    },
    { work: 'solve and store', ours: solved.seconds, note: countOf(outline.steps.length, 'knot') },
    {
      work: 'thin the lines',
      ours: plot.seconds,
      note: `${countOf(points, 'point')} for ${countOf(stored.values.length, 'coefficient')}`,
    },
    { work: 'fit at the cursor', ours: cursor.seconds },
  ];
  return [{ title: 'Path tab, 3000 x 2000', rows }];
};
