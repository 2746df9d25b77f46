import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { cliPath, runCli, runJson } from '../support/cli';
import { scratchFolder } from '../support/files';

const STUDY = {
  design: { n: 30, p: 40 },
  signal: { k: 4, effects: [{ value: 5 }] },
  methods: ['lasso', 'marginal'],
  replicates: 9,
  plots: [{ kind: 'mean-fdp' }],
};

const project = (keys = {}) =>
  scratchFolder({ 'a.lasso.json': JSON.stringify({ ...STUDY, ...keys }) });
const parts = (folder) =>
  existsSync(folder) ? readdirSync(folder).filter((name) => /^part-.*bin$/.test(name)) : [];

function run(cwd, ...flags) {
  const words = ['run', 'a.lasso.json', '--replicates-out', 'r.csv', '--out', 'f.csv', ...flags];
  const { store, runs, headline, notices } = runJson(words, { cwd });
  const files = ['r.csv', 'f.csv'].map((name) => readFileSync(path.join(cwd, name), 'utf8'));
  return { store, notices, result: { runs, headline, files } };
}

describe('run --store', () => {
  it.each(['1', '2'])('goes on after a SIGKILL, on %s workers', async (workers) => {
    // Far too many to finish, so each kill falls in the middle of the work.
    const slow = { design: { n: 200, p: 300 }, signal: { k: 60, effects: [{ value: 3 }] } };
    const cwd = project({ ...slow, replicates: 400_000 });
    const store = path.join(cwd, 's');
    for (let kills = 0; kills < 2; kills++) {
      const before = parts(store).length;
      const words = [cliPath(), 'run', 'a.lasso.json', '--store', 's', '--workers', workers];
      const child = spawn(process.execPath, words, { cwd });
      const ended = once(child, 'exit');
      try {
        await expect.poll(() => parts(store).length, { interval: 10 }).toBeGreaterThan(before);
      } finally {
        child.kill('SIGKILL');
      }
      expect(await ended).toEqual([null, 'SIGKILL']);
    }

    writeFileSync(
      path.join(cwd, 'a.lasso.json'),
      JSON.stringify({ ...STUDY, ...slow, replicates: 60 }),
    );
    const resumed = run(cwd, '--store', 's');
    const plain = run(cwd);
    expect(resumed.store.reused).toBeGreaterThan(0);
    expect([resumed.result, resumed.notices]).toEqual([plain.result, plain.notices]);
  });

  it('obeys the file’s "store" from any folder, unless the flag names another', () => {
    const folder = project({ store: 'kept' });
    const words = ['run', path.join(folder, 'a.lasso.json')];
    const cwd = scratchFolder();
    expect(runCli(words, { cwd }).stdout).toContain('Computed 18 paths, and found 0 in the store.');
    expect(run(folder).store).toEqual({ path: path.join(folder, 'kept'), computed: 0, reused: 18 });
    expect(runJson([...words, '--store', 'other'], { cwd }).store.computed).toBe(18);
    expect(readdirSync(cwd)).toEqual(['other']);
  });

  it('reports a damaged part by name', () => {
    const cwd = project({ store: 's' });
    const { result } = run(cwd);
    const [part] = parts(path.join(cwd, 's'));
    writeFileSync(path.join(cwd, 's', part), 'Oops');
    const again = run(cwd);
    expect(again.result).toEqual(result);
    expect(again.notices).toContainEqual({
      code: 'store-damaged',
      message: expect.stringContaining(part),
    });
  });

  it.each([
    ['run a.lasso.json --shard 1/2', 'Add --store DIR'],
    ['run a.lasso.json --store s --shard 0/2', '--shard must be like 2/8'],
    ['run a.lasso.json --store s --shard 3/2', '--shard must be like 2/8'],
    ['run a.lasso.json --store s --shard 2', '--shard must be like 2/8'],
    ['run a.lasso.json --store s --shard 1/2 --out f.pdf', 'Give --out to the run that merges'],
    ['run a.lasso.json --store .', 'holds other things: a.lasso.json'],
    ['slurm a.lasso.json', 'Add --store DIR'],
    ['slurm a.lasso.json --store .', 'holds other things'],
    ['slurm a.lasso.json --store s\n#SBATCH', 'control character'],
  ])('refuses %j, and writes nothing', (line, message) => {
    const cwd = project();
    const outcome = runCli(line.split(' '), { cwd });
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(readdirSync(cwd)).toEqual(['a.lasso.json']);
  });
});

describe.runIf(process.platform !== 'win32')('the job-array script', () => {
  const task = (script, cwd, number) =>
    spawnSync('bash', [script], {
      cwd,
      env: { ...process.env, SLURM_ARRAY_TASK_ID: String(number) },
      encoding: 'utf8',
    });

  it('computes the shards from any folder and in a copy, whatever the names hold', () => {
    const name = `-it's "$(touch made)" \`touch made\` é*!`;
    const [cwd, copy] = [path.join(scratchFolder(), name), scratchFolder()];
    cpSync(project(), cwd, { recursive: true });
    const answer = runJson(['slurm', 'a.lasso.json', `--store=${name}`, '--shards', '3'], { cwd });
    const script = path.join(cwd, 'a.sbatch');
    expect(readFileSync(script, 'utf8')).toContain('\n#SBATCH --array=1-3\n');

    expect(task(script, scratchFolder(), 3).stdout).toContain(
      'Shard 3 of 3 is done. Computed 6 paths',
    );
    cpSync(cwd, copy, { recursive: true });
    rmSync(cwd, { recursive: true });
    expect([1, 2].map((number) => task('a.sbatch', copy, number).status)).toEqual([0, 0]);
    expect(existsSync(path.join(copy, 'made'))).toBe(false);

    const merge = `lasso-lens() { "$0" '${cliPath()}' "$@" --json; }; ${answer.merge}`;
    const merged = spawnSync('bash', ['-c', merge, process.execPath], {
      cwd: copy,
      encoding: 'utf8',
    });
    expect(JSON.parse(merged.stdout)).toMatchObject({
      store: { computed: 0 },
      runs: run(copy).result.runs,
    });
  });
});
