import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../../src/experiments/results/summary';
import { BestSubsets } from '../../../src/methods/subsets/best-subsets';
import { proveBest } from '../../../src/methods/subsets/branch-and-bound';
import { Budget } from '../../../src/methods/subsets/budget';
import { noiseLevel } from '../../../src/methods/subsets/noise-level';
import { pathExtent } from '../../../src/reports/path/sentences';
import { planOf, simulate } from '../experiments/support';
import { columnOf, dataOf, draw } from '../solvers/designs';
import {
  codesOf,
  fit,
  inner,
  leastSquaresOn,
  meanOf,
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

function chosenSizes({ selections }) {
  return Object.fromEntries(selections.map(({ rule, support }) => [rule, support.length]));
}

function provedSizes({ steps }) {
  return steps.filter(({ proved }) => proved).map(({ size }) => size);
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
        withDesign(data, (design) => proveBest(new Budget(10, () => {}), design, all, unknown));
        for (const size of sizes) {
          const least = Math.min(
            ...subsetsOf(all, size).map((subset) => leastSquaresOn(data, subset).rss),
          );
          expect(leastSquaresOn(data, unknown[size].columns).rss).toBeCloseTo(least, 8);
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
      const { steps, selections } = fit(method, data);
      const best = prices.map((price) => {
        const scores = steps.map((step, size) => loss(rssOf(data, step)) + price * size);
        return scores.indexOf(Math.min(...scores));
      });
      expect(selections.map(({ rule, support }) => [rule, support.length])).toEqual(
        ['aic', 'bic', 'ric'].map((rule, k) => [rule, best[k]]),
      );
      expect(best[0]).toBeGreaterThan(best[2]);
    }
  });

  it('says when a criterion stops at the largest size that the user allowed', () => {
    expect(codesOf(fit('l0:maxSize=2', planted(6, 50, 14)))).toEqual(['criterion-at-limit']);
  });

  it('keeps unpenalised columns in every subset', () => {
    const data = planted(7, 30, 6, { family: 'correlated' });
    const { steps } = fit('l0', data, { ...USUAL, penaltyFactors: [1, 1, 1, 1, 1, 0] });
    const all = subsetsOf([0, 1, 2, 3, 4], 2).map((pair) => leastSquaresOn(data, [...pair, 5]).rss);
    expect(rssOf(data, steps[2])).toBeCloseTo(Math.min(...all), 9);
  });
});

