/** Weighted and relaxed fits, against values that glmnet gave (test/fixtures/glmnet/record.R). */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { fixture, scratchFolder } from '../support/files';

const reference = JSON.parse(readFileSync(fixture('glmnet/reference.json'), 'utf8'));
const table = fixture('glmnet/weighted.csv');
const LINEAR = ['path', table, '--weights', 'w', '--exclude', 'event'];
const LOGISTIC = ['path', table, '--weights', 'w', '--response', 'event'].concat([
  '--method',
  'logistic-lasso:minRatio=0.0001',
]);
const AT_LAMBDAS = ['--lambda', reference.lambdas.join()];
const FOLDS = ['--folds', fixture('glmnet/folds.txt')];

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));
const everyTenth = (values) => values.slice(0, 100).filter((_, k) => k % 10 === 0);

function expectFits({ variables }, fits, expected, digits?) {
  const columns = fits.map(({ intercept, coefficients }) => [
    intercept,
    ...variables.map((name) => coefficients[name] ?? 0),
  ]);
  expect(columns).toEqual(expected.map((column) => near(column, digits)));
}

function expectCurve({ mean, se }, expected, digits?) {
  expect(everyTenth(mean)).toEqual(near(expected.mean, digits));
  expect(everyTenth(se)).toEqual(near(expected.se, digits));
}

describe('with weights', () => {
  it.each([
    ['usual', LINEAR],
    ['raw', [...LINEAR, '--no-standardize']],
    ['origin', [...LINEAR, '--no-intercept']],
    ['logistic', LOGISTIC],
  ])('the %s fit is glmnet’s', (name, command) => {
    const run = runJson([...command, ...AT_LAMBDAS]);
    expect(run).toMatchObject({ n: 78, read: { weights: 'w' } });
    expectFits(run, run.fits, reference.fits[name], 5);
  });

  it.each([
    ['usual', { family: 'gaussian', intercept: true, standardize: true }],
    ['raw', { family: 'gaussian', intercept: true, standardize: false }],
    ['origin', { family: 'gaussian', intercept: false, standardize: true }],
    ['logistic', { family: 'binomial', intercept: true, standardize: true }],
  ])('the KKT check finds glmnet’s %s fit optimal, and not without them', (name, convention) => {
    const names = ['(Intercept)', ...Array.from({ length: 9 }, (_, j) => `x${j + 1}`)];
    const rows = names.map((label, j) => [label, ...reference.fits[name].map((fit) => fit[j])]);
    const cwd = scratchFolder({ 'fits.csv': ['variable,s0,s1,s2', ...rows].join('\n') });
    const columns = name === 'logistic' ? ['--response', 'event'] : ['--exclude', 'event'];
    const check = (...flags) =>
      JSON.parse(
        runCli(['kkt', table, '--coefficients', 'fits.csv', '--json', ...columns, ...flags], {
          cwd,
        }).stdout,
      );
    expect(check('--weights', 'w').fits).toMatchObject(
      reference.lambdas.map((lambda) => ({
        ...convention,
        verdict: 'optimal',
        lambda: expect.closeTo(lambda, 5),
      })),
    );
    expect(check('--exclude', 'w', ...AT_LAMBDAS).verdict).toBe('not-optimal');
  });

  it.each(Object.keys(reference.cv))('cross-validation by %s is glmnet’s', (measure) => {
    const command = measure === 'squared-error' ? LINEAR : LOGISTIC;
    const { cv } = runJson([...command, ...FOLDS, '--measure', measure]);
    const expected = reference.cv[measure];
    // glmnet keeps probabilities 1e-5 from 0 and 1, so the deviance of a bad overfit differs.
    const length = measure === 'deviance' ? 4 : 10;
    for (const key of ['mean', 'se']) {
      expect(everyTenth(cv[key]).slice(0, length)).toEqual(near(expected[key].slice(0, length)));
    }
    expect([cv.lambdaMin, cv.lambda1se]).toEqual(near([expected.lambdaMin, expected.lambda1se]));
  });
});

describe('the relaxed Lasso', () => {
  it.each([
    ['refit', 'relaxed-lasso', 0],
    ['quarter', 'relaxed-lasso:gamma=0.25', 0.25],
  ])('gives glmnet’s %s', (name, method, gamma) => {
    const run = runJson([...LINEAR, '--method', method, ...AT_LAMBDAS]);
    expectFits(run, run.fits, reference.relaxed[name]);
    expect(run.fits[0].gamma).toBe(gamma);
  });

  it('chooses glmnet’s λ and γ, and every output has them', () => {
    const { choice, curves, fitMin, fit1se } = reference.relaxed;
    const saved = path.join(scratchFolder(), 'coefficients.csv');
    const command = [...LINEAR, '--method', 'relaxed-lasso', ...FOLDS, '--predict', table];
    const run = runJson([...command, '--coefficients-out', saved]);
    const { cv } = run;

    // For γ = 0 glmnet takes 1e-5.
    curves.forEach((curve, k) => expectCurve(cv.byGamma[k], curve, k === 0 ? 3 : 6));
    expect(cv).toMatchObject({ gammaMin: choice.gammaMin, gamma1se: choice.gamma1se });
    expect(cv.lambda1se).toBeCloseTo(choice.lambda1se, 8);
    // Refits tie over a range of λ. The rule takes the largest, but that 1e-5 tips glmnet's choice.
    const tied = cv.lambdas.filter((_, k) => cv.mean[k] === Math.min(...cv.mean));
    expect(cv.lambdaMin).toBe(tied[0]);
    expect(tied).toContainEqual(expect.closeTo(choice.lambdaMin, 8));
    expectFits(run, [cv.fitMin, cv.fit1se], [fitMin, fit1se], 3);

    const gammas = [choice.gammaMin, choice.gamma1se];
    expect(run.predictions.map(({ gamma }) => gamma)).toEqual(gammas);
    const [heading, intercepts] = readFileSync(saved, 'utf8').split('\n');
    expect(heading).toBe(
      `variable,lambda=${cv.lambdaMin} gamma=${gammas[0]},lambda=${cv.lambda1se} gamma=${gammas[1]}`,
    );
    expect(intercepts).toBe(`(Intercept),${cv.fitMin.intercept},${cv.fit1se.intercept}`);
    expect(runCli(command).stdout).toMatch(
      new RegExp(`λ_min = [\\d.]+, γ = ${gammas[0]} .* λ_1se = [\\d.]+, γ = ${gammas[1]} `),
    );
  });

  it('is read at the γ of λ_1se once cross-validated, and validates λ alone at a given γ', () => {
    const { choice, curves } = reference.relaxed;
    const asked = ['--lambda', String(choice.lambda1se), ...FOLDS];
    const run = runJson([...LINEAR, '--method', 'relaxed-lasso', ...asked]);
    expectFits(run, run.fits, [reference.relaxed.fit1se], 4);
    const { cv } = runJson([...LINEAR, '--method', 'relaxed-lasso:gamma=0.75', ...FOLDS]);
    expect(cv).toMatchObject({ gammaMin: 0.75, gamma1se: 0.75 });
    expectCurve(cv, curves[3]);
  });
});
