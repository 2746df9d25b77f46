import { describe, expect, it } from 'vitest';
import { fitAt } from '../../../src/model/path/fit-at';
import { fitPath } from '../../../src/solvers/data-path';
import { columnOf, dataOf, draw } from '../solvers/designs';
import {
  codesOf,
  columnsAsSolved,
  dense,
  distance,
  fit,
  inner,
  leastSquaresOn,
  planted,
  USUAL,
} from './support';

const orderOf = (path) => path.steps.flatMap(({ entered }) => entered);
const bySize = (sizes) =>
  [...sizes.keys()]
    .filter((j) => sizes[j] !== 0)
    .sort((a, b) => Math.abs(sizes[b]) - Math.abs(sizes[a]));

describe('least squares', () => {
  const data = planted(1, 120, 70, { family: 'correlated' });
  const scales = columnsAsSolved(data, USUAL).map(({ scale }) => scale);
  const reference = leastSquaresOn(
    data,
    draw(70, (j) => j),
  );

  it('orders by the standardised estimates, and ends at the full fit', () => {
    const path = fit('least-squares', data);
    expect(orderOf(path)).toEqual(bySize(reference.slopes.map((slope, j) => slope * scales[j])));
    expect(distance(dense(path.end.fit, 70), reference.slopes)).toBeLessThan(1e-10);
    expect(path.end.fit.intercept).toBeCloseTo(reference.intercept, 10);
  });

  it('is not swayed by penalty factors, and says so', () => {
    const path = fit('least-squares', data, { ...USUAL, penaltyFactors: draw(70, (j) => 1 + j) });
    expect(orderOf(path)).toEqual(orderOf(fit('least-squares', data)));
    expect(codesOf(path)).toEqual(['penalty-factors-unused']);
  });

  it('fits the first variables of the Lasso', () => {
    const wide = planted(2, 30, 80);
    const entries = fitPath(wide, USUAL).steps.flatMap(({ entered }) => entered);
    const first = [...new Set(entries)].slice(0, 12).sort((a, b) => a - b);
    const { columns, values } = fit('least-squares:first=12', wide).end.fit.coefficients;
    expect([...columns]).toEqual(first);
    expect(distance([...values], leastSquaresOn(wide, first).slopes)).toBeLessThan(1e-10);
  });

  it('selects no rounding error when there is no noise', () => {
    expect(orderOf(fit('least-squares', planted(3, 30, 10, { sigma: 0 }))).sort()).toEqual([
      0, 1, 2,
    ]);
  });

  it('refuses estimates that are not unique', () => {
    expect(() => fit('least-squares', planted(2, 30, 30))).toThrow(
      /30 rows cannot determine 30.*first/,
    );
    const [a, b] = [0, 1].map((j) => columnOf(data, j));
    const dependent = dataOf([a, b, a.map((value, i) => value + 2 * b[i])], data.y);
    expect(() => fit('least-squares', dependent)).toThrow(/x3 is a linear combination/);
  });
});

describe('marginal regression', () => {
  const data = planted(4, 25, 60, { family: 'mixedUnits' });

  it('orders by correlation, with each column’s own slope', () => {
    const path = fit('marginal', data);
    const correlations = columnsAsSolved(data, USUAL).map(
      ({ values, norm }) => inner(values, data.y) / norm,
    );
    expect(orderOf(path)).toEqual(bySize(correlations));
    dense(path.end.fit, 60).forEach((slope, j) => {
      const column = columnsAsSolved(data, USUAL)[j];
      expect((slope * column.norm) / correlations[j]).toBeCloseTo(1, 9);
    });
  });

  it('keeps copies of a column', () => {
    const path = fit('marginal', dataOf([columnOf(data, 0), columnOf(data, 0)], data.y));
    expect(orderOf(path)).toEqual([0, 1]);
    expect(path.notices).toEqual([]);
  });

  it('lists 1,000 variables and no more', () => {
    expect(fit('marginal', planted(5, 8, 1000)).end.reason).toBe('complete');
    const path = fit('marginal', planted(5, 8, 1001));
    expect([path.steps.length, path.end.reason]).toEqual([1001, 'max-size']);
  });

  it('has no λ', () => {
    expect(() => fit('marginal', data, USUAL, { lambdas: [1] })).toThrow(/no λ to fit at/);
  });
});

describe('the thresholded Lasso', () => {
  const data = planted(6, 50, 80, { k: 5, effect: 2 });

  it('orders the fit at a given λ by standardised size, whatever the penalty factors', () => {
    const settings = { ...USUAL, penaltyFactors: draw(80, (j) => 1 + (j % 3)) };
    const lasso = dense(fitAt(fitPath(data, settings), 0.1), 80);
    const path = fit('thresholded-lasso:lambda=0.1', data, settings);
    const columns = columnsAsSolved(data, USUAL);
    expect(orderOf(path)).toEqual(bySize(lasso.map((value, j) => value * columns[j].scale)));
    expect(distance(dense(path.end.fit, 80), lasso)).toBeLessThan(1e-12);
  });

  it('cross-validates, reports its λ, and puts strong signals first', () => {
    const path = fit('thresholded-lasso', data);
    expect(orderOf(path).slice(0, 5).sort()).toEqual([0, 1, 2, 3, 4]);
    const lambda = Number(/λ = (\S+)/.exec(path.notices[0].message)[1]);
    const lasso = dense(fitAt(fitPath(data, USUAL), lambda), 80);
    expect(distance(dense(path.end.fit, 80), lasso)).toBeLessThan(1e-4);
  });
});
