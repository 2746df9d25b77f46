import { describe, expect, it } from 'vitest';
import { proveBest } from '../../../src/solvers/methods/subsets/branch-and-bound';
import { columnOf, dataOf, draw } from '../solvers/designs';
import {
  codesOf,
  fit,
  inner,
  leastSquaresOn,
  planted,
  residualOf,
  subsetsOf,
  USUAL,
  withDesign,
} from './support';

const SEEDS = Number(process.env.METHOD_SEEDS ?? 25) / 8;

function rssOf(data, { fit: solution }) {
  const residual = residualOf(data, solution);
  return inner(residual, residual);
}

describe('best subset', () => {
  it.each(['gaussian', 'correlated', 'genotypes', 'rare', 'deficient'])(
    'agrees with enumeration on %s designs',
    (family) => {
      for (let seed = 0; seed < SEEDS; seed++) {
        const data = planted(seed, [14, 7, 25][seed % 3], 8, { family, sigma: 3 });
        const path = fit('l0', data);
        expect([path.label, path.end.reason]).toEqual(['Best subset', 'complete']);
        for (let size = 0; size <= Math.min(8, data.n - 1); size++) {
          const all = subsetsOf(
            draw(8, (j) => j),
            size,
          ).map((subset) => leastSquaresOn(data, subset).rss);
          expect(rssOf(data, path.steps[size] ?? path.end), `seed ${seed}`).toBeCloseTo(
            Math.min(...all),
            7,
          );
        }
      }
    },
  );

  it.each(['gaussian', 'correlated', 'genotypes'])(
    'needs no good start on %s designs',
    (family) => {
      for (const [p, sizes] of [
        [9, draw(9, (k) => k + 1)],
        [22, [1, 2, 20, 21]],
      ]) {
        const raw = planted(p, 60, p, { family, k: p, effect: 0.3 });
        const centred = (values) =>
          values.map((value) => value - values.reduce((a, b) => a + b) / 60);
        const all = draw(p, (j) => j);
        const data = dataOf(
          all.map((j) => centred(columnOf(raw, j))),
          centred(raw.y),
        );
        const unknown = draw(p + 1, () => ({ columns: [], rss: Infinity }));
        const subsets = withDesign(data, (design) =>
          proveBest({ monitor() {} }, design, all, unknown),
        );
        for (const size of sizes) {
          const least = Math.min(
            ...subsetsOf(all, size).map((subset) => leastSquaresOn(data, subset).rss),
          );
          expect(leastSquaresOn(data, subsets[size]).rss).toBeCloseTo(least, 8);
        }
      }
    },
  );

  it('is exact with more columns than rows, by default up to half the rows', () => {
    const data = planted(8, 7, 28);
    const { label, steps, end } = fit('l0', data);
    expect([label, steps.length, end.reason]).toEqual(['Best subset', 4, 'max-size']);
    const triples = subsetsOf(
      draw(28, (j) => j),
      3,
    ).map((triple) => leastSquaresOn(data, triple).rss);
    expect(rssOf(data, steps[3])).toBeCloseTo(Math.min(...triples), 8);
  });

  it('finds a subset that no greedy step or swap leads to', () => {
    const data = planted(1, 60, 18, { k: 0 });
    const { n, x, y } = data;
    // The response is the small sum of the last three columns.
    y.forEach((value, i) => (x[17 * n + i] = 0.01 * value - x[16 * n + i] - x[15 * n + i]));
    const path = fit('l0:maxSize=3', data);
    expect([...path.steps[3].fit.coefficients.columns]).toEqual([15, 16, 17]);
  });

  it('is exact at 40 variables, and a labelled heuristic at 41', () => {
    const wider = planted(2, 100, 41, { k: 10, effect: 0.5 });
    const data = { ...wider, p: 40, names: wider.names.slice(0, 40) };
    const exact = fit('l0', data);
    expect([exact.label, exact.steps.length]).toEqual(['Best subset', 41]);
    const pairs = subsetsOf(
      draw(40, (j) => j),
      2,
    ).map((pair) => leastSquaresOn(data, pair).rss);
    expect(rssOf(data, exact.steps[2])).toBeCloseTo(Math.min(...pairs), 8);
    expect(fit('l0', wider).label).toBe('Best subset (heuristic)');
  });

  it('leaves no swap that helps, when it is a heuristic', () => {
    const data = planted(3, 40, 45, { k: 8, family: 'correlated' });
    const { steps, end } = fit('l0:maxSize=6', data);
    expect(end.reason).toBe('max-size');
    const subset = [...steps[5].fit.coefficients.columns];
    const swapped = subset.flatMap((_, k) =>
      draw(45, (j) => leastSquaresOn(data, subset.with(k, j)).rss),
    );
    expect(rssOf(data, steps[5])).toBeCloseTo(Math.min(...swapped), 8);
  });

  it('stops at the true support when there is no noise', () => {
    const { steps, end } = fit('l0', planted(4, 60, 100, { k: 8, sigma: 0 }));
    expect([steps.length, end.reason]).toEqual([9, 'complete']);
    expect([...end.fit.coefficients.columns]).toEqual(draw(8, (j) => j));
  });

  it('marks the minima of AIC, BIC and RIC', () => {
    const data = planted(5, 50, 20, { k: 8, effect: 0.35 });
    const prices = [2, Math.log(50), 2 * Math.log(20)];
    const losses = { l0: (rss) => 50 * Math.log(rss), 'l0:sigma=0.8': (rss) => rss / 0.64 };
    for (const [method, loss] of Object.entries(losses)) {
      const { steps, marks } = fit(method, data);
      const best = prices.map((price) => {
        const scores = steps.map((step, size) => loss(rssOf(data, step)) + price * size);
        return scores.indexOf(Math.min(...scores));
      });
      expect(marks).toEqual(['AIC', 'BIC', 'RIC'].map((label, k) => ({ label, step: best[k] })));
      expect(best[0]).toBeGreaterThan(best[2]);
    }
  });

  it('says when the criteria cannot be trusted', () => {
    expect(codesOf(fit('l0', planted(6, 12, 14)))).toContain('criteria-saturated');
    expect(codesOf(fit('l0:maxSize=2', planted(6, 50, 14)))).toEqual(['criterion-at-limit']);
  });

  it('keeps unpenalised columns in every subset', () => {
    const data = planted(7, 30, 6, { family: 'correlated' });
    const { steps } = fit('l0', data, { ...USUAL, penaltyFactors: [1, 1, 1, 1, 1, 0] });
    const all = subsetsOf([0, 1, 2, 3, 4], 2).map((pair) => leastSquaresOn(data, [...pair, 5]).rss);
    expect(rssOf(data, steps[2])).toBeCloseTo(Math.min(...all), 9);
  });
});
