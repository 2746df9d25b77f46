/** Inputs on which the usual range of λ ends before the answer. */
import { expect, it } from 'vitest';
import { runCli, runJson } from '../support/cli';
import { fixture } from '../support/files';

const path = (name, ...flags) => runJson(['path', fixture(`results/${name}.csv`), ...flags]);
const namesOf = ({ coefficients }) => Object.keys(coefficients);
const codesOf = ({ notices }) => notices.map(({ code }) => code);

it('cross-validates on down to the least error', () => {
  const { cv, notices } = path('cv-edge', '--cv', '10');
  // scikit-learn's lars_path, cross-validated to its end, gives about 0.008 and 11 variables.
  expect(cv.lambdaMin).toBeCloseTo(0.008, 3);
  expect([namesOf(cv.fitMin).length, cv.end, notices]).toEqual([11, 'past-minimum', []]);
});

it('says when the user’s floor ended that', () => {
  const result = path('cv-edge', '--cv', '10', '--min-ratio', '0.001');
  expect(result).toMatchObject({ cv: { end: 'floor' }, end: { setByUser: true } });
  expect(codesOf(result)).toEqual(['validation-floor']);
});

it.each(['mcp', 'scad', 'elastic-net:ridge=1e-6'])(
  'gives the fit of %s at its own λ_min',
  (method) => {
    const { cv, end } = path('cv-edge', '--cv', '10', '--method', method);
    const [direct] = path('cv-edge', '--method', method, '--lambda', String(cv.lambdaMin)).fits;
    expect(end.lambda).toBeLessThanOrEqual(cv.lambdaMin * (1 + 1e-9));
    expect(namesOf(cv.fitMin)).toEqual(namesOf(direct));
    expect(cv.fitMin.intercept).toBeCloseTo(direct.intercept, 6);
  },
);

it.each(['adaptive-lasso', 'thresholded-lasso'])('%s finds all five signals first', (method) => {
  const entered = path('adaptive-edge', '--method', method).knots.flatMap((knot) => knot.entered);
  expect(entered.slice(0, 5).sort()).toEqual(['x0', 'x1', 'x2', 'x3', 'x4']);
});

it.each(['lasso', 'adaptive-lasso', 'thresholded-lasso'])(
  '%s says that it is not unique',
  (method) => {
    expect(codesOf(path('dependent', '--no-standardize', '--method', method))).toContain(
      'dependent-columns',
    );
  },
);

it('cross-validates a rare class on any seed', () => {
  for (const seed of ['7', '8', '9']) {
    const { cv } = path('rare-class', '--method', 'logistic-lasso', '--cv', '5', '--seed', seed);
    expect(cv).toMatchObject({ measure: 'deviance', cutShort: false });
  }
});

it('refuses folds before it follows a path', () => {
  const flags = ['--method', 'l0', '--cv', '5', '--truth', 'absent.csv'];
  const { status, stderr } = runCli(['path', fixture('results/cv-edge.csv'), ...flags]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('no λ to cross-validate')]);
});
