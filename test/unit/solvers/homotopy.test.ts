import { describe, expect, it } from 'vitest';
import { CancelledError } from '../../../src/model/core/errors';
import { fitMethod } from '../../../src/methods/on-data';
import { Random } from '../../../src/numerics/random';
import { withSecondCore } from '../../../src/numerics/second-core';
import { fitAt } from '../../../src/model/path/fit-at';
import { fitPath } from '../../../src/solvers/data-path';
import { checkpoints, dataOf, draw, FAMILIES, kktChecker, randomProblem } from './designs';

/** Raise it for a longer search. */
const ROUNDS = Number(process.env.LASSO_LENS_ROUNDS ?? 1);
const DEFAULTS = { intercept: true, standardize: true };

function expectExact(data, settings, label, path = fitPath(data, settings)) {
  const violation = kktChecker(data, settings);
  const worst = Math.max(...checkpoints(path).map((at) => violation(fitAt(path, at), at)));
  expect(worst, label).toBeLessThanOrEqual(1e-9);
  return path;
}

/** The entries and exits must add up to the nonzero coefficients inside each segment. */
function expectConsistentSupports(path, label) {
  const support = new Set();
  path.steps.forEach(({ lambda, entered, left }, k) => {
    left.forEach((j) => support.delete(j));
    entered.forEach((j) => support.add(j));
    const next = (path.steps[k + 1] ?? path.end).lambda;
    const { columns } = fitAt(path, (lambda + next) / 2).coefficients;
    expect([...columns].join(), label).toBe([...support].sort((a, b) => a - b).join());
    expect(next, label).toBeLessThan(lambda);
  });
}

describe.each(Object.keys(FAMILIES))('%s designs', (family) => {
  it.each([
    ['tiny', 300, [8, 12]],
    ['small', 100, [24, 40]],
    ['wide', 15, [20, 900]],
    ['middling', 3, [120, 400]],
    ['tall', 2, [900, 150]],
  ])('%s ones are exact down to λ = 0', (_, count, size) => {
    for (let seed = 0; seed < count * ROUNDS; seed++) {
      const { data, settings } = randomProblem(family, seed, size);
      const path = expectExact(data, settings, `seed ${seed}`);
      expect(path.end, `seed ${seed}`).toMatchObject({ lambda: 0, reason: 'complete' });
      expect(fitAt(path, 0).coefficients.columns.length).toBeLessThanOrEqual(
        data.n - settings.intercept,
      );
      if (family !== 'mixedUnits') {
        expectConsistentSupports(path, `seed ${seed}`);
      }
    }
  });

  it('are exact with penalty factors and unpenalised columns', () => {
    for (let seed = 0; seed < 100 * ROUNDS; seed++) {
      const { data, settings, random } = randomProblem(family, seed, [16, 12]);
      const penaltyFactors = draw(data.p, () => [0, 0.5, 1, 1, 3][random.integer(5)]);
      const path = expectExact(data, { ...settings, penaltyFactors }, `seed ${seed}`);
      expect(path.end.reason).toBe('complete');
    }
  });
});

