import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { fitAt } from '../../../src/model/path/fit-at';
import { fitPath } from '../../../src/solvers/data-path';
import { Basis } from '../../../src/methods/dantzig/basis';
import { columnOf, draw, FAMILIES, randomProblem } from '../solvers/designs';
import {
  columnsAsSolved,
  dense,
  distance,
  fit,
  inner,
  PLAIN,
  planted,
  residualOf,
  subsetsOf,
  withDesign,
} from './support';

const SEEDS = Number(process.env.METHOD_SEEDS ?? 25);
const sum = (values) => values.reduce((total, value) => total + Math.abs(value), 0);

/** The least ‖b‖₁ over every vertex: k columns, k constraints, and a side for each. */
function leastByEnumeration(data, lambda) {
  const all = draw(data.p, (j) => j);
  const gram = all.map((i) => all.map((j) => inner(columnOf(data, i), columnOf(data, j)) / data.n));
  const products = all.map((j) => inner(columnOf(data, j), data.y) / data.n);
  let least = Infinity;
  for (let k = 1; k <= Math.min(data.n, data.p); k++) {
    for (const [support, tight] of subsetsOf(all, k).flatMap((s) =>
      subsetsOf(all, k).map((e) => [s, e]),
    )) {
      const block = new SingularValueDecomposition(
        tight.map((i) => support.map((j) => gram[i][j])),
      );
      for (let sides = 0; sides < 2 ** k; sides++) {
        const targets = tight.map((i, e) => products[i] + ((sides >> e) & 1 ? lambda : -lambda));
        const b = block.solve(Matrix.columnVector(targets)).to1DArray();
        const slack = (i) =>
          lambda -
          Math.abs(
            products[i] -
              inner(
                b,
                support.map((j) => gram[i][j]),
              ),
          );
        least = all.every((i) => slack(i) > -1e-10) ? Math.min(least, sum(b)) : least;
      }
    }
  }
  return least;
}

describe('the Dantzig selector', () => {
  it.each(['gaussian', 'correlated', 'genotypes', 'binary'])(
    'is the best vertex on %s designs',
    (family) => {
      for (const [seed, n] of [3, 4, 9].entries()) {
        const data = planted(seed, n, 5, { family });
        const { lambdaMax } = fit('dantzig', data, PLAIN);
        const lambdas = [0.5, 0.1, 0.01].map((share) => share * lambdaMax);
        for (const { lambda, coefficients } of fit('dantzig', data, PLAIN, { lambdas }).fits) {
          expect(sum(coefficients.values)).toBeCloseTo(leastByEnumeration(data, lambda), 7);
        }
      }
    },
  );

  it.each(Object.keys(FAMILIES))(
    'is feasible and no longer than the Lasso on %s designs',
    (family) => {
      for (let seed = 0; seed < SEEDS; seed++) {
        const { data, settings: drawn } = randomProblem(family, seed, [20, 30]);
        const settings = { ...drawn, standardize: drawn.standardize || family === 'mixedUnits' };
        const { steps, end } = fit('dantzig', data, settings);
        expect(end.reason, `seed ${seed}`).toBe('complete');
        const lasso = fitPath(data, settings);
        const columns = columnsAsSolved(data, settings);
        const length = (solution) =>
          sum(dense(solution, data.p).map((b, j) => b * columns[j].scale));
        for (const { lambda, fit: solution } of [...steps, end]) {
          const residual = residualOf(data, solution);
          const excesses = columns.map(({ values, scale, norm }) =>
            norm ? (Math.abs(inner(values, residual)) - data.n * lambda * scale) / norm : 0,
          );
          expect(Math.max(...excesses), `seed ${seed}`).toBeLessThanOrEqual(
            2e-9 * Math.hypot(...data.y),
          );
          expect(length(solution)).toBeLessThanOrEqual(
            length(fitAt(lasso, lambda)) * (1 + 1e-7) + 1e-12,
          );
        }
      }
    },
  );

  it('ends at basis pursuit at 200 x 500', () => {
    const data = planted(1, 200, 500, { k: 30, sigma: 0 });
    const { end } = fit('dantzig', data, PLAIN);
    expect(end.reason).toBe('complete');
    expect([...end.fit.coefficients.columns]).toEqual(draw(30, (j) => j));
    expect(
      distance(
        [...end.fit.coefficients.values],
        draw(30, () => 1),
      ),
    ).toBeLessThan(1e-9);
  });

  it('rebuilds its inverse to the same solution', () => {
    withDesign(planted(2, 12, 9), (design, arena) => {
      const basis = new Basis(arena, design);
      draw(5, (k) => basis.grow(k, 1, 8 - k, 1));
      const solution = () => {
        const values = basis.solve([1, 2, 3, 4, 5]);
        return dense({ coefficients: { columns: basis.support.columns, values } }, 9);
      };
      const before = solution();
      basis.rebuild();
      expect(distance(solution(), before)).toBeLessThan(1e-10);
    });
  });
});
