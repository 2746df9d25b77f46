import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { fixture, scratchFolder } from '../support/files';

const STUDY = {
  design: { n: 12, p: 8 },
  signal: { k: 2, effects: [{ value: 6 }] },
  replicates: 3,
  sweep: { 'signal.k': [2, 3] },
  methods: ['lasso', { name: 'external', label: 'Mine', path: 'out/my own.csv' }],
  plots: [{ kind: 'mean-fdp', outputs: ['main.svg'] }],
};
const ALL = ['--data-out', 'study-data', '--setting', 'all', '--replicate', 'all'];

function study(keys: object = STUDY, files = {}) {
  const cwd = scratchFolder({ 'study.lasso.json': JSON.stringify(keys), ...files });
  const read = (...name) => readFileSync(path.join(cwd, ...name), 'utf8');
  const rowsOf = (...name) =>
    read(...name)
      .trim()
      .split('\n')
      .map((line) => line.split(','));
  const run = (...args) => runCli(['run', 'study.lasso.json', ...args], { cwd });
  const write = (name, text) => writeFileSync(path.join(cwd, name), text);
  return { cwd, read, rowsOf, run, write };
}

describe('run --data-out with "all"', () => {
  it('takes a method from no file to its figure, which then follows the file', () => {
    const { cwd, read, rowsOf, run, write } = study(STUDY, { 'out/.keep': '' });
    const refused = run();
    expect(refused.status).toBe(2);
    expect(refused.stderr).toContain(`lasso-lens run study.lasso.json ${ALL.join(' ')}`);

    expect(run(...ALL).stdout).toContain('study-data holds 6 data sets');
    expect(existsSync(path.join(cwd, 'main.svg'))).toBe(false);
    const [header, ...draws] = rowsOf('study-data', 'draws.csv');
    expect(header).toEqual(['draw', 'x', 'y', 'beta', 'signal.k', 'replicate', 'n', 'p', 'sigma']);

    // An oracle, which reads the truth.
    const oracle = draws.flatMap(([draw, , , beta]) =>
      rowsOf('study-data', beta)
        .slice(1)
        .map(([name, value]) => `${draw},${name},${value},${value !== '0'}\n`),
    );
    write('out/my own.csv', `draw,variable,score,selected\n${oracle.join('')}`);
    const { runs } = runJson(['run', 'study.lasso.json', '--workers', '2'], { cwd });
    expect(runs[3]).toMatchObject({
      method: 'external',
      label: 'Mine',
      perfectRecovery: { mean: 1, count: 3 },
      selectedFdp: { mean: 0 },
      selectedTpp: { mean: 1 },
    });
    expect(JSON.stringify(runs)).not.toContain(path.basename(cwd));
    expect(read('main.svg')).toContain('Mine');

    expect(run('--check').status).toBe(0);
    write('out/my own.csv', read('out/my own.csv').replace('true', 'false'));
    expect(run('--check').status).toBe(3);
    expect(run('--replicates-out', 'out/my own.csv', '--force').stderr).toContain('is an input');
  });

  it('writes the same data as one replicate has, on any number of workers', () => {
    const { read, rowsOf, run } = study({ ...STUDY, methods: ['lasso'] });
    expect(run(...ALL, '--workers', '2').status).toBe(0);
    expect(run('--data-out', 'one', '--setting', '2', '--replicate', '2').status).toBe(0);
    const [, ...files] = rowsOf('study-data', 'draws.csv')[5];
    ['X', 'y', 'beta'].forEach((name, at) =>
      expect(read('study-data', files[at])).toBe(read('one', `${name}.csv`)),
    );
  });

  it('writes again for more replicates, but not over a file that was changed', () => {
    const { rowsOf, run, write } = study();
    run(...ALL);
    const before = rowsOf('study-data', 'draws.csv');
    write('study.lasso.json', JSON.stringify({ ...STUDY, replicates: 4 }));
    expect(run(...ALL).status).toBe(0);
    expect(rowsOf('study-data', 'draws.csv')).toEqual(expect.arrayContaining(before));

    write(`study-data/${before[1][2]}`, 'mine');
    expect(run(...ALL).stderr).toContain('has been changed since');
  });

  it('says how many files are of earlier data', () => {
    const { run, write } = study();
    expect(run(...ALL).stdout).not.toContain('earlier data');
    write('study.lasso.json', JSON.stringify({ ...STUDY, sigma: 2 }));
    expect(run(...ALL).stdout).toContain('also holds 12 files of earlier data');
  });

  it.each([
    [{ design: { n: 4000, p: 4000 }, replicates: 1000 }, [], /2,000 data sets \(about 336 GB\)/],
    [{ design: { n: 9, p: 9, sampling: 'gram' }, methods: ['lasso'] }, [], /no X is ever drawn/],
    [{}, ['--out', 'a.pdf'], /runs nothing. Leave out --out/],
    [{}, ['--setting', 'every'], /--setting must be a whole number from 1, or "all"/],
    [{}, ['--setting', '0'], /--setting must be/],
  ])('refuses %j %j, and writes nothing', (keys, flags, message) => {
    const { cwd, run } = study({ ...STUDY, ...keys });
    expect(run(...ALL, ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect(readdirSync(cwd)).toEqual(['study.lasso.json']);
  });
});

describe('starter', () => {
  it.each([
    ['r', 'run-my own.R'],
    ['python', 'run-my own.py'],
  ])('writes ten lines of %s, once', (language, name) => {
    const { cwd, read, write } = study();
    const start = () => runCli(['starter', 'study.lasso.json', '--language', language], { cwd });
    expect(start().stdout).toContain(ALL.join(' '));
    expect(read(name).trimEnd().split('\n')).toHaveLength(10);
    expect(read(name)).toMatch(/"study-data"[^]*"out\/my own.csv"/);
    expect(existsSync(path.join(cwd, 'out'))).toBe(true);

    write(name, 'my work');
    expect(start()).toMatchObject({ status: 2, stderr: expect.stringContaining('never replaced') });
    expect(read(name)).toBe('my work');
  });

  // The fixture has the scripts, and what R and Python wrote with them. Run them again if they change.
  it.each([
    ['r', 'run-r.R'],
    ['python', 'run-python.py'],
  ])('is the script that was run in %s, on data that are still written', (language, name) => {
    const recorded = (file) => readFileSync(fixture(`starters/${file}`), 'utf8');
    const results = { 'r.csv': recorded('r.csv'), 'python.csv': recorded('python.csv') };
    const { cwd, read, run } = study(JSON.parse(recorded('study.lasso.json')), results);
    runCli(['starter', 'study.lasso.json', '--language', language, '--method', language], { cwd });
    run(...ALL);
    for (const file of [name, 'study-data/draws.csv']) {
      expect(read(file)).toBe(recorded(path.basename(file)));
    }
    const { runs } = runJson(['run', 'study.lasso.json'], { cwd });
    expect(runs.find(({ label }) => label === language).perfectRecovery.mean).toBe(1);
  });

  it('offers a method to a file that has none, and asks which of several', () => {
    const start = (methods, ...args) =>
      runCli(['starter', 'study.lasso.json', ...args], study({ ...STUDY, methods }));
    expect(start(['lasso']).stdout).toContain(
      '{ "name": "external", "label": "Mine", "path": "mine.csv" }',
    );
    const two = ['a.csv', 'b.csv'].map((file) => ({ name: 'external', path: file }));
    expect(start(two).stderr).toContain('"a" and "b"');
    expect(start(two, '--method', 'b').stdout).toContain('Wrote run-b.R');
  });
});
