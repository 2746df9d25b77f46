import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';

import { runCli, runJson } from '../support/cli';
import { example, fixture, scratchFolder } from '../support/files';

const DIABETES = example('diabetes.csv');
const GLMNET = ['kkt', DIABETES, '--coefficients', example('diabetes-glmnet.csv')];

describe('lasso-lens kkt', () => {
  it("infers the λ and the convention of glmnet's fits", () => {
    const { fits, lambdaScale } = runJson(GLMNET);
    expect(lambdaScale).toBe('mean');
    [10, 1, 0.1].forEach((lambda, k) => expect(fits[k].lambda / lambda).toBeCloseTo(1, 1));
    expect(fits[0]).toMatchObject({
      verdict: 'approximate',
      standardize: true,
      intercept: true,
      inferred: ['lambda', 'standardize', 'intercept'],
      maxViolation: expect.any(Number),
      wronglyIncluded: [],
      wronglyExcluded: [],
    });
  });

  it('plots the gradients that NumPy finds on the standardised columns', () => {
    const cwd = scratchFolder();
    runCli([...GLMNET, '--fit', '3', '--plot', 'gradients', '--out', 'g.csv'], { cwd });
    const rows = readFileSync(join(cwd, 'g.csv'), 'utf8').split('\n').slice(1);
    const expected = [
      -0.09973, -0.098213, 0.100619, 0.100678, -0.121099, 0.097786, -0.093445, 0.095533, 0.103936,
      0.1,
    ];
    expected.forEach((value, j) => expect(Number(rows[j].split(',')[2])).toBeCloseTo(value, 5));
  });

  it('exits 0 on a failing verdict, and says what would fit', () => {
    const { status, stdout } = runCli([...GLMNET, '--lambda', '10,1,0.1', '--no-standardize']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Not optimal: /m);
    expect(stdout).toContain('Note: Another convention would fit');
    expect(stdout).toContain('squared error');
  });

  it('finds our own saved path optimal', () => {
    const cwd = scratchFolder({});
    runCli(['path', DIABETES, '--no-standardize', '--coefficients-out', 'fits.csv'], { cwd });
    const { verdict, fits } = runJson(['kkt', DIABETES, '--coefficients', 'fits.csv'], { cwd });
    expect(verdict).toBe('optimal');
    expect(fits.length).toBeGreaterThan(10);
    expect(fits[0].standardize).toBe(false);
  });

  it('prints Markdown and saves a figure', () => {
    const cwd = scratchFolder({});
    const { stdout } = runCli([...GLMNET, '--markdown', '--out', 'gradients.svg'], { cwd });
    expect(stdout).toMatch(/^## KKT optimality\n\n\*\*Approximate: /);
    expect(stdout).toContain('| Column | Violation |');
    expect(readFileSync(join(cwd, 'gradients.svg'), 'utf8')).toContain('<svg');
  });
});

describe('lasso-lens irrepresentable', () => {
  it('gives θ, and no limits on λ when the condition fails', () => {
    const data = fixture('cases/irrepresentable_fails.csv');
    const support = ['--support', 'x1,x2', '--signs', '-,-', '--no-standardize'];
    const result = runJson(['irrepresentable', data, ...support]);
    expect(result).toMatchObject({ holds: false, borderline: false, recoveryLambda: null });
    expect(result.thetaMax).toBeCloseTo(4 / 3, 9);
    expect(result.theta.x3).toBeCloseTo(-4 / 3, 9);
  });

  it('gives the limits and the share recovered, on a design with no response', () => {
    const cwd = scratchFolder({
      'x.csv': 'a,b,c\n1,1,1\n1,-1,-1\n-1,1,-1\n-1,-1,1\n',
      'truth.csv': 'name,value\na,2\nb,-3\n',
    });
    const args = ['irrepresentable', 'x.csv', '--truth', 'truth.csv', '--sigma', '0.01'];
    const { holds, recoveryLambda, recovery } = runJson(args, { cwd });
    expect(holds).toBe(true);
    expect(recoveryLambda).toEqual({ exact: 2, sufficient: 2 });
    expect(recovery).toMatchObject({ share: 1, se: 0, replicates: 1000 });
  });
});

describe('lasso-lens compatibility', () => {
  it('agrees with a quadratic program on the diabetes data, and applies Theorem 2', () => {
    const flags = ['--support', 'bmi,s5,bp,s3', '--sigma', '54', '--A', '4', '--cone', '4'];
    const { phiSquared, theorem } = runJson(['compatibility', DIABETES, ...flags]);
    expect(phiSquared.lower).toBeCloseTo(0.0840121277, 8);
    expect(phiSquared.upper).toBeCloseTo(0.0840121277, 8);
    expect(theorem.lambda).toBeCloseTo(4 * 54 * Math.sqrt(Math.log(10) / 442), 9);
    expect(theorem.probability).toBeCloseTo(0.9, 9);
    expect(theorem.simulated.combined.mean).toBeLessThan(theorem.bound);
  });
});

it.each([
  [['kkt', DIABETES], /--coefficients is required/],
  [['irrepresentable', DIABETES, '--support', 'bmj'], /Did you mean "bmi"/],
  [['compatibility', DIABETES, '--support', 'bmi', '--cone', '-1'], /--cone must be at least 0/],
])('refuses bad input with one message: %j', (args, message) => {
  const { status, stdout, stderr } = runCli(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});
