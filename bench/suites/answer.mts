/** From a file to a cross-validated Lasso: our whole process, against an R that is already running. */
import path from 'node:path';
import type { RegressionData } from '../../src/model/core/regression';
import { runCommand, runMeasured } from '../command-line.mts';
import { describeShape, drawShape, saveAsCsv, saveForPeers, type Shape } from '../shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

const SHAPES: Shape[] = [
  { name: 'wide', n: 151, p: 11_003, k: 12, effect: 8, sigma: 1 },
  { name: 'tall', n: 5003, p: 431, k: 40, effect: 5, sigma: 1, rho: 0.3 },
  { name: 'very tall', n: 270_000, p: 19, k: 6, effect: 20, sigma: 1 },
  { name: 'genotypes', n: 599, p: 1279, k: 60, effect: 0.3, sigma: 1, genotypes: true },
  { name: 'correlated', n: 403, p: 1501, k: 25, effect: 6, sigma: 1, rho: 0.8 },
  { name: 'strong effects', n: 731, p: 707, k: 70, effect: 50, sigma: 1 },
];

/** Here R takes seconds, and a cold start counts for little. */
const LARGER_SHAPES: Shape[] = [
  { name: 'long', n: 80_021, p: 157, k: 50, effect: 50, sigma: 1, rho: 0.5 },
  { name: 'very wide', n: 211, p: 40_009, k: 10, effect: 12, sigma: 1 },
  { name: 'genotypes', n: 1103, p: 7013, k: 50, effect: 0.2, sigma: 1, genotypes: true },
  { name: 'squarish', n: 2311, p: 1709, k: 50, effect: 10, sigma: 1 },
  { name: 'nearly square', n: 1301, p: 1201, k: 50, effect: 7, sigma: 1 },
];

async function crossValidated(bench: Bench, work: string, file: string): Promise<Row> {
  const { seconds } = await bestOf(3, () => runCommand(bench, ['path', file, '--cv', '10']));
  return { work, ours: seconds, peers: { R: bench.peer<number>('answer.R', [file]) } };
}

/** Solving alone, with none of our code compiled yet. */
function coldPath(bench: Bench, work: string, file: string, data: RegressionData): Row {
  const runs = [1, 2, 3].map(() => runMeasured(bench, ['path', file], { oneCore: true }));
  const args = [...saveForPeers(bench.scratch, data), 1];
  return {
    work,
    ours: Math.min(...runs.map(({ timings }) => timings.solve)),
    peers: { lars_path: bench.peer<number>('lars_path.py', args) },
  };
}

export const suite: Suite = async (bench) => {
  const answers: Row[] = [];
  const paths: Row[] = [];
  for (const shape of SHAPES) {
    const data = drawShape(shape);
    const file = saveAsCsv(bench.scratch, 'design', data);
    answers.push(await crossValidated(bench, describeShape(shape), file));
    paths.push(coldPath(bench, describeShape(shape), file, data));
  }
  for (const shape of LARGER_SHAPES) {
    const file = saveAsCsv(bench.scratch, 'design', drawShape(shape));
    answers.push(await crossValidated(bench, describeShape(shape), file));
  }
  for (const file of bench.files) {
    answers.push(await crossValidated(bench, path.basename(file), file));
  }
  return [
    { title: '`path --cv 10`, against `fread` and `cv.glmnet`', rows: answers },
    { title: 'One whole path in a new process, on one core', rows: paths },
  ];
};
