import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { scratchFolder } from '../support/files';

const FILES = ['tables/t.tex', 'tables/t.md', 'tables/t.csv'];
const TABLE = { measures: ['tppAtFdp:0.2', 'cvMinFdp'], reference: 'lasso', outputs: FILES };
const KEYS = {
  design: { n: 30, p: 12 },
  signal: { k: 3, effects: [{ value: 3 }] },
  methods: ['lasso', 'marginal'],
  replicates: 6,
  tables: [TABLE],
};

function experiment() {
  const cwd = scratchFolder({ 'e.lasso.json': JSON.stringify(KEYS) });
  const run = (...flags) => runCli(['run', 'e.lasso.json', ...flags], { cwd });
  const states = () =>
    JSON.parse(run('--check', '--json').stdout).outputs.map(({ state }) => state);
  return { cwd, run, states };
}

it('prints a table, and gives its numbers in JSON and in its files', () => {
  const { cwd, run } = experiment();
  expect(run().stdout).toMatch(
    /Method +TPP at FDP 0.2 +Δ TPP at FDP 0.2 .*\nLasso +[01]\.\d+ \(0\.\d+\)/,
  );
  const { runs, tables } = runJson(['run', 'e.lasso.json'], { cwd });
  const [lasso, marginal] = runs.map((one) => one['tppAtFdp:0.2']);
  const row = tables[0].rows[1];
  expect(row).toMatchObject({
    method: 'Marginal regression',
    measures: { 'tppAtFdp:0.2': marginal, cvMinFdp: null },
  });
  expect(row.differences['tppAtFdp:0.2'].mean).toBeCloseTo(marginal.mean - lasso.mean, 12);
  expect(readFileSync(path.join(cwd, FILES[2]), 'utf8')).toContain(
    `Lasso,6,${lasso.mean},${lasso.se},`,
  );
});

it('keeps its files up to date, and never replaces one that was edited', () => {
  const { cwd, run, states } = experiment();
  run();
  expect(states()).toEqual(['current', 'current', 'current']);
  const rounded = { ...KEYS, tables: [{ ...TABLE, digits: 1 }] };
  writeFileSync(path.join(cwd, 'e.lasso.json'), JSON.stringify(rounded));
  appendFileSync(path.join(cwd, FILES[0]), '% mine\n');
  expect(states()).toEqual(['foreign', 'behind', 'behind']);
  expect(run().stderr).toMatch(/t.tex was not written by Lasso Lens/);
  expect(readFileSync(path.join(cwd, FILES[0]), 'utf8')).toContain('% mine');
  run('--force');
  expect(states()).toEqual(['current', 'current', 'current']);
});