describe('the path', () => {
  const random = new Random(1, 'design');
  const columns = FAMILIES.correlated(random, 30, 50);
  const y = draw(30, (i) => columns[0][i] - columns[20][i] + random.normal());
  const data = dataOf(columns, y);
  const events = (path) => path.steps.map(({ entered, left }) => [entered, left]);

  it.each([1e-12, 1e12])('scales with data in units of %s', (unit) => {
    const settings = { intercept: true, standardize: false };
    const scale = (values) => values.map((value) => value * unit);
    const plain = fitPath(data, settings);
    const scaled = fitPath(dataOf(columns.map(scale), scale(y)), settings);
    expect(events(scaled)).toEqual(events(plain));
    scaled.steps.forEach(({ lambda }, k) => {
      expect(lambda / unit ** 2 / plain.steps[k].lambda).toBeCloseTo(1, 7);
    });
  });

  it('leaves residuals of mean zero with an intercept', () => {
    const { intercept, coefficients } = fitAt(fitPath(data, DEFAULTS), 0.05);
    const fitted = (i) =>
      coefficients.values.reduce((sum, b, k) => sum + b * columns[coefficients.columns[k]][i], 0);
    expect(y.reduce((sum, value, i) => sum + value - intercept - fitted(i), 0)).toBeCloseTo(0, 10);
  });

  it('stops at the λ asked for, and gives no fit below it', () => {
    const path = expectExact(data, DEFAULTS, '', fitPath(data, DEFAULTS, { minRatio: 0.1 }));
    expect(path.end.reason).toBe('min-lambda');
    expect(path.end.lambda / path.lambdaMax).toBeCloseTo(0.1, 14);
    expect(fitAt(path, 0.09 * path.lambdaMax).position).toBe(path.end.lambda);
  });

  it('with a ridge term is that of the design with rows √ridge·I added', () => {
    const settings = { intercept: false, standardize: false };
    const padded = dataOf(
      columns.map((column, j) => [...column, ...draw(50, (i) => (i === j ? 2 : 0))]),
      [...y, ...draw(50, () => 0)],
    );
    const path = fitPath(data, { ...settings, ridge: 4 });
    const violation = kktChecker(padded, settings);
    for (const lambda of checkpoints(path)) {
      expect(violation(fitAt(path, lambda), (lambda * 30) / 80)).toBeLessThan(1e-9);
    }
    expect(fitAt(path, 0).coefficients.columns).toHaveLength(50);
  });

  it('has the same bits on two cores as on one', () => {
    const large = dataOf(
      FAMILIES.gaussian(random, 120, 9000),
      draw(120, () => random.normal()),
    );
    const alone = fitPath(large, DEFAULTS);
    // The thread takes a moment to start, and until then this one makes every call.
    const fitOnTwoCores = () =>
      withSecondCore((helper) => {
        expect(fitPath(large, DEFAULTS).points).toEqual(alone.points);
        return helper.callsMade;
      });
    const deadline = Date.now() + 60_000;
    while (fitOnTwoCores() < 50) {
      expect(Date.now(), 'the second core takes no calls').toBeLessThan(deadline);
    }
  });

  it('can be cancelled', () => {
    const monitor = (fraction) => {
      if (fraction > 0.3) throw new CancelledError();
    };
    expect(() => fitPath(data, DEFAULTS, { monitor })).toThrow(CancelledError);
  });

  it.each([1e-200, 1e200])('refuses values near %s', (unit) => {
    const extreme = dataOf([columns[0].map((value) => value * unit)], y);
    expect(() => fitPath(extreme, DEFAULTS)).toThrow(/values of x1 are too/);
  });
});

describe('nearly dependent columns', () => {
  it.each([1e-3, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-14])(
    'that are %s apart are exact as far as the path goes, which is far',
    (gap) => {
      for (let seed = 0; seed < 240 * ROUNDS; seed++) {
        const { data, settings, random } = randomProblem('gaussian', seed, [30, 20]);
        const { n, p, x } = data;
        for (let at = n * Math.ceil(p / 2); at < n * p; at++) {
          x[at] = x[at - n * Math.ceil(p / 2)] + gap * random.normal();
        }
        const path = expectExact(data, settings, `seed ${seed}`);
        // In a wide design, two twins can fill the rank while λ is still large.
        const furthest = n > p + 1 ? 1e-3 : 1;
        expect(path.end.lambda, `seed ${seed}`).toBeLessThanOrEqual(furthest * path.lambdaMax);
        const codes = path.notices.map(({ code }) => code);
        expect(codes.includes('uncertified-end')).toBe(path.end.lambda > 0);
      }
    },
  );

  it('from high powers of one variable are exact as far as the path goes', () => {
    const t = draw(60, (i) => i / 59);
    const powers = draw(25, (j) => t.map((value) => value ** (j + 1)));
    const data = dataOf(
      powers,
      t.map((value) => Math.abs(value - 0.4)),
    );
    const path = expectExact(data, DEFAULTS, '');
    expect(path.end.reason).toBe('uncertified');
    expect(() => fitMethod({ name: 'lasso' }, data, DEFAULTS, { lambdas: [0] })).toThrow(
      /too nearly dependent/,
    );
  });
});

it('gives the same fits from the few points that it keeps on request', () => {
  for (let seed = 1; seed <= 40; seed++) {
    const { data, settings, random } = randomProblem('gaussian', seed, [40, 40]);
    const whole = fitPath(data, settings);
    const atKnot = whole.points[random.integer(whole.points.length)].position;
    const lambdas = [random.uniform() * whole.lambdaMax, 0, atKnot, 2 * whole.lambdaMax];
    const { fits, points } = fitPath(data, settings, { lambdas, onlyFits: true });
    expect(fits).toEqual(fitPath(data, settings, { lambdas }).fits);
    expect(points.length).toBeLessThanOrEqual(8);
  }
});
