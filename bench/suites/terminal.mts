/** The command line in a new process each time, which is what a user gets. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { formatNumber } from '../../src/model/format';
import {
  describeShape,
  drawShape,
  LARGE_SHAPES,
  saveAsCsv,
  type Shape,
  SHAPES,
} from '../shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

/**
 * Makes a process end by printing its peak resident memory, in kB, as a last line. On Linux `maxRSS`
 * would start from that of the benchmark itself.
 */
const TELL_PEAK = `import { readFileSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  const peak = () => process.platform !== 'linux' ? process.resourceUsage().maxRSS :
    parseInt(readFileSync('/proc/self/status', 'utf8').split('VmHWM:')[1]);
  if (isMainThread) process.on('exit', () => console.log(peak()));`;

function cli(bench: Bench, words: string[], nodeFlags: string[] = []): string {
  const program = [...nodeFlags, path.join(bench.root, 'dist', 'cli.js'), ...words];
  return execFileSync(process.execPath, program, { encoding: 'utf8', maxBuffer: 1 << 28 });
}

async function coldPath(bench: Bench, shape: Shape): Promise<Row> {
  const file = saveAsCsv(bench.scratch, 'design', drawShape(shape));
  const { seconds, result } = await bestOf(3, () =>
    cli(
      bench,
      ['path', file, '--json'],
      ['--import', `data:text/javascript,${encodeURIComponent(TELL_PEAK)}`],
    ),
  );
  const cut = result.trimEnd().lastIndexOf('\n');
  const { read, solve } = JSON.parse(result.slice(0, cut)).timings;
  const note = [
    `reading ${formatNumber(1000 * read, 3)} ms`,
    `solving ${formatNumber(1000 * solve, 3)} ms`,
    `peak ${Math.round(Number(result.slice(cut)) / 1000)} MB`,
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
    small.push({ work: `\`${work}\``, ours: (await bestOf(7, () => cli(bench, words))).seconds });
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
