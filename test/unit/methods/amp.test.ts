import { describe, expect, it } from 'vitest';
import { fitAt } from '../../../src/model/path/fit-at';
import { fitPath } from '../../../src/solvers/data-path';
import { MessagePassing } from '../../../src/methods/amp';
import { draw } from '../solvers/designs';
import { ampIterates } from '../theory/reference';
import {
  codesOf,
  dense,
  distance,
  fit,
  inner,
  meanOf,
  PLAIN,
  planted,
  withDesign,
} from './support';

describe('AMP', () => {
  const [n, p, k, alpha, rounds] = [500, 1000, 100, 1.5, 6];
  const model = { delta: n / p, epsilon: k / p, effects: [{ value: 5, weight: 1 }], sigma: 0.5 };
  const predicted = ampIterates(model, alpha, rounds);

  /** The mean squared error after each round, over a few designs, at the predicted thresholds. */
  function errors(keepOnsagerTerm) {
    const runs = draw(4, (seed) => {
      const data = planted(seed, n, p, { k, effect: 5 / Math.sqrt(n), sigma: 0.5 });
      data.x = data.x.map((entry) => entry / Math.sqrt(n));
      return withDesign(data, (design, arena) => {
        const passing = new MessagePassing(arena, design);
        return predicted.map(({ tau }) => {
          passing.threshold = alpha * tau;
          passing.iterate(0);
          if (!keepOnsagerTerm) {
            passing.z.set(passing.residual);
          }
          const error = dense(passing, p).map((value, j) => value - (j < k ? 5 : 0));
          return inner(error, error) / p;
        });
      });
    });
    return predicted.map(({ mse }, round) => meanOf(runs.map((run) => run[round])) / mse);
  }

  it('follows state evolution, which it does not without Onsager’s term', () => {
    const ones = draw(rounds, () => 1);
    expect(predicted[rounds - 1].mse).toBeLessThan(predicted[0].mse / 2);
    expect(distance(errors(true), ones)).toBeLessThan(0.15);
    expect(distance(errors(false), ones)).toBeGreaterThan(0.5);
  });

  it('reaches the exact Lasso at every λ of its grid', () => {
    const data = planted(1, 200, 400, { k: 20, sigma: 1 });
    const path = fit('amp:points=15,minRatio=0.05', data, PLAIN);
    const exact = fitPath(data, PLAIN, { minRatio: 0.04 });
    expect([path.steps.length, path.notices]).toEqual([15, []]);
    for (const { lambda, fit: solution } of path.steps.slice(1)) {
      expect(solution.coefficients.columns).toEqual(fitAt(exact, lambda).coefficients.columns);
      expect(distance(dense(solution, 400), dense(fitAt(exact, lambda), 400))).toBeLessThan(1e-7);
    }
  });

  it('says that it does not converge on strongly correlated columns', () => {
    const data = planted(2, 100, 30);
    data.x = data.x.map((entry, at) => entry + 3 * data.y[at % 100]);
    const path = fit('amp', data);
    expect(path.end.reason).toBe('not-converged');
    expect(codesOf(path)).toContain('not-converged');
    expect(() => fit('amp', data, undefined, { lambdas: [path.end.lambda / 2] })).toThrow(
      /path ends at/,
    );
  });
});
