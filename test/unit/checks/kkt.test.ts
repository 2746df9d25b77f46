import { Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';

import { checkKkt } from '../../../src/checks/kkt/check';
import { Random } from '../../../src/numerics/random';
import { fitAt } from '../../../src/model/path/fit-at';
import { fitPath } from '../../../src/solvers/data-path';
import { meanOf } from '../methods/support';
import { columnOf, dataOf, draw, FAMILIES, randomProblem } from '../solvers/designs';
import { quiet, RAW, STANDARD } from './designs';

/** 60 × 12, in mixed units and off centre; x1 to x4 carry the signal. */
function regression(seed) {
  const random = new Random(seed, 'design');
  const columns = FAMILIES.gaussian(random, 60, 12);
  const signal = (i) => 3 * columns[0][i] - 2 * columns[1][i] + columns[2][i] + columns[3][i];
  const y = draw(60, (i) => 4 + signal(i) + random.normal());
  return dataOf(
    columns.map((column, j) => column.map((value) => (value + 0.5) * 3 ** ((j % 4) - 1))),
    y,
  );
}

const data = regression(1);

function fitOf(values, intercept = undefined) {
  const columns = Int32Array.from(values.keys()).filter((j) => values[j] !== 0);
  return {
    intercept,
    coefficients: { columns, values: Float64Array.from(columns, (j) => values[j]) },
  };
}

const lasso = (lambda, settings = STANDARD, on = data) => fitAt(fitPath(on, settings), lambda);

function judge(fits, { on = data, lambdas, given = {}, penaltyFactors } = {}) {
  const labelled = fits.map((fit) => ({ label: '', ...fit }));
  const stated = lambdas && { lambdas, scale: 'mean' };
  return checkKkt({ data: on, fits: labelled, given, stated, penaltyFactors }, quiet).result;
}

const judgeOne = (fit, options) => judge([fit], options).fits[0];

/** Least squares on some centred columns, with a ridge of `penalty` on the standardised scale. */
function leastSquares(columns, penalty = 0) {
  const centred = (values) => Array.from(values, (value) => value - meanOf(values));
  const rows = new Matrix(columns.map((j) => centred(columnOf(data, j))));
  const gram = rows.mmul(rows.transpose());
  columns.forEach((_, k) => gram.set(k, k, gram.get(k, k) * (1 + penalty)));
  const solution = solve(gram, rows.mmul(Matrix.columnVector(centred(data.y)))).to1DArray();
  return fitOf(draw(data.p, (j) => solution[columns.indexOf(j)] ?? 0));
}

function rounded({ intercept, coefficients: { columns, values } }, round) {
  const all = draw(data.p, (j) => Number(round(values[columns.indexOf(j)] ?? 0)));
  return fitOf(all, Number(round(intercept)));
}

describe('exact fits', () => {
  it.each([
    [true, true],
    [true, false],
    [false, true],
    [false, false],
  ])('reveal their λ and convention: intercept %s, standardised %s', (intercept, standardize) => {
    const { coefficients } = lasso(0.2, { intercept, standardize });
    const fit = judgeOne({ coefficients });
    expect(fit).toMatchObject({ verdict: 'optimal', intercept, standardize, wronglyExcluded: [] });
    expect(fit.lambda).toBeCloseTo(0.2, 10);
    expect(fit.dualityGap).toBeLessThan(1e-10);
  });

  it('are optimal on designs with ties, dependence and extreme units', () => {
    for (const family of Object.keys(FAMILIES)) {
      for (let seed = 0; seed < 40; seed++) {
        const { data: on, settings } = randomProblem(family, seed, [20, 25]);
        const path = fitPath(on, settings);
        const lambdas = [2, 0.5, 0.05].map((share) =>
          Math.max(share * path.lambdaMax, path.end.lambda),
        );
        const fits = lambdas.map((lambda) => fitAt(path, lambda));
        expect(judge(fits, { on, lambdas }).verdict, `${family} ${seed}`).toBe('optimal');
        expect(judge(fits, { on }).verdict, `${family} ${seed}, inferred`).toBe('optimal');
      }
    }
  });

  it('include least squares, at λ = 0, and the zero vector', () => {
    expect(judgeOne(leastSquares(draw(12, (j) => j)))).toMatchObject({
      verdict: 'optimal',
      lambda: 0,
    });
    const zero = judgeOne(fitOf([]));
    expect(zero.verdict).toBe('optimal');
    expect(zero.lambda).toBeCloseTo(fitPath(data, STANDARD).lambdaMax, 12);
    expect(judgeOne(fitOf([]), { lambdas: [0.2] }).verdict).toBe('not-optimal');
  });

  it('may share a coefficient between copies of a column, but not with opposite signs', () => {
    const column = [1, -1, 1, -1];
    const options = { on: dataOf([column, column], [4, -4, 4, -4]), lambdas: [1], given: RAW };
    for (const split of [0, 1, 3]) {
      const fit = judgeOne(fitOf([split, 3 - split]), options);
      expect(fit).toMatchObject({ verdict: 'optimal', wronglyIncluded: [], wronglyExcluded: [] });
    }
    const loose = judgeOne(fitOf([0, 3.001]), options);
    expect(loose).toMatchObject({ verdict: 'approximate', wronglyIncluded: [] });
    expect(judgeOne(fitOf([4, -1]), options).verdict).toBe('not-optimal');
  });

  it("respect penalty factors, and apply glmnet's rescaling of them", () => {
    const penaltyFactors = draw(12, (j) => [0, 1, 0.5][j % 3]);
    const fit = lasso(0.4, { ...STANDARD, penaltyFactors });
    expect(judgeOne(fit, { penaltyFactors, lambdas: [0.4] }).verdict).toBe('optimal');
    const rescaled = judge([fit], { penaltyFactors, lambdas: [0.2] });
    expect(rescaled).toMatchObject({ verdict: 'optimal', notices: [{ code: 'rescaled-factors' }] });
    expect(judgeOne(fit, { penaltyFactors, lambdas: [0.1] }).shortfall).toBe('other-lambda');
    fit.coefficients.values[0] *= 1.2;
    expect(judgeOne(fit, { penaltyFactors }).shortfall).toBe('offset');
  });
});

describe('inexact fits', () => {
  it.each([
    ['two decimals', (value) => value.toFixed(2)],
    ['one decimal', (value) => value.toFixed(1)],
    ['two digits', (value) => value.toPrecision(2)],
  ])('are approximate when rounded to %s', (_, round) => {
    const fit = rounded(lasso(0.2), round);
    expect(judgeOne(fit).verdict).toBe('approximate');
    expect(judgeOne(fit, { lambdas: [0.2] }).verdict).toBe('approximate');
  });

  it('are not optimal when they are ridge fits or refits, rounded or not', () => {
    const ridge = leastSquares(
      draw(12, (j) => j),
      0.5,
    );
    expect(judgeOne(ridge).shortfall).toBe('far');
    const { coefficients } = rounded({ ...ridge, intercept: 0 }, (value) => value.toFixed(2));
    expect(judgeOne({ coefficients }).shortfall).toBe('far');
    expect(judgeOne(leastSquares([0, 1, 2, 3]))).toMatchObject({
      verdict: 'not-optimal',
      shortfall: 'refit',
    });
  });

  it('are judged as strictly when the response has a large mean', () => {
    const on = { ...data, y: data.y.map((value) => value + 1e6) };
    const fit = judgeOne(
      leastSquares(
        draw(12, (j) => j),
        0.5,
      ),
      { on },
    );
    expect(fit).toMatchObject({ verdict: 'not-optimal', intercept: true });
  });

  it('name the strong variable that they lack', () => {
    const penaltyFactors = draw(12, (j) => (j === 1 ? 1e9 : 1));
    const fit = judgeOne(lasso(0.3, { ...STANDARD, penaltyFactors }));
    expect(fit.verdict).toBe('not-optimal');
    expect(fit.wronglyExcluded).toContain('x2');
  });

  it.each([
    [3, 'other-lambda', /3 times/],
    [60, 'lambda-scale', /sum scale/],
    [Math.sqrt(60), 'lambda-scale', /lars/],
  ])('are not optimal at %f times their λ, and say why', (factor, code, message) => {
    const { fits, notices } = judge([lasso(0.3)], { lambdas: [0.3 * factor] });
    expect(fits[0]).toMatchObject({ verdict: 'not-optimal', shortfall: 'other-lambda' });
    expect(notices).toEqual([{ code, message: expect.stringMatching(message) }]);
  });

  it('have the violation, gap and excess of the definitions', () => {
    // XᵀX/n = I and Xᵀy/n = (4, 2), so the solution at λ = 1 is (3, 1).
    const on = dataOf(
      [
        [1, 1, -1, -1],
        [1, -1, 1, -1],
      ],
      [6, 2, -2, -6],
    );
    const fit = judgeOne(fitOf([2, 0]), { on, lambdas: [1], given: RAW });
    expect(fit).toMatchObject({ maxViolation: 1, wronglyExcluded: ['x2'], wronglyIncluded: [] });
    expect(fit.excess).toBeCloseTo((2 * (6 - 5)) / 20, 12);
    expect(fit.dualityGap).toBeCloseTo(6 - 5, 12);
  });

  it('get the same verdicts in any units', () => {
    const ridge = leastSquares(
      draw(12, (j) => j),
      0.5,
    );
    for (const unit of [1e-12, 1e12]) {
      const on = { ...data, y: data.y.map((value) => value * unit) };
      const scaled = [lasso(0.2), ridge].map(({ coefficients: { columns, values } }) => ({
        coefficients: { columns, values: values.map((value) => value * unit) },
      }));
      expect(scaled.map((fit) => judgeOne(fit, { on }).verdict)).toEqual([
        'optimal',
        'not-optimal',
      ]);
    }
  });
});
