/**
 * Choosing variables, each time as a new process that reads a CSV file, as R's is. A file named on
 * the command line is timed too, if it is wide; a design of riboflavin's shape always is.
 */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { loadDataset } from '../../src/data/dataset';
import { drawShape, saveAsCsv, type Shape } from '../shapes.mts';
import { type Bench, bestOf, type Row, type Suite } from '../suite.mts';

const WIDE: Shape = { name: 'wide', n: 300, p: 600, k: 30, effect: 5, sigma: 1 };
const GENES: Shape = { name: 'genes', n: 71, p: 4088, k: 5, effect: 10, sigma: 1, rho: 0.8 };
const TALL: Shape = { name: 'tall', n: 1250, p: 230, k: 30, effect: 4, sigma: 1, rho: 0.5 };

/** The variables taken from each half, by us and by stabs alike. */
const PER_HALF = '20';

async function timed(bench: Bench, words: string[]): Promise<{ seconds: number; answer: unknown }> {
  const program = [path.join(bench.root, 'dist', 'cli.js'), ...words, '--json'];
  const { seconds, result } = await bestOf(3, () =>
    execFileSync(process.execPath, program, { encoding: 'utf8', maxBuffer: 1 << 28 }),
  );
  return { seconds, answer: JSON.parse(result) };
}

async function selectRow(
  bench: Bench,
  work: string,
  [file, ...flags]: string[],
  peerArgs?: string[],
): Promise<Row> {
  const { seconds, answer } = await timed(bench, ['select', file, ...flags]);
  const { selected, draws } = answer as { selected: string[]; draws: number };
  const note = `${draws} draws, and the Lasso cross-validated; ${selected.length} selected`;
  if (!peerArgs) {
    return { work, ours: seconds, note };
  }
  const theirs = await bestOf(peerArgs[0] === 'stabs' ? 3 : 1, () =>
    bench.peer<{ selected: number }>('discoveries.R', [file, ...peerArgs]),
  );
  return {
    work,
    ours: seconds,
    peers: { R: theirs.result && theirs.seconds },
    note: theirs.result ? `${note}; R's ${peerArgs[0]} selected ${theirs.result.selected}` : note,
  };
}

async function wideRows(bench: Bench, file: string): Promise<Row[]> {
  const { n, p } = (await loadDataset({ path: file })).data;
  if (n >= p) {
    return [];
  }
  const name = `${path.basename(file, '.csv')}, ${n} × ${p}`;
  const stability = [file, '--procedure', 'stability', '--per-half', PER_HALF, '--cutoff', '0.6'];
  return [
    await selectRow(bench, `model-X, ${name}`, [file]),
    await selectRow(bench, `stability selection, ${name}`, stability, ['stabs', PER_HALF]),
  ];
}

export const suite: Suite = async (bench) => {
  const fileOf = (shape: Shape): string => saveAsCsv(bench.scratch, shape.name, drawShape(shape));
  const rows = [await selectRow(bench, 'model-X, 300 × 600', [fileOf(WIDE)], ['knockoff'])];
  for (const file of [fileOf(GENES), ...bench.files]) {
    rows.push(...(await wideRows(bench, file)));
  }
  const curve = await timed(bench, ['path', fileOf(TALL), '--estimate-fdr']);
  rows.push({ work: 'the FDR along the path, 1250 × 230', ours: curve.seconds });
  return [{ title: 'Discoveries, from start to exit', rows }];
};
