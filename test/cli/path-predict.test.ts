import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { example, scratchFolder } from '../support/files';

/** y = 1 + 2·dose + 3·[arm is b] − 4·[arm is c] exactly, so least squares predicts without error. */
const truth = (dose, arm) => 1 + 2 * dose + { a: 0, b: 3, c: -4 }[arm];
const rows = Array.from({ length: 30 }, (_, i) => [(i * 7) % 11, 'abc'[i % 3]]);
const training = ['dose,arm,y', ...rows.map((row) => [...row, truth(...row)].join())].join('\n');
const outcomes = [
  'dose,arm,y',
  ...rows.map((row, i) => [...row, truth(...row) + (i % 7) > 13 ? 'ill' : 'well'].join()),
].join('\n');

function predicting(text, flags = ['--lambda', '0'], fitted = training) {
  const cwd = scratchFolder({ 'train.csv': fitted, 'new.csv': text });
  const args = ['path', 'train.csv', '--predict', 'new.csv', ...flags];
  return { json: () => runJson(args, { cwd }), cli: () => runCli(args, { cwd }), cwd };
}
const near = (values) => values.map((value) => (value === null ? null : expect.closeTo(value, 8)));

describe('predictions', () => {
  it.each([
    ['in another order, among other columns', 'note,arm,dose\nx,c,1\ny,b,2\n', [-1, 8]],
    ['with another separator and decimal mark', 'dose;arm\n1,5;c\n2,25;a\n', [0, 5.5]],
    ['for a single row', 'arm,dose\nb,0\n', [4]],
    ['where the baseline is absent and the factor comes first', 'arm,dose\nc,0\nb,1\n', [-3, 6]],
    ['below a title', 'Second cohort\n\ndose,arm\n1,a\n2,a\n3,b\n', [3, 5, 10]],
  ])('match columns by name and code them as in training: %s', (_, text, expected) => {
    const { predictions } = predicting(text).json();
    expect(predictions).toEqual([{ label: 'λ = 0', lambda: 0, values: near(expected) }]);
  });

  it('give the error on the rows that have a response', () => {
    const [{ heldOut }] = predicting('dose,arm,y\n1,a,4\n2,b,\n0,c,0\n').json().predictions;
    expect(heldOut).toEqual({ rows: 2, 'squared-error': expect.closeTo((1 + 9) / 2, 8) });
  });

  it.each([
    ['dose,arm\n1,a\n2,d\n', /new.csv, line 3.*level "d" is not in the training data/],
    ['arm,age\na,1\nb,2\n', /lacks 1 predictor of the fit: "dose"/],
    ['dose,arm\n1,a\n,b\n', /line 3.*missing.*--missing drop-rows/],
    ['dose,arm\n1,a\nhigh,b\n', /line 3/],
    ['dose,arm,dose\n1,a,5\n2,b,6\n', /more than one column is called "dose"/],
    ['dose,arm\n1%,a\n2%,b\n', /\(dose\).*with "%", but bare in the training data/],
    ['dose,arm,y\n1,a,3%\n2,b,8%\n', /\(y\).*with "%", but bare in the training data/],
  ])('refuse %j', (text, message) => {
    expect(predicting(text).cli()).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  it('take percentages and repeated names that are written as in training', () => {
    const lines = rows.map(([dose], i) => `${dose}%,${i % 4},${dose + 10 * (i % 4)}`);
    const fitted = ['x,x,y', ...lines].join('\n');
    const { predictions } = predicting('x,x\n5%,1\n20%,0\n', undefined, fitted).json();
    expect(predictions[0].values).toEqual(near([15, 20]));
    expect(predicting('x,x\n5,1\n20,0\n', undefined, fitted).cli().stderr).toContain(
      'written bare, but with "%"',
    );
  });

  it('keep the place of a row that cannot be predicted, and its label in the file', () => {
    const flags = ['--lambda', '0', '--missing', 'drop-rows', '--predictions-out', 'out.csv'];
    const { json, cwd } = predicting(',dose,arm\nann,1,a\nbob,NA,b\ncy,2,a\n', flags);
    expect(json().predictions[0].values).toEqual(near([3, null, 5]));
    expect(readFileSync(path.join(cwd, 'out.csv'), 'utf8')).toMatch(
      /^row,lambda=0\nann,[\d.]+\nbob,\ncy,[\d.]+\n$/,
    );
  });

  it('point out a code that stands for a missing value', () => {
    const { notices } = predicting('dose,arm\n1,a\n-999,b\n').json();
    expect(notices.map(({ code }) => code)).toContain('far-from-training');
  });

  it('are probabilities of the modelled level for a logistic fit', () => {
    const flags = ['--method', 'logistic-lasso', '--lambda', '0.05', '--positive', 'ill'];
    const { fits, predictions } = predicting(
      'dose,arm,y\n10,b,ill\n0,c,well\n1,a,ill\n',
      flags,
      outcomes,
    ).json();
    const { intercept, coefficients: b } = fits[0];
    const logOdds = [10 * b.dose + (b.armb ?? 0), b.armc ?? 0, b.dose].map(
      (term) => intercept + term,
    );
    const [first, second, third] = logOdds.map((value) => 1 / (1 + Math.exp(-value)));
    expect(first).toBeGreaterThan(0.9);
    expect(predictions[0].values).toEqual(near([first, second, third]));
    expect(predictions[0].heldOut).toEqual({
      rows: 3,
      deviance: expect.closeTo((-2 * Math.log(first * (1 - second) * third)) / 3, 8),
      misclassification: 1 / 3,
      auc: 1,
    });
  });

  it('come from the two fits of cross-validation, and need some fit', () => {
    const labels = predicting(training, ['--cv', '5'])
      .json()
      .predictions.map(({ label }) => label);
    expect(labels).toEqual(['λ_min', 'λ_1se']);
    expect(predicting(training, []).cli().stderr).toContain('Give --lambda, --cv or --folds');
  });
});

describe('--estimate-fdr', () => {
  const diabetes = ['path', example('diabetes.csv'), '--estimate-fdr'];

  it('follows the λ of cross-validation, or those that are asked for', () => {
    const { cv, fdr } = runJson([...diabetes, '--cv', '10']);
    expect(fdr.lambdas).toEqual(cv.lambdas);
    // At the end all ten are selected, so each of the five with p > 0.1 adds 1/10 over 0.9.
    expect(fdr.estimate.at(-1)).toBeCloseTo(0.5 / 0.9, 1);

    const lambdas = [cv.lambdas[50], cv.lambdas[20]];
    const asked = runJson([...diabetes, '--lambda', lambdas.join()]).fdr;
    expect(asked).toEqual({ lambdas, estimate: near([fdr.estimate[50], fdr.estimate[20]]) });
  });

  it('is refused for another method', () => {
    expect(runCli([...diabetes, '--method', 'mcp']).stderr).toContain('is for the Lasso');
  });
});