describe('the budget', () => {
  const equalEffects = planted(1, 100, 26, { k: 26, effect: 5 });

  it('proves small and large sizes first, and only what is true', () => {
    const whole = fit('l0', equalEffects);
    const cut = fit('l0:budget=0.01', equalEffects);
    expect(provedSizes(whole)).toEqual(draw(27, (size) => size));
    expect(pathExtent(whole)).toMatch(/Each is proved the best of its size\.$/);

    const proved = provedSizes(cut);
    expect(proved).toEqual(expect.arrayContaining([1, 2, 3, 4, 24, 25, 26]));
    expect(proved).not.toContain(13);
    for (const size of proved) {
      expect(cut.steps[size].fit.coefficients.columns).toEqual(
        whole.steps[size].fit.coefficients.columns,
      );
    }
    expect(cut.label).toBe('Best subset (partly proved, budget = 0.01)');
    expect(pathExtent(cut)).toMatch(/Only sizes 1 to \d+ and \d+ to 26 are proved best\.$/);
    expect(provedSizes(fit('l0:budget=0.03', equalEffects)).length).toBeGreaterThan(proved.length);
    expect(fit('l0:budget=0.01', equalEffects)).toEqual(cut);
  });

  it.each(['gaussian', 'correlated', 'genotypes', 'deficient'])(
    'calls no subset proved that enumeration beats, on %s designs',
    (family) => {
      const all = draw(11, (j) => j);
      let unproved = 0;
      for (let seed = 0; seed < 3; seed++) {
        const data = planted(seed, [30, 9, 14][seed], 11, { family, k: 11 });
        const least = draw(12, (size) =>
          Math.min(...subsetsOf(all, size).map((subset) => leastSquaresOn(data, subset).rss)),
        );
        for (const budget of [2e-5, 4e-5, 6e-5, 1e-4, 2e-4]) {
          const path = fit(`l0:budget=${budget}`, data);
          unproved += path.steps.length - provedSizes(path).length;
          for (const size of provedSizes(path)) {
            expect(rssOf(data, path.steps[size])).toBeCloseTo(least[size], 7);
          }
        }
      }
      expect(unproved).toBeGreaterThan(0);
    },
  );

  it.each([
    ['equal effects', 100, 40, 40],
    ['more columns than rows', 30, 40, 3],
    ['a square table', 300, 300, 20],
    ['a wide table', 100, 3000, 5],
    ['a tall table', 20_000, 60, 5],
  ])('holds for %s', (_, n, p, k) => {
    withDesign(planted(1, n, p, { k }), (design, arena) => {
      const budget = new Budget(0.05, () => {});
      new BestSubsets({ arena, monitor() {} }, design, budget).extendTo(p);
      expect(Math.abs(budget.left)).toBeLessThan(0.4 * 0.05e9);
    });
  });

  it('ends a heuristic with its reason, and offers no criterion that it cut off', () => {
    const data = planted(2, 300, 200, { k: 10 });
    const [whole, cut] = [fit('l0:sigma=1', data), fit('l0:sigma=1,budget=0.0015', data)];
    expect(cut.end.reason).toBe('budget');
    expect(cut.steps.length).toBeLessThan(chosenSizes(whole).aic);
    expect(chosenSizes(cut)).toEqual({ ...chosenSizes(whole), aic: undefined });
    expect(codesOf(cut)).toEqual(['heuristic', 'budget-spent', 'criterion-cut-off']);
    expect(pathExtent(cut)).toMatch(/where the budget ended the search\. Only size 1 is proved/);
  });

  const hard = { design: { n: 100, p: 40 }, signal: { k: 36, effects: [{ value: 50 }] } };

  it('shows in an experiment’s label, with the sizes proved in every replicate', async () => {
    const keys = { ...hard, methods: [{ name: 'l0', budget: 0.02 }], replicates: 3 };
    const { findings, report } = await simulate(keys);
    expect(findings[0].label).toMatch(/partly proved/);
    const { message } = (await report()).notices.find(({ code }) => code === 'partly-proved');
    expect(message).toMatch(/up to [3-6] variables are proved best in every replicate/);
  });

  it('leaves an experiment a bound where it ends a replicate', async () => {
    const { runs, report } = await simulate({
      design: { n: 200, p: 200 },
      signal: { k: 40, effects: [{ value: 50 }] },
      methods: [{ name: 'l0', budget: 0.001 }],
      replicates: 2,
    });
    expect(runs[0].cuts.map(({ reason }) => reason)).toEqual(['budget', 'budget']);
    const { message } = (await report()).notices.find(({ code }) => code === 'cut-short');
    expect(message).toMatch(/where its budget ran out in 2 of 2 replicates/);
  });

  it('is what the preview expects of a hard replicate, and not of an easy one', async () => {
    const secondsOf = async (keys) =>
      (await planOf({ methods: ['l0'], replicates: 100, ...keys })).estimate.seconds / 100;
    const few = { k: 4, effects: [{ value: 5 }] };
    expect(await secondsOf(hard)).toBeCloseTo(10, 1);
    expect(await secondsOf({ design: { n: 30, p: 40 }, signal: few })).toBeCloseTo(10, 1);
    expect(await secondsOf({ design: { n: 2000, p: 2000 }, signal: few })).toBeCloseTo(10, 1);
    expect(await secondsOf({ design: { n: 100, p: 20 }, signal: few })).toBeLessThan(0.01);
  });
});

