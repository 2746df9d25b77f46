import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { example, fixture, scratchFolder } from '../support/files';
import { gaussianTable } from '../support/tables';

const diabetes = example('diabetes.csv');
const simulated = [example('simulated.csv'), '--truth', example('simulated-truth.csv')];
const near = (value) => expect.closeTo(value, 7);
const nearAll = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, near(value)]));

describe('on the diabetes data', () => {
  it('goes past --min-ratio to a smaller λ that is asked for, and no further', () => {
    const halved = (lambda) =>
      runJson(['path', diabetes, '--min-ratio', '0.5', '--lambda', lambda]);
    const { end, fits } = halved('1');
    expect(end).toEqual({ lambda: 1, reason: 'min-lambda', setByUser: true });
    expect(fits[0].coefficients.s5).toBeCloseTo(46.8014, 4);
    expect(halved('30').end.lambda).toEqual(near(45.1600300205 / 2));
  });

  it('has the knots and fits of R’s lars and lm', () => {
    const result = runJson(['path', diabetes, '--lambda', '1,100,0']);
    expect(result).toMatchObject({
      n: 442,
      p: 10,
      variables: ['age', 'sex', 'bmi', 'bp', 's1', 's2', 's3', 's4', 's5', 's6'],
      lambdaScale: 'mean',
      lambdaMax: near(45.1600300205),
      end: { lambda: 0, reason: 'complete' },
      timings: { read: expect.any(Number), solve: expect.any(Number) },
    });
    expect(result.knots.map(({ entered, left }) => entered[0] ?? `-${left[0]}`).join(' ')).toBe(
      'bmi s5 bp s3 sex s6 s1 s4 s2 age -s3 s3',
    );
    expect(result.knots[10].lambda).toEqual(near(0.1037998485));

    const [atOne, empty, leastSquares] = result.fits;
    expect(atOne.coefficients).toEqual(
      nearAll({
        sex: -18.6761707019,
        bmi: 5.6267445514,
        bp: 1.0197860853,
        s1: -0.1399798366,
        s3: -0.8222226073,
        s5: 46.8013928176,
        s6: 0.223095321,
      }),
    );
    expect(empty).toEqual({ lambda: 100, intercept: near(67243 / 442), coefficients: {} });
    expect(leastSquares).toMatchObject({
      intercept: near(-334.5671385188),
      coefficients: nearAll({ age: -0.0363612242, s5: 68.4831249648 }),
    });
  });

  it('cross-validates as cv.glmnet does on the same folds and λ', () => {
    const folds = Array.from({ length: 442 }, (_, i) => (i % 5) + 1).join('\n');
    const cwd = scratchFolder({ 'folds.txt': folds });
    const { cv } = runJson(['path', diabetes, '--folds', 'folds.txt'], { cwd });
    expect(cv).toMatchObject({
      folds: 5,
      lambdaMin: near(0.826761957),
      lambda1se: near(7.7104096815),
    });
    expect(cv.mean[29]).toBeCloseTo(3004.62176, 4);
    expect(cv.se[29]).toBeCloseTo(222.777065, 4);
    expect(Object.keys(cv.fit1se.coefficients)).toEqual(['bmi', 'bp', 's3', 's5']);
  });

  it('gives the subset that BIC chooses among all 1,023', () => {
    const { marks } = runJson(['path', diabetes, '--method', 'l0']);
    const { size, coefficients } = marks.find(({ label }) => label === 'BIC');
    expect([size, Object.keys(coefficients)]).toEqual([5, ['sex', 'bmi', 'bp', 's3', 's5']]);
  });

  it('prints what was read, the answer, the knots and the fit', () => {
    const { stdout } = runCli(['path', diabetes, '--lambda', '10', '--min-ratio', '0.1']);
    expect(stdout).toMatch(/^Read 442 rows[^]*bmi, s5 and bp first[^]*to 4\.516 \(mean scale\)/);
    expect(stdout).toMatch(/45\.16 +1 +\+ bmi[^]*λ = 10\n\(Intercept\)/);
  });
});

it('gives the same folds for a seed, on workers too, and others for another', () => {
  const cwd = scratchFolder({ 'a.csv': gaussianTable(120, 900) });
  const validate = (seed) =>
    runJson(['path', 'a.csv', '--cv', '10', '--seed', seed, '--min-ratio', '0.1'], { cwd }).cv;
  const first = validate('7');
  expect(validate('7')).toEqual(first);
  expect(validate('8').mean).not.toEqual(first.mean);
});

