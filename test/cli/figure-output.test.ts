import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { runCli } from '../support/cli';
import { example, scratchFolder } from '../support/files';
import { hasPdflatex, latexComplaints } from '../unit/export/programs';

const BOUNDARY = ['boundary', '--delta', '0.3', '--epsilon', '0.15'];

function folderWith(files = {}) {
  const cwd = scratchFolder(files);
  return {
    cwd,
    run: (...args: string[]) => runCli(args, { cwd }),
    read: (name: string) => readFileSync(path.join(cwd, name), 'latin1'),
  };
}

describe('--out', () => {
  it.each([
    ['a.pdf', /^%PDF-[^]*FontFile2/],
    ['a.SVG', /^<svg /],
    ['new/a.tex', /\\addplot/],
    ['a.csv', /^series,/],
  ])('writes %s from the bundle', (name, start) => {
    const { run, read } = folderWith();
    expect(run(...BOUNDARY, '--out', name)).toMatchObject({ status: 0, stderr: '' });
    expect(read(name)).toMatch(start);
  });

  it("replaces somebody's file only when forced, and an input never", () => {
    const { run, read } = folderWith({
      'paper.tex': 'mine',
      'd.csv': { copy: example('diabetes.csv') },
    });
    const refused = run(...BOUNDARY, '--out', 'paper.tex');
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    expect(read('paper.tex')).toBe('mine');
    expect(run(...BOUNDARY, '--out', 'paper.tex', '--force').status).toBe(0);
    expect(read('paper.tex')).toContain('tikzpicture');

    expect(run('path', 'd.csv', '--out', './d.csv', '--force').stderr).toContain('is an input');
  });

  it.each([
    [['--out', 'a.png'], /must end in \.pdf.*editor/],
    [['--plot', 'a'], /Add --out/],
    [['--out', 'a.pdf', '--plot', 'nothing'], /no plot "nothing".*one of/],
  ])('explains what is wrong with %j', (flags, message) => {
    const { run, cwd } = folderWith();
    expect(run(...BOUNDARY, ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe('the example paper with an outside method', () => {
  const names = ['comparison.tex', 'comparison.lasso.json', 'forward.csv'];
  const { run, read, cwd } = folderWith(
    Object.fromEntries(names.map((name) => [name, { copy: example(name) }])),
  );
  let runs;
  beforeAll(() => {
    ({ runs } = JSON.parse(run('run', 'comparison.lasso.json', '--json').stdout));
  });

  it('has a table that bears out its text, and rests until the method’s results change', () => {
    expect(read('tables/comparison.tex').match(/Forward selection/g)).toHaveLength(4);
    const power = (label) =>
      runs.filter((one) => one.label === label).map((one) => one['tppAtFdp:0.1'].mean);
    // As R counts them from forward.csv and the true coefficients.
    [1, 0.94375, 0.821875, 0.65625].forEach((tpp, at) => {
      expect(power('Forward selection')[at]).toBeCloseTo(tpp, 12);
      expect(power('Lasso')[at]).toBeLessThan(Math.min(tpp, power('MCP')[at]));
    });

    const check = () => run('run', 'comparison.lasso.json', '--check');
    expect(check().status).toBe(0);
    writeFileSync(path.join(cwd, 'forward.csv'), read('forward.csv').replace(',30', ',0'));
    expect(check().status).toBe(3);
  });

  it.runIf(hasPdflatex())('compiles', () => {
    expect(latexComplaints(cwd, 'comparison')).toEqual([]);
  });
});

describe('the example paper', () => {
  const names = ['paper.tex', 'tradeoff.lasso.json'];
  const copy = () =>
    folderWith(Object.fromEntries(names.map((name) => [name, { copy: example(name) }])));

  it('has figures that rest until a number changes', () => {
    const { run, read, cwd } = copy();
    const figures = () => ['figures/paths.pdf', 'figures/early.tex'].map(read);
    run('run', 'tradeoff.lasso.json', '--workers', '1');
    const first = figures();
    expect(run('run', 'tradeoff.lasso.json', '--workers', '2').stdout).toContain(
      'paths.pdf is up to date',
    );

    const edited = read('tradeoff.lasso.json').replace('"replicates": 50', '"replicates": 5');
    writeFileSync(path.join(cwd, 'tradeoff.lasso.json'), edited);
    expect(run('run', 'tradeoff.lasso.json').status).toBe(0);
    expect(figures().map((content, i) => content === first[i])).toEqual([false, false]);
  });

  it.runIf(hasPdflatex())('compiles', () => {
    const { run, cwd } = copy();
    expect(run('run', 'tradeoff.lasso.json').status).toBe(0);
    expect(latexComplaints(cwd, 'paper')).toEqual([]);
  });
});