describe('the default largest size', () => {
  it.each(['l0', 'l0:sigma=1'])('does not shape the choices of %s', (method) => {
    const data = planted(3, 100, 70, { k: 60, effect: 5 });
    const sizes = chosenSizes(fit(method, data));
    expect(sizes).toEqual(
      chosenSizes(fit(`${method}${method === 'l0' ? ':' : ','}maxSize=70`, data)),
    );
    expect(sizes.ric).toBe(60);
  });

  it('does not end a path on data before it holds the true variables', () => {
    const wide = planted(3, 40, 60, { k: 3 });
    const last = fit('l0', wide).steps.at(-1).fit.coefficients.columns;
    const missed = Int32Array.of(draw(60, (j) => j).find((j) => !last.includes(j)));
    expect(fit('l0', wide).end.reason).toBe('max-size');
    expect(fit('l0', wide, USUAL, { reach: { columns: missed } }).end.reason).toBe('complete');
  });

  it('does not end an experiment’s path before full power', async () => {
    const { runs } = await simulate({
      design: { n: 80, p: 60 },
      signal: { k: 10, effects: [{ value: 0.5 }] },
      methods: ['l0'],
      replicates: 10,
    });
    const { count, mean } = summaryOf(runs[0], 'fdpAtFullPower');
    expect(count).toBe(10);
    // Ten signals among 40 variables, which is n/2, are an FDP of 3/4.
    expect(mean).toBeGreaterThan(0.75);
  });
});

describe('criteria without σ, with p near n', () => {
  it('choose a small model for one signal among 25 variables on 30 rows', () => {
    const text = readFileSync('test/fixtures/faults/l0-near.csv', 'utf8');
    const rows = text.trim().split('\n').slice(1);
    const columns = draw(26, (j) => rows.map((row) => Number(row.split(',')[j])));
    const path = fit('l0', dataOf(columns.slice(0, 25), columns[25]));
    expect(chosenSizes(path)).toEqual({ aic: 4, bic: 1, ric: 1 });
    expect(codesOf(path)).toEqual(['sigma-estimated']);
  });

  const shapes = [
    [30, 25, 0, 0],
    [30, 25, 1, 6],
    [30, 25, 18, 60],
    [30, 30, 5, 30],
    [60, 50, 5, 8],
    [60, 50, 35, 30],
    [100, 100, 15, 30],
    [50, 500, 3, 8],
  ];
  it.each(shapes)('choose as if they knew σ: n = %i, p = %i, k = %i, z = %i', (n, p, k, z) => {
    const gaps = draw(12, (seed) => {
      const data = planted(seed, n, p, { k, effect: z / Math.sqrt(n) });
      const known = chosenSizes(fit('l0:budget=0.05,sigma=1', data));
      const estimated = chosenSizes(fit('l0:budget=0.05', data));
      expect(Math.abs(estimated.ric - k)).toBeLessThanOrEqual(3);
      return meanOf(Object.keys(estimated).map((rule) => Math.abs(estimated[rule] - known[rule])));
    });
    expect(meanOf(gaps)).toBeLessThan(1.5);
  });

  it('err towards small models when the signals are weak', () => {
    for (let seed = 0; seed < 20; seed++) {
      const { bic, ric } = chosenSizes(fit('l0', planted(seed, 30, 25, { k: 5, effect: 0.5 })));
      expect([bic <= 7, ric <= 5]).toEqual([true, true]);
    }
  });

  it.each([
    [30, 25, ['aic', 'bic', 'ric']],
    [30, 30, ['bic', 'ric']],
    [50, 500, ['ric']],
  ])('decline where their penalty would fit the noise: %i x %i leaves %j', (n, p, rules) => {
    const path = fit('l0:budget=0.05', planted(1, n, p));
    expect(Object.keys(chosenSizes(path))).toEqual(rules);
    expect(codesOf(path).includes('criteria-saturated')).toBe(rules.length < 3);
  });

  it('choose the true model when there is no noise', () => {
    const path = fit('l0', planted(4, 60, 100, { k: 8, sigma: 0 }));
    expect(chosenSizes(path)).toEqual({ aic: 8, bic: 8, ric: 8 });
  });

  it('take σ from the smallest subset that is not beaten', () => {
    expect(noiseLevel([100, 95, 18, 16, 15], 10, 20)).toEqual({ size: 2, variance: 1 });
    // One of ten null columns often takes a quarter of the RSS.
    expect(noiseLevel([100, 75, 60], 10, 20)).toEqual({ size: 0, variance: 5 });
  });
});
