/** The command line in a new process each time, which is what a user gets. */
import path from 'node:path';
import { formatNumber } from '../../src/model/core/format';
import { runCommand, runMeasured } from '../command-line.mts';
import {
  describeShape,
  drawShape,
  LARGE_SHAPES,
  saveAsCsv,
  type Shape,
  SHAPES,
} from '../shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

async function coldPath(bench: Bench, shape: Shape): Promise<Row> {
  const file = saveAsCsv(bench.scratch, 'design', drawShape(shape));
  const { seconds, result } = await bestOf(3, () => runMeasured(bench, ['path', file]));
  const { read, solve } = result.timings;
  const note = [
    `reading ${formatNumber(1000 * read, 3)} ms`,
    `solving ${formatNumber(1000 * solve, 3)} ms`,
    `peak ${result.peakMegabytes} MB`,
    `design ${Math.round((8 * shape.n * shape.p) / 1e6)} MB`,
  ].join(', ');
  return { work: describeShape(shape), ours: seconds, note };
}

export const suite: Suite = async (bench) => {
  const diabetes = path.join(bench.root, 'examples', 'diabetes.csv');
  const small: Row[] = [];
  for (const words of [
    ['--version'],
    ['boundary', '--delta', '0.5', '--epsilon', '0.15'],
    ['inspect', diabetes],
    ['path', diabetes],
    ['path', diabetes, '--cv', '10'],
  ]) {
    const work = words.map((word) => path.basename(word)).join(' ');
    small.push({
      work: `\`${work}\``,
      ours: (await bestOf(7, () => runCommand(bench, words))).seconds,
    });
  }
  const paths: Row[] = [];
  for (const shape of [...SHAPES, ...LARGE_SHAPES]) {
    paths.push(await coldPath(bench, shape));
  }
  return [
    { title: 'Small commands, from start to exit', rows: small },
    { title: '`lasso-lens path` on a CSV file, from start to exit', rows: paths },
  ];
};
