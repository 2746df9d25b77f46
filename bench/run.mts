/** `npm run bench [-- SUITE… FILE.csv…]` runs the files of bench/suites, and prints Markdown tables. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { commandLineAndWorker } from '../scripts/build.mts';
import { ROOT } from '../scripts/root.mts';
import { condaEnvironment } from '../scripts/tools/conda.mts';
import { report } from './report.mts';
import type { Bench, Suite } from './suite.mts';

const SUITES = path.join(ROOT, 'bench', 'suites');
const PEERS = condaEnvironment('peers', [
  'scikit-learn',
  'pandas',
  'r-glmnet',
  'r-lars',
  'r-gglasso',
  'r-glasso',
  'r-knockoff',
  'r-stabs',
  'r-data.table',
]);

function peer<Result>(script: string, args: (string | number)[]): Result | undefined {
  if (PEERS === undefined) {
    return undefined;
  }
  // Settings that hold OpenBLAS to an older processor's kernels would flatter us.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OPENBLAS_'));
  const env = { ...Object.fromEntries(inherited), OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1' };
  const program = path.join(PEERS, 'bin', script.endsWith('.py') ? 'python' : 'Rscript');
  const words = [path.join(ROOT, 'bench', 'peers', script), ...args.map(String)];
  const output = execFileSync(program, words, { env, encoding: 'utf8', maxBuffer: 1 << 28 });
  return JSON.parse(output.trim().split('\n').at(-1) ?? '') as Result;
}

/** Bundles a suite beside the product's own bundles, so that it runs code of the same kind. */
async function load(name: string): Promise<Suite> {
  const outfile = path.join(ROOT, 'dist', `bench-${name}.js`);
  await build({
    ...commandLineAndWorker,
    splitting: false,
    external: ['playwright-core', '@vscode/vsce', '@vscode/test-electron'],
    entryPoints: { [`bench-${name}`]: path.join(SUITES, `${name}.mts`) },
  });
  try {
    return (await import(pathToFileURL(outfile).href)).suite;
  } finally {
    rmSync(outfile);
  }
}

const available = readdirSync(SUITES).map((file) => path.basename(file, '.mts'));
const words = process.argv.slice(2);
const files = words.filter((word) => word.endsWith('.csv'));
const named = words.filter((word) => !files.includes(word));
const chosen = named.length > 0 ? named : available;
const unknown = chosen.find((name) => !available.includes(name));
if (unknown) {
  throw new Error(`There is no suite "${unknown}". Choose from ${available.join(', ')}.`);
}

console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.version}\n`);
if (PEERS === undefined) {
  console.log('The peers are left out: install micromamba to have them fetched.\n');
}
for (const name of chosen) {
  const suite = await load(name);
  const scratch = mkdtempSync(path.join(os.tmpdir(), 'lasso-lens-bench-'));
  try {
    const bench: Bench = { root: ROOT, scratch, files, peer };
    for (const table of await suite(bench)) {
      console.log(report(table));
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
