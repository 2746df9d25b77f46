import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { example, scratchFolder } from '../support/files';

const FILE = 'a.lasso.json';
const SMALL = {
  design: { n: 40, p: 60 },
  signal: { k: 6, effects: [{ value: 8 }] },
  replicates: 30,
};

function workspace(keys, files = {}) {
  const cwd = scratchFolder({ [FILE]: JSON.stringify({ ...SMALL, ...keys }), ...files });
  const read = (name) => readFileSync(path.join(cwd, name), 'utf8');
  return { cwd, read, run: (...args) => runCli(['run', FILE, ...args], { cwd }) };
}

describe('run', () => {
  it('writes the first false rank of a sweep that lists no plots, unless asked for another', () => {
    const sweep = { 'signal.k': [2, 3, 4], sigma: [1, 2] };
    const { run, read } = workspace({
      methods: ['lasso', 'marginal', 'elastic-net'],
      replicates: 2,
      sweep,
    });
    expect(run('--out', 'rank.csv').status).toBe(0);
    expect(read('rank.csv')).toMatch(/^sigma,panel,series,.*Rank of the first false/);
    expect(run('--out', 'fdp.csv', '--plot', 'mean-fdp').status).toBe(0);
    expect(read('fdp.csv')).toMatch(/^sigma,signal\.k,panel,series,TPP/);
  });

  it('prints the same JSON for any number of workers, with a run for each method and value', () => {
    const { run } = workspace({ methods: ['lasso', 'marginal'], sweep: { 'signal.k': [3, 6] } });
    const [one, three] = ['1', '3'].map((workers) => run('--json', '--workers', workers).stdout);
    expect(three).toBe(one);

    const { runs } = JSON.parse(one);
    expect(runs.map(({ method, parameters }) => `${method} ${parameters['signal.k']}`)).toEqual([
      'lasso 3',
      'marginal 3',
      'lasso 6',
      'marginal 6',
    ]);
    expect(runs[0]).toMatchObject({
      replicates: 30,
      effectsInNoiseUnits: [8],
      signalToNoise: expect.closeTo(4.8),
    });
    for (const measure of ['signalsBeforeFirstFalse', 'fdpAtFullPower', 'perfectRecovery']) {
      expect(Object.keys(runs[0][measure])).toEqual(['mean', 'se', 'min', 'max', 'count']);
    }
  });

  it('draws a preset', () => {
    const { cwd, read } = workspace({});
    expect(runCli(['run', 'figure-3', '--out', 'a.svg'], { cwd }).stdout).toContain('Wrote a.svg');
    expect(read('a.svg')).toContain('<svg');
  });

  it('keeps outputs up to date, and leaves alone one that its author changed', () => {
    const { cwd, read, run } = workspace({
      plots: [{ kind: 'mean-fdp', outputs: ['figures/a.tex'] }],
    });
    expect(run('--no-outputs').stdout).toMatch(/^On average over 30 replicates, the Lasso finds/);
    expect(existsSync(path.join(cwd, 'figures'))).toBe(false);
    expect(run().stdout).toContain('Wrote');
    expect(run().stdout).toContain('is up to date');

    writeFileSync(path.join(cwd, 'figures/a.tex'), 'mine');
    expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    expect(read('figures/a.tex')).toBe('mine');
  });

  it('saves replicates, and data on which `path` finds the same FDP', () => {
    const { cwd, read, run } = workspace({});
    run('--replicates-out', 'r.csv', '--data-out', 'data', '--replicate', '4');
    const [header, ...rows] = read('r.csv')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
    expect(rows).toHaveLength(30);

    const flags =
      '--response-file data/y.csv --truth data/beta.csv --no-intercept --no-standardize';
    const { knots } = runJson(['path', 'data/X.csv', ...flags.split(' ')], { cwd });
    expect(knots.find(({ tpp }) => tpp === 1).fdp).toBe(
      Number(rows[3][header.indexOf('fdpAtFullPower')]),
    );
  });

  it("plants signals in a user's table, and never writes over it", () => {
    const design = { kind: 'file', path: 'x.csv' };
    const { run } = workspace({ design }, { 'x.csv': { copy: example('diabetes.csv') } });
    expect(JSON.parse(run('--json', '--workers', '2').stdout).runs[0].parameters).toMatchObject({
      n: 442,
      p: 10,
    });
    expect(run('--replicates-out', 'x.csv', '--force').status).toBe(2);
  });

  it.each([
    [{ sigm: 1 }, [], /a\.lasso\.json, line 1, column \d+: Unknown key "sigm"/],
    [{ plots: [{ kind: 'paths', outputs: ['../a.pdf'] }] }, [], /inside|outside/],
    [{ replicates: 1e6 }, ['--out', 'a.pdf'], /--plot one of: mean-fdp/],
    [{ design: { n: 9, p: 9, sampling: 'gram' } }, ['--data-out', 'd'], /no X is ever drawn/],
    [{ design: { n: 1e5, p: 1e5 } }, [], /GB of memory/],
  ])('refuses at once (%#)', (keys, args, message) => {
    expect(workspace(keys).run(...args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  it('suggests the nearest preset', () => {
    expect(runCli(['run', 'figure2']).stderr).toContain('Did you mean "figure-2"?');
  });
});
