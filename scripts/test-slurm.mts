/** `npm run test:slurm`: a study's job array on a real Slurm gives the bits of one process. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from './root.mts';
import { type Slurm, startSlurm, waitUntil } from './tools/slurm.mts';

const STUDY = {
  design: { n: 150, p: 200 },
  signal: { k: 15, effects: [{ value: 4 }] },
  methods: ['lasso', 'marginal'],
  sweep: { sigma: [0.5, 1] },
  replicates: 601,
  plots: [{ kind: 'mean-fdp', outputs: ['figure.csv'] }],
};
const FILE = 'my study.lasso.json';
const SCRIPT = 'my study.sbatch';
const STORE = 'the "store" $HOME';

const scratch = mkdtempSync(path.join(tmpdir(), 'lens-slurm-'));
const project = path.join(scratch, "Ann's `paper`; 100%");
const store = path.join(project, STORE);

function lassoLens(...words: string[]): { runs: unknown; store: { computed: number } } {
  const args = [path.join(ROOT, 'dist', 'cli.js'), ...words, '--json'];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' }));
}

/** Everything that a run gives, with every digit. */
function resultOf(...flags: string[]): { computed?: number; result: unknown[] } {
  const answer = lassoLens('run', FILE, '--replicates-out', 'replicates.csv', ...flags);
  const files = ['replicates.csv', 'figure.csv'].map((name) => path.join(project, name));
  const texts = files.map((file) => readFileSync(file, 'utf8'));
  files.forEach((file) => rmSync(file));
  return { computed: answer.store?.computed, result: [answer.runs, ...texts] };
}

async function check({ env }: Slurm): Promise<void> {
  const slurm = (cwd: string, program: string, ...args: string[]): string =>
    execFileSync(program, args, { cwd, env, encoding: 'utf8' }).trim();
  const isQueueEmpty = (): boolean => slurm(project, 'squeue', '--noheader') === '';
  const hasPart = (): boolean =>
    existsSync(store) && readdirSync(store).some((name) => name.startsWith('part-'));

  mkdirSync(project);
  writeFileSync(path.join(project, FILE), JSON.stringify(STUDY));
  const { result } = resultOf();
  lassoLens('slurm', FILE, '--store', STORE, '--shards', '5');

  const job = slurm(project, 'sbatch', '--parsable', SCRIPT);
  await waitUntil('a task has stored a part', hasPart);
  slurm(project, 'scancel', job);
  await waitUntil('the tasks have ended', isQueueEmpty);
  console.log('Cancelled an array of 5 tasks once it had stored a part.');

  slurm(project, 'sbatch', '--array=4', SCRIPT);
  slurm(scratch, 'sbatch', '--wait', '--array=4,1,2,3,5', path.join(project, SCRIPT));
  await waitUntil('the tasks have ended', isQueueEmpty);
  console.log('Ran it again from another folder, with task 4 twice.');

  assert.deepEqual(resultOf('--store', STORE), { computed: 0, result });
  console.log('The merge computed nothing, and has the bits of one process.');
}

try {
  const slurm = await startSlurm(path.join(scratch, 'slurm'));
  await check(slurm).finally(slurm.stop);
  rmSync(scratch, { recursive: true });
} catch (error) {
  console.error(`The logs are in ${scratch}.`);
  throw error;
}
