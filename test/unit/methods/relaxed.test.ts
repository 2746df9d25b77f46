import { describe, expect, it } from 'vitest';
import { estimatorOf, parseMethod } from '../../../src/methods/spec';
import { fitAt } from '../../../src/model/path/fit-at';
import { Random } from '../../../src/numerics/random';
import { fitPath } from '../../../src/solvers/data-path';
import { simulate, SMALL } from '../experiments/support';
import { checkpoints, dataOf, draw, FAMILIES, randomProblem } from '../solvers/designs';
import {
  codesOf,
  columnsAsSolved,
  dense,
  distance,
  fit,
  inner,
  leastSquaresOn,
  planted,
  predictions,
  residualOf,
  USUAL,
} from './support';

/** Over ‖x_j‖‖y‖: how far a fit is from x_jᵀ(y − Xb)/n = γλ·sign on the Lasso's support. */
function violation(data, settings, relaxed, lasso) {
  const solved = columnsAsSolved(data, settings);
  const residual = residualOf(data, relaxed);
  const { columns, values } = lasso.coefficients;
  const breaches = [...columns].map((j, k) => {
    const target = data.n * relaxed.gamma * relaxed.position * solved[j].scale;
    const breach = inner(solved[j].values, residual) - target * Math.sign(values[k]);
    return Math.abs(breach) / (solved[j].norm * Math.hypot(...data.y));
  });
  return Math.max(0, ...breaches);
}

describe('the relaxed Lasso', () => {
  // Whole-number designs tie, so that variables enter and leave at the same knot.
  it.each(Object.keys(FAMILIES))('meets its conditions at and between knots: %s', (family) => {
    for (let seed = 1; seed <= 12; seed++) {
      const { data, settings } = randomProblem(family, seed, [25, 30]);
      const lasso = fit('lasso', data, settings);
      const relaxed = fit('relaxed-lasso', data, settings);
      expect(relaxed.end.reason).toBe(lasso.end.reason);
      for (const lambda of checkpoints(lasso)) {
        const own = fitAt(lasso, lambda);
        for (const gamma of [0, 0.4]) {
          const blend = fitAt(relaxed, lambda, gamma);
          expect([...own.coefficients.columns]).toEqual(
            expect.arrayContaining([...blend.coefficients.columns]),
          );
          expect(violation(data, settings, blend, own)).toBeLessThan(1e-8);
        }
        expect(fitAt(relaxed, lambda, 1)).toEqual({ ...own, gamma: 1 });
      }
    }
  });

  it('blends with least squares on the support and the unpenalised columns', () => {
    const data = planted(3, 30, 40, { family: 'correlated' });
    const settings = { ...USUAL, penaltyFactors: draw(40, (j) => (j === 5 ? 0 : 1 + (j % 3))) };
    const lasso = fit('lasso', data, settings);
    expect(lasso.steps.some(({ left }) => left.length > 0)).toBe(true);
    const lambdas = checkpoints(lasso);
    fit('relaxed-lasso:gamma=0.3', data, settings, { lambdas }).fits.forEach((blend, k) => {
      const own = fitAt(lasso, lambdas[k]);
      const { columns, values } = own.coefficients;
      const { intercept, slopes } = leastSquaresOn(data, [...columns]);
      const blended = values.map((value, at) => 0.3 * value + 0.7 * slopes[at]);
      const expected = dense({ coefficients: { columns, values: blended } }, 40);
      expect(distance(dense(blend, 40), expected)).toBeLessThan(1e-6);
      expect(blend.intercept).toBeCloseTo(0.3 * own.intercept + 0.7 * intercept, 6);
    });
  });

  it('refits a fold only where it is read, and gets the same there', () => {
    const data = planted(4, 60, 40);
    const estimator = estimatorOf(parseMethod('relaxed-lasso'));
    const lambdas = [0.5, 0.1, 0.01];
    const rows = Int32Array.from(data.y.keys());
    const fold = fitPath(data, USUAL, { estimator, lambdas, rows });
    const whole = fitPath(data, USUAL, { estimator, lambdas });
    expect(fold.relaxation.refits).toHaveLength(3);
    fold.fits.forEach((each, k) =>
      expect(distance(predictions(data, each), predictions(data, whole.fits[k]))).toBeLessThan(
        1e-9,
      ),
    );
  });

  it('ends, and says so, where near copies leave no refit to certify', () => {
    const random = new Random(2, 'design');
    const [a, b, noise] = FAMILIES.gaussian(random, 20, 3);
    const data = dataOf(
      [a, a.map((value, i) => value + 2e-9 * noise[i]), b],
      a.map((value, i) => value + b[i] + 50 * noise[i]),
    );
    const relaxed = fit('relaxed-lasso', data);
    expect(relaxed.end.reason).toBe('uncertified');
    expect(codesOf(relaxed)).toContain('uncertified-end');
    const lambda = relaxed.end.lambda;
    expect(violation(data, USUAL, fitAt(relaxed, lambda), fitAt(relaxed, lambda, 1))).toBeLessThan(
      1e-8,
    );
  });

  it('selects as the Lasso does in an experiment, and is scored at the γ that was chosen', async () => {
    const measures = ['cvMinFdp', 'cvMinPredictionError'];
    const { runs } = await simulate({
      ...SMALL,
      design: { n: 60, p: 40 },
      signal: { k: 3, effects: [{ value: 12 }] },
      replicates: 6,
      methods: ['lasso', { name: 'relaxed-lasso', gamma: 1 }, 'relaxed-lasso'],
      tables: [{ measures }],
    });
    const [lasso, unrelaxed, relaxed] = runs.map(({ records }) => records);
    const total = (values) => [...values].reduce((sum, value) => sum + value);
    expect(relaxed.signalsBeforeFirstFalse).toEqual(lasso.signalsBeforeFirstFalse);
    for (const measure of measures) {
      expect(total(unrelaxed[measure])).toBeCloseTo(total(lasso[measure]), 8);
      expect(total(relaxed[measure])).toBeLessThan(total(lasso[measure]));
    }
  });
});