it('scores another method against the truth, and cross-validates it', () => {
  const result = runJson([
    'path',
    ...simulated,
    '--method',
    'mcp:gamma=2.5,points=30',
    '--cv',
    '3',
  ]);
  expect(result.method).toMatchObject({ name: 'mcp', gamma: 2.5, shape: 'grid' });
  expect(result.knots.some(({ tpp, fdp }) => tpp === 1 && fdp === 0)).toBe(true);
  // The path lays its grid on the sum scale and the folds on the mean scale, which round differently.
  expect(result.cv.fitMin.lambda / result.cv.lambdaMin).toBeCloseTo(1, 14);
});

describe('files', () => {
  it('saves coefficients that kkt finds optimal at the λ in their header', () => {
    const cwd = scratchFolder();
    runJson(['path', diabetes, '--lambda', '5,0.5', '--coefficients-out', 'b.csv'], { cwd });
    const { fits } = runJson(['kkt', diabetes, '--coefficients', 'b.csv'], { cwd });
    expect(fits).toMatchObject([
      { verdict: 'optimal', lambda: near(5) },
      { verdict: 'optimal', lambda: near(0.5) },
    ]);
  });

  it('keeps awkward names as text, and saves every knot when no λ is asked for', () => {
    const table = gaussianTable(20, 3).replace('x1,x2,x3', '__proto__,=1+1,<img onerror=x>');
    const cwd = scratchFolder({ 'a.csv': table });
    const { fits } = runJson(['path', 'a.csv', '--lambda', '0', '--out', 'a.svg'], { cwd });
    expect(Object.keys(fits[0].coefficients)).toEqual(['__proto__', '=1+1', '<img onerror=x>']);
    expect(readFileSync(path.join(cwd, 'a.svg'), 'utf8')).not.toContain('<img');

    const { knots } = runJson(['path', 'a.csv', '--coefficients-out', 'b.csv'], { cwd });
    const [header, ...rows] = readFileSync(path.join(cwd, 'b.csv'), 'utf8').trim().split(/\r?\n/);
    expect(header.split(',').slice(1)).toEqual(
      [...knots, { lambda: 0 }].map(({ lambda }) => `lambda=${lambda}`),
    );
    expect(rows[2]).toMatch(/^"?'=1\+1/);
  });

  it('writes the plot that --plot names', () => {
    const cwd = scratchFolder();
    runJson(['path', ...simulated, '--plot', 'tradeoff', '--out', 'a.tex'], { cwd });
    expect(readFileSync(path.join(cwd, 'a.tex'), 'utf8')).toContain('independent Gaussian');
  });

  it('replaces a user’s file only with --force, an input never, and writes nothing if it refuses', () => {
    const cwd = scratchFolder({ 'a.csv': { copy: diabetes }, 'mine.csv': 'mine' });
    const run = (...args) => runCli(['path', 'a.csv', ...args], { cwd }).status;
    expect(run('--out', 'a.svg', '--coefficients-out', 'mine.csv')).toBe(2);
    expect(existsSync(path.join(cwd, 'a.svg'))).toBe(false);
    expect(run('--coefficients-out', 'a.csv', '--force')).toBe(2);
    expect(run('--coefficients-out', 'mine.csv', '--force')).toBe(0);
    expect(readFileSync(path.join(cwd, 'mine.csv'), 'utf8')).toMatch(/^variable,/);
  });
});

it.each([
  [[diabetes, '--lambda', '-1'], /--lambda/],
  [[diabetes, '--cv', '443'], /from 2 to 442 folds/],
  [[diabetes, '--cv', '5', '--folds', 'f.txt'], /not both/],
  [[diabetes, '--method', 'l0', '--lambda', '1'], /no λ/],
  [[diabetes, '--plot', 'tradeoff', '--out', 'a.svg'], /needs --truth/],
  [[diabetes, '--out', 'a.csv', '--coefficients-out', 'a.csv'], /its own file/],
  [[fixture('cases/missing_values.csv')], /line 4, column 2/],
])('refuses bad input with one message (%#)', (args, message) => {
  const { status, stdout, stderr } = runCli(['path', ...args], { cwd: scratchFolder() });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
});
