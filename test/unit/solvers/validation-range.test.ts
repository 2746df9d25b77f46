/** No floor on λ that the user did not set may decide a result. */
import { describe, expect, it } from 'vitest';
import { estimatorOf, parseMethod } from '../../../src/methods/spec';
import { fitAt } from '../../../src/model/path/fit-at';
import { Random } from '../../../src/numerics/random';
import { assignFolds, crossValidate } from '../../../src/solvers/cross-validation';
import { fitPath } from '../../../src/solvers/data-path';
import { codesOf, fit, meanOf, predictions, USUAL } from '../methods/support';
import { columnOf, dataOf, draw, FAMILIES } from './designs';

/** Five signals, of which the first is `giant` times the others. */
function dominated(seed, n, p, giant, sigma = 0.3) {
  const random = new Random(seed, 'design');
  const columns = FAMILIES.gaussian(random, n, p);
  const mean = (i) => draw(5, (j) => (j === 0 ? giant : 1) * columns[j][i]).reduce((a, b) => a + b);
  return dataOf(
    columns,
    draw(n, (i) => mean(i) + sigma * random.normal()),
  );
}

const foldsOf = ({ n }, seed = 1) => assignFolds(n, 5, new Random(seed, 'folds'));
const holdsSignals = ({ coefficients }) =>
  [0, 1, 2, 3, 4].every((j) => coefficients.columns.includes(j));

/** The held-out error of whole paths on copied rows, at any λ. */
function errorCurve(data, folds) {
  const part = (keep) =>
    dataOf(
      draw(data.p, (j) => columnOf(data, j).filter(keep)),
      data.y.filter(keep),
    );
  const pairs = draw(5, (fold) => [
    fitPath(
      part((_, i) => folds[i] !== fold),
      USUAL,
    ),
    part((_, i) => folds[i] === fold),
  ]);
  return (lambda) =>
    meanOf(
      pairs.flatMap(([path, held]) =>
        predictions(held, fitAt(path, lambda)).map((value, i) => (held.y[i] - value) ** 2),
      ),
    );
}

describe('cross-validation of the Lasso', () => {
  it.each([
    ['tall', 60, 12, 1e5],
    ['tall, with the others near the usual end', 60, 12, 1e4],
    ['wide', 50, 80, 300],
    ['wide, with a still larger effect', 50, 80, 1e6],
  ])('finds the least error of the whole path: %s', (_, n, p, giant) => {
    for (let seed = 1; seed <= 5; seed++) {
      const data = dominated(seed, n, p, giant);
      const folds = foldsOf(data, seed);
      const { lambdas, lambdaMin, se, end } = crossValidate(data, USUAL, { folds });
      const errorAt = errorCurve(data, folds);
      const least = Math.min(...draw(300, (k) => errorAt(lambdas[0] * 10 ** (-k / 25))));

      expect(errorAt(lambdaMin) - least).toBeLessThan(0.1 * se[lambdas.indexOf(lambdaMin)]);
      expect(holdsSignals(fitAt(fitPath(data, USUAL), lambdaMin))).toBe(true);
      expect(['past-minimum', 'level']).toContain(end);
    }
  });

  it('keeps its usual grid where the least error is inside it', () => {
    const data = dominated(1, 60, 40, 1, 2);
    const { lambdas, end } = crossValidate(data, USUAL, { folds: foldsOf(data) });
    expect([lambdas.length, end]).toEqual([100, 'past-minimum']);
    expect(lambdas[99] / lambdas[0]).toBeCloseTo(1e-4, 12);
  });

  it('ends at a floor that the user set, and says so only if that mattered', () => {
    const endOf = (data, minRatio) =>
      crossValidate(data, USUAL, { folds: foldsOf(data), minRatio }).end;
    expect(endOf(dominated(1, 60, 12, 1e5), 1e-3)).toBe('floor');
    expect(endOf(dominated(1, 60, 40, 1, 2), 1e-3)).toBe('past-minimum');
  });

  it('says so where effects lie further apart than double precision can follow', () => {
    const data = dominated(1, 60, 12, 1e9);
    expect(crossValidate(data, USUAL, { folds: foldsOf(data) }).end).toBe('precision');
  });

  it('ends without noise, where the error falls all the way', () => {
    const data = dominated(1, 40, 10, 1, 0);
    const { lambdaMin, lambdas } = crossValidate(data, USUAL, { folds: foldsOf(data) });
    expect(lambdaMin / lambdas[0]).toBeLessThan(1e-8);
  });
});

describe.each(['mcp', 'scad', 'amp', 'elastic-net:ridge=1e-9'])('%s', (name) => {
  it.each([
    [200, 20, 1e5],
    [120, 150, 1e3],
  ])('goes on to the smaller signals at %i x %i', (n, p, giant) => {
    const data = dominated(2, n, p, giant);
    const path = fit(name, data);
    expect(holdsSignals(path.end.fit)).toBe(true);
    expect(path.end.setByUser).toBeUndefined();

    const estimator = estimatorOf(parseMethod(name));
    const { lambdaMin } = crossValidate(data, USUAL, { folds: foldsOf(data), estimator });
    expect(holdsSignals(fit(name, data, USUAL, { lambdas: [lambdaMin] }).fits[0])).toBe(true);
  });
});

describe('a grid', () => {
  it('keeps its usual length once it is down to the noise', () => {
    expect(fit('mcp', dominated(1, 60, 12, 1)).steps).toHaveLength(100);
    expect(fit('mcp', dominated(1, 60, 120, 1, 1)).steps).toHaveLength(100);
  });

  it('stops at the user’s floor, and says so', () => {
    const { steps, end } = fit('mcp:minRatio=0.01', dominated(1, 60, 12, 1e5));
    expect([steps.length, steps.at(-1).size, end.setByUser]).toEqual([100, 1, true]);
  });

  it('goes on until it holds the true variables, or nothing is left to fit', () => {
    const reach = (data) =>
      fit('mcp', data, USUAL, { reach: { columns: Int32Array.from(data.names.keys()) } });
    expect(reach(dominated(1, 400, 150, 20)).steps.at(-1).size).toBe(150);
    expect(reach(dominated(1, 20, 40, 1)).end.reason).toBe('saturated');
  });

  it('gives a λ far below it the fit that a longer grid has there', () => {
    const data = dominated(3, 40, 30, 1);
    const longer = fit('scad:points=199,minRatio=1e-6', data).steps.at(-20);
    const [asked] = fit('scad', data, USUAL, { lambdas: [longer.lambda] }).fits;
    expect(asked.coefficients.columns).toEqual(longer.fit.coefficients.columns);
    expect(asked.intercept).toBeCloseTo(longer.fit.intercept, 6);
  });
});

it.each(['adaptive-lasso:initial=lasso', 'thresholded-lasso'])(
  '%s starts from all the signals',
  (name) => {
    const path = fit(name, dominated(4, 50, 80, 1e4));
    expect(holdsSignals(path.end.fit)).toBe(true);
    expect(codesOf(path)).not.toContain('inner-validation-cut-short');
  },
);
