import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/files';

const TABLE = 'a,b,c\n1.5,2,7\n3,5,2\n4,1,8\n2,7,1\n9,3,4\n6,6,5.5\n';
const FILES = ['f.pdf', 'f.svg', 'f.tex', 'f.csv'];
const KEYS = {
  design: { kind: 'file', path: 'x.csv' },
  signal: { k: 1, effects: [{ value: 3 }] },
  replicates: 3,
  plots: [{ id: 'f', kind: 'mean-fdp', outputs: FILES }],
};

let folder;
const write = (name, text) => writeFileSync(path.join(folder, name), text);
const edit = (keys) => write('e.lasso.json', JSON.stringify({ ...KEYS, ...keys }));
const run = (...flags) => runCli(['run', 'e.lasso.json', ...flags], { cwd: folder });
const all = (state) => ({ status: state === 'current' ? 0 : 3, states: FILES.map(() => state) });

function check() {
  const { status, stdout } = run('--check', '--json');
  return { status, states: JSON.parse(stdout).outputs.map(({ state }) => state) };
}

beforeEach(() => {
  folder = scratchFolder({ 'x.csv': TABLE, 'e.lasso.json': JSON.stringify(KEYS) });
});

it('neither simulates nor writes', () => {
  edit({ design: { n: 2000, p: 2000 }, replicates: 1_000_000 });
  expect(check()).toEqual(all('missing'));
  expect(run('--check').stdout).toMatch(/The 4 outputs are out of date[^]*f.pdf has not been/);
  expect(readdirSync(folder).sort()).toEqual(['e.lasso.json', 'x.csv']);
});

it('follows the settings, the looks and the design', () => {
  run();
  expect(check()).toEqual(all('current'));
  edit({ seed: 9 });
  expect(check()).toEqual(all('behind'));
  edit({});
  write('x.csv', TABLE.replace('1.5', '1.6'));
  expect(check()).toEqual(all('behind'));
  write('x.csv', TABLE);

  // The CSV's content is the same with any title.
  edit({ plots: [{ ...KEYS.plots[0], title: 'New' }] });
  expect(check()).toEqual(all('behind'));
  run();
  expect(check()).toEqual(all('current'));
});

it('is blind to comments, layout, line endings and the folder', () => {
  run();
  const clone = scratchFolder();
  cpSync(folder, clone, { recursive: true });
  folder = clone;
  write('e.lasso.json', `// A comment\n${JSON.stringify(KEYS, undefined, 4)}`);
  for (const name of ['x.csv', 'f.svg', 'f.tex', 'f.csv', '.f.csv.lasso-lens']) {
    write(name, readFileSync(path.join(folder, name), 'utf8').replace(/\r?\n/g, '\r\n'));
  }
  expect(check()).toEqual(all('current'));
});

it('judges each file by itself, and replaces unasked one of ours that has no origin', () => {
  run();
  rmSync(path.join(folder, 'f.pdf'));
  run('--no-outputs', '--out', 'f.svg');
  expect(check()).toEqual({ status: 3, states: ['missing', 'unrecorded', 'current', 'current'] });
  expect(run().status).toBe(0);
  appendFileSync(path.join(folder, 'f.tex'), '% mine\n');
  expect(check()).toEqual({ status: 3, states: ['current', 'current', 'foreign', 'current'] });
});

it('refuses when there is nothing to check, or something to write', () => {
  expect(run('--check', '--out', 'g.pdf').status).toBe(2);
  edit({ plots: [{ id: 'f', kind: 'mean-fdp' }] });
  expect(run('--check')).toMatchObject({ status: 2, stderr: expect.stringContaining('outputs') });
});
