import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { example, fixture, scratchFolder } from '../support/files';
import { regression } from '../unit/discoveries/support';
import { hasPdflatex, hasPoppler, latexComplaints, poppler } from '../unit/export/programs';
import { draw } from '../unit/solvers/designs';

const DIABETES = example('diabetes.csv');
const ODD_NAMES = ['a_b', '50% & $x', '\\input{x}', '[1]', '*s*', 'x<y>|z', 'long_'.repeat(14)];

function folderWith({ columns, y }, names = []) {
  const header = columns.map((_, j) => names[j] ?? `x${j + 1}`);
  const rows = y.map((value, i) => [...columns.map((column) => column[i]), value].join());
  return scratchFolder({ 'data.csv': [[...header, 'y'].join(), ...rows].join('\n') });
}

describe('on the diabetes data', () => {
  test('auto is BH, and the Lasso that it judges is that of `path`', () => {
    const answer = runJson(['select', DIABETES, '--seed', '3']);
    expect(answer).toMatchObject({ procedure: 'bh', fdr: 0.1, seed: 3 });
    expect(answer.selected).toEqual(['bmi', 'bp', 's5', 'sex']);
    expect(answer.variables[3]).toMatchObject({ name: 'sex', sign: -1, selected: true });
    expect(answer.variables[4].leastFdr).toBeCloseTo(0.115895, 6);

    const { cv } = runJson(['path', DIABETES, '--cv', '10', '--seed', '3']);
    const { fits } = runJson(['path', DIABETES, '--lambda', String(cv.lambda1se)]);
    const { lambda, size, survivors } = answer.lasso.cv1se;
    const names = Object.keys(fits[0].coefficients);
    expect([answer.lasso.cvMin.lambda, lambda]).toEqual([cv.lambdaMin, cv.lambda1se]);
    expect(size).toBe(names.length);
    expect(survivors).toEqual(names.filter((name) => answer.selected.includes(name)));
  });

  test('an empty list says why, and the level that it names gives one', () => {
    const flags = ['select', DIABETES, '--procedure', 'knockoffs'];
    const { selected, headline, leastFdr } = runJson(flags);
    expect(selected).toEqual([]);
    expect(headline).toMatch(/needs at least 10 variables.*least level that gives any is \d+%/);
    expect(runJson([...flags, '--fdr', String(leastFdr)]).selected).not.toEqual([]);
    expect(runJson([...flags, '--fdr', String(leastFdr - 0.01)]).selected).toEqual([]);
  });

  test('calibration shows that the level holds, and that the Lasso is far above it', () => {
    const { calibration } = runJson(['select', DIABETES, '--calibrate', '--replicates', '60']);
    expect(calibration.fdp.mean).toBeLessThan(0.1 + 2 * calibration.fdp.se);
    expect(calibration.tpp.mean).toBeGreaterThan(0.5);
    expect(calibration.lasso.cvMin.fdp.mean).toBeGreaterThan(0.25);
  });
});

test('a miss of the level reaches the headline', () => {
  // A t-test fails for a column that is nonzero in two rows, when the noise has outliers.
  const columns = draw(40, (j) => draw(200, (i) => Number(i >> 1 === j)));
  const y = draw(200, (i) => Math.sin(i * i) + (i >= 196 ? 20 : 0));
  const cwd = folderWith({ columns, y });
  const { calibration, headline } = runJson(['select', 'data.csv', '--calibrate'], { cwd });
  expect(calibration.verdict).toBe('missed');
  expect(headline).toContain('calibration shows that 10% is missed');
});

test('copies, dependent columns and factors are named', () => {
  const codes = (name) =>
    runJson(['select', fixture(`cases/${name}.csv`)]).notices.map(({ code }) => code);
  expect(codes('duplicate_columns')).toContain('duplicate-columns');
  expect(codes('average_column')).toContain('dependent-columns');
  expect(codes('factor_column')).toContain('factor-levels-tested');
});

test('a binary response gets model-X knockoffs, and is told which way a sign points', () => {
  const { columns, y } = regression({ n: 120, p: 6, k: 3, strength: 10 });
  const cwd = folderWith({ columns, y: y.map((value) => (value > 0 ? 'ill' : 'well')) });
  const flags = ['select', 'data.csv', '--draws', '2', '--positive'];
  for (const [positive, sign] of [
    ['ill', 1],
    ['well', -1],
  ]) {
    const { procedure, variables, notices } = runJson([...flags, positive], { cwd });
    expect([procedure, variables[0].sign]).toEqual(['model-x', sign]);
    expect(notices.map(({ message }) => message).join()).toContain(`+ goes with ${positive}`);
  }
});

describe('reports', () => {
  const cwd = folderWith(regression({ n: 200, p: 40, rho: 0, k: 30, strength: 8 }), ODD_NAMES);
  const read = (name) => readFileSync(path.join(cwd, name), 'utf8');
  const write = (...flags) => runJson(['select', 'data.csv', '--seed', '7', ...flags], { cwd });

  test('Markdown has every selected variable, the figure and the methods', () => {
    const { selected } = write('--procedure', 'knockoffs', '--out', 'report.md');
    const text = read('report.md');
    const [table] = text.split('### Selected variables')[1].split('###');
    expect(selected.length).toBeGreaterThanOrEqual(30);
    expect(table.trim().split('\n')).toHaveLength(selected.length + 2);
    expect(text).toContain('| x\\<y\\>\\|z |');
    expect(text).toContain('](report-figure.svg)');
    expect(read('report-figure.svg')).toContain('<svg');
    expect(text).toMatch(
      /fixed-X knockoff filter.*over 10 folds.*Lasso Lens \d[\d.]+, with seed 7/,
    );
  });

  test.runIf(hasPdflatex() && hasPoppler())('LaTeX compiles in one run, with names as text', () => {
    write('--calibrate', '--replicates', '10', '--out', 'paper.tex');
    expect(latexComplaints(cwd, 'paper')).toEqual([]);
    const text = poppler('pdftotext', path.join(cwd, 'paper.pdf'), '-').toString();
    ['50% & $x', '\\input{x}', '[1]', 'Calibration'].forEach((part) =>
      expect(text).toContain(part),
    );
  });

  test('a CSV file has every variable, unless it is asked to hold a plot', () => {
    write('--out', 'all.csv');
    write('--out', 'levels.csv', '--plot', 'levels');
    const lines = read('all.csv').trim().split('\n');
    expect([lines[0], lines.length]).toEqual(['name,selected,statistic,leastFdr,sign,pValue', 41]);
    expect(read('levels.csv')).toContain('Variables selected');
  });

  test.each([
    [['--fdr', '10'], '--fdr'],
    [['--derandomize'], '--derandomize has no meaning for the Benjamini–Hochberg'],
    [['--replicates', '20'], 'Add --calibrate'],
    [['--out', 'no.docx'], 'must end in .md, .tex'],
    [['--out', 'no.pdf', '--plot', 'calibration'], 'no plot "calibration"'],
    [['--out', 'data.csv'], 'is an input'],
  ])('%j is refused', (flags, message) => {
    const { status, stderr } = runCli(['select', 'data.csv', ...flags], { cwd });
    expect([status, existsSync(path.join(cwd, 'no.pdf'))]).toEqual([2, false]);
    expect(stderr).toContain(message);
  });
});

test('too few rows for a procedure names the one that needs fewer', () => {
  const cwd = folderWith(regression({ n: 20, p: 30 }));
  const { status, stderr } = runCli(['select', 'data.csv', '--procedure', 'bh'], { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(/at least 32 rows.*--procedure model-x/);
});
