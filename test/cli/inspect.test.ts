import { describe, expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { example, fixture, scratchFolder } from '../support/files';

describe('lasso-lens inspect', () => {
  it('says what it read, and describes the design', () => {
    const { status, stdout } = runCli(['inspect', example('diabetes.csv')]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Read 442 rows and 11 columns.*the response is y\.\nn = 442, p = 10/);
    expect(stdout).toMatch(/Rank 10 of at most 10; condition number 21\.68/);
    expect(stdout).toMatch(/s1 +s2 +0\.8967/);
  });

  it('takes every override of the reader', () => {
    const cwd = scratchFolder({
      'GENES.TXT': new Uint8Array(
        Buffer.from('1:2\nné:1,5:-999:2,5:4\ng:1:2:2:1\nw:5:6:7:9\nz:0:0:0:0', 'latin1'),
      ),
      'y.csv': '3\n1\n4\n2\n',
    });
    const flags =
      '--skip 1 --skip-last 1 --delimiter : --decimal , --encoding latin1 --no-header --row-names ' +
      '--transpose --na -999 --missing drop-rows --factor g --exclude w --response-file y.csv --no-rank';
    const result = runJson(['inspect', 'GENES.TXT', ...flags.split(' ')], { cwd });
    expect(result).toMatchObject({ n: 3, p: 2, delta: 1.5, response: 'y.csv', rank: null });
    expect(result.columns).toMatchObject([
      { name: 'né', missing: 1, min: 1.5 },
      { name: 'g', levels: ['1', '2'] },
      { name: 'w', role: 'excluded' },
    ]);
  });

  it('counts missing values, and says that they stop a fit', () => {
    const result = runJson(['inspect', fixture('cases/missing_values.csv')]);
    expect(result).toMatchObject({ n: 12, missingCells: 2, correlations: { n: 10 } });
    expect(result.notices.at(-1).message).toMatch(/line 4, column 2.*--missing drop-rows/);
  });

  it('gives each role with its reason, and the answers to what is in doubt', () => {
    const path = fixture('columns/near_distinct.csv');
    const { status, stdout } = runCli(['inspect', path]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/\nmodel +label\? .* 23 distinct values in 30 rows\n/);
    expect(stdout).toMatch(/\n {2}--exclude model +Leave it out\n {2}--factor model +Treat/);
    expect(runCli(['path', path]).stderr).toMatch(/\(model\).*--exclude model.*--factor model/);

    const [{ answers }] = runJson(['inspect', path]).questions;
    expect(runJson(['inspect', path, ...answers[0].flags.split(' ')]).questions).toEqual([]);
  });

  it('lists a limit of detection among the other questions, and quotes the units it passed over', () => {
    const { questions, notices } = runJson(['inspect', example('clinic.csv'), '--response', 'sbp']);
    expect(questions.map(({ code }) => code)).toEqual(['censored-values', 'missing-code']);
    expect(notices.find(({ code }) => code === 'header-rows').message).toContain(
      '("years", "kg/m2"',
    );
  });

  it('names a baseline, which the fit then has', () => {
    const flags = [fixture('columns/arm.csv'), '--baseline', 'arm=control'];
    const { stdout } = runCli(['inspect', ...flags]);
    expect(stdout).toMatch(/\narm +factor .*baseline control\n/);
    expect(stdout).not.toMatch(/Note:/);
    // From glmnet, with control as the first level.
    expect(runJson(['path', ...flags, '--lambda', '0.3']).fits[0].coefficients).toMatchObject({
      'armDrug A': expect.closeTo(1.211, 3),
      'armDrug B': expect.closeTo(1.088, 3),
    });
  });

  it('refuses a stray word with one message', () => {
    const cwd = scratchFolder({ 'a.csv': 'a,y\n1,2\ntwo,3\n4,5\n' });
    const { status, stdout, stderr } = runCli(['inspect', 'a.csv'], { cwd });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^[^\n]*a\.csv, line 3, column 1 \(a\): "two" is not a number[^\n]*\n$/);
  });
});

it('lists whose commas PowerShell has made spaces are read alike, and names keep their spaces', () => {
  const rows = Array.from({ length: 12 }, (_, i) => [i % 5, (i * i) % 7, i % 3, (7 * i) % 11]);
  const table = ['a,b,a b,y', '-7,1,1,1', '2,-8,9,2', ...rows].join('\n');
  const cwd = scratchFolder({ 'd.csv': table });
  const inspect = (...flags) => runJson(['inspect', 'd.csv', ...flags], { cwd });

  expect(inspect('--na', '-7 -8').missingCells).toBe(2);
  expect(inspect('--na', 'a=-7 b=-8').missingCells).toBe(2);
  expect(inspect('--na', 'code 9').missingCells).toBe(0);
  expect(inspect('--exclude', 'b a')).toEqual(inspect('--exclude', 'b,a'));
  expect(inspect('--exclude', 'a b').p).toBe(2);
});
