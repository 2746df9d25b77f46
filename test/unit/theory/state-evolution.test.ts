import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { attainingEffects, boundaryFdp, largestFdp } from '../../../src/theory/boundary';
import { predictedSignalsBeforeFirstFalse } from '../../../src/theory/first-false';
import { marginalCurve } from '../../../src/theory/marginal';
import { normalDensity, upperQuantile, upperTail } from '../../../src/theory/normal';
import { maxTpp } from '../../../src/theory/phase-transition';
import { priorCurve, priorPath, priorPointsAt } from '../../../src/theory/prior-curve';
import { risk } from '../../../src/theory/soft-threshold';
import { ampIterates, expectRelative, referenceRows } from './reference';

const equal = (value) => [{ value, weight: 1 }];
const fixedPoint = (model, alpha) => priorPath(model).at(alpha);
const powerOfTen = (min, max) =>
  fc.integer({ min: 100 * min, max: 100 * max }).map((power) => 10 ** (power / 100));

const anyModel = fc.record({
  delta: fc.oneof(powerOfTen(-4, 3), fc.constant(1)),
  epsilon: fc.oneof(powerOfTen(-6, -1), powerOfTen(-1, -0.01)),
  sigma: fc.oneof(powerOfTen(-8, 4), fc.constant(0)),
  effects: fc.array(fc.record({ value: powerOfTen(-6, 6), weight: powerOfTen(-3, 0) }), {
    minLength: 1,
    maxLength: 3,
  }),
});

function modelOf(row) {
  const effects = row.effects.split(' ').map((pair) => {
    const [value, weight] = pair.split(':').map(Number);
    return { value, weight };
  });
  return { delta: row.delta, epsilon: row.epsilon, sigma: row.sigma, effects };
}

describe('state evolution', () => {
  it.each(referenceRows('state-evolution.csv'))('for $effects at α = $alpha', (row) => {
    const model = modelOf(row);
    const [byTpp] = priorPointsAt(model, [row.tpp]);
    const points = [fixedPoint(model, row.alpha), byTpp];
    for (const point of points) {
      for (const key of ['alpha', 'tau', 'lambda', 'tpp', 'fdp', 'mse']) {
        expectRelative(point[key], row[key], 1e-9);
      }
    }
  });

  it.each([
    [0, 1],
    [1.5, 0],
    [2, 0.7],
    [2, 5],
    [6, 0.01],
  ])('has the risk that integration gives, at α = %d and x = %d', (alpha, x) => {
    const step = 1e-4;
    let sum = 0;
    for (let z = -12 + step / 2; z < 12; z += step) {
      const estimate = Math.sign(x + z) * Math.max(Math.abs(x + z) - alpha, 0);
      sum += (estimate - x) ** 2 * normalDensity(z) * step;
    }
    expectRelative(risk(alpha, x), sum, 1e-7);
  });

  it('is the limit of AMP’s iterates', () => {
    const model = { delta: 0.5, epsilon: 0.1, sigma: 1, effects: equal(4), columnNorm: 3 };
    const iterates = ampIterates(model, 1.5, 200);
    expectRelative(iterates[0].tau, Math.sqrt(1 + (0.1 * 144) / 0.5), 1e-14);
    expectRelative(iterates[1].tau ** 2, 1 + (9 * iterates[0].mse) / 0.5, 1e-14);
    expectRelative(iterates.at(-1).mse, fixedPoint(model, 1.5).mse, 1e-12);
  });

  it('follows the scale of the columns and of the response', () => {
    const base = { delta: 0.8, epsilon: 0.1, sigma: 1, effects: equal(6) };
    const plain = fixedPoint(base, 2);
    const wide = fixedPoint({ ...base, effects: equal(-2), columnNorm: 3 }, 2);
    const tiny = fixedPoint({ ...base, effects: equal(6e-100), sigma: 1e-100 }, 2);
    expectRelative(wide.lambda, 3 * plain.lambda, 1e-13);
    expectRelative(wide.mse, plain.mse / 9, 1e-13);
    expectRelative(tiny.lambda, 1e-100 * plain.lambda, 1e-13);
    expectRelative(tiny.fdp, plain.fdp, 1e-13);
  });
});

describe('the curve of a prior', () => {
  it('runs without gaps through the attainable region, to λ = 0', () => {
    const property = fc.property(anyModel, (model) => {
      const curve = priorCurve(model);
      const limit = maxTpp(model);
      const faults = curve.filter(({ tpp, fdp, lambda }, index) => {
        const before = curve[index - 1] ?? { tpp: 0, fdp, lambda: Infinity };
        return !(
          tpp <= limit * (1 + 1e-9) &&
          fdp >= boundaryFdp(model, Math.min(tpp, limit)) * (1 - 1e-6) - 1e-300 &&
          fdp <= largestFdp(model, tpp) + 1e-9 &&
          lambda >= 0 &&
          lambda <= before.lambda * (1 + 1e-6) &&
          Math.hypot(tpp - before.tpp, fdp - before.fdp) < 0.025
        );
      });
      expect(faults).toEqual([]);
      expect(curve.at(-1).lambda).toBe(0);
      expect(curve.length).toBeLessThan(600);
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });

  it('ends at least squares when there are more rows than columns', () => {
    const end = priorCurve({ delta: 3, epsilon: 0.1, sigma: 2, effects: equal(1) }).at(-1);
    expect(end).toMatchObject({ tpp: 1, fdp: 0.9 });
    expectRelative(end.mse, (4 * 3) / (3 - 1), 1e-12);
  });

  it('ends at exact recovery without noise, below the transition', () => {
    const model = { delta: 0.5, epsilon: 0.15, sigma: 0, effects: equal(1) };
    const [end] = priorPointsAt(model, [1]);
    expect(end).toMatchObject({ tpp: 1, lambda: 0, mse: 0 });
    expectRelative(end.fdp, 0.468643490586367, 1e-12);
  });

  it('gives the first crossing when the TPP turns back, and null past its peak', () => {
    const model = { delta: 0.5, epsilon: 0.05, sigma: 1, effects: equal(4) };
    const path = priorPath(model);
    const scan = Array.from({ length: 4000 }, (_, index) => path.at(3 - index / 2000));
    const curve = priorCurve(model);
    const peak = Math.max(...curve.map(({ tpp }) => tpp));
    const between = (peak + curve.at(-1).tpp) / 2;
    const [crossing, past, full] = priorPointsAt(model, [between, peak + 1e-9, 1]);

    expect(peak).toBeGreaterThan(curve.at(-1).tpp + 0.01);
    expect(peak).toBeGreaterThanOrEqual(Math.max(...scan.map(({ tpp }) => tpp)));
    expect(crossing.alpha).toBeCloseTo(scan.find(({ tpp }) => tpp >= between).alpha, 2);
    expect([past, full]).toEqual([null, null]);
  });

  it.each([
    [{ delta: 1, epsilon: 0.2 }, 0.5],
    [{ delta: 0.5, epsilon: 0.15 }, 1],
    [{ delta: 0.3, epsilon: 0.15 }, 0.6],
  ])('touches q* with the two-point prior, for %o at TPP %d', (regime, tpp) => {
    const effects = attainingEffects(regime, tpp);
    const [point] = priorPointsAt({ ...regime, effects, sigma: 0 }, [tpp]);
    expectRelative(point.fdp, boundaryFdp(regime, tpp), 1e-4);
  });
});

describe('the first false discovery', () => {
  it.each([
    { n: 1010, k: 200, effect: 4 * Math.sqrt(1010), expected: 32.5 },
    { n: 250, k: 18, effect: 9.29, expected: 13.0 },
    { n: 1000, k: 50, effect: 50, expected: 49.8 },
    { n: 1000, k: 75, effect: 50, expected: 67.2 },
    { n: 1000, k: 100, effect: 50, expected: 60.7 },
    { n: 1000, k: 150, effect: 50, expected: 40.7 },
  ])('comes after $expected of $k signals', ({ n, k, effect, expected }) => {
    const model = { delta: n / 1000, epsilon: k / 1000, sigma: 1, effects: equal(effect) };
    expect(Math.abs(predictedSignalsBeforeFirstFalse(model, 1000) - expected)).toBeLessThan(0.06);
  });
});

describe('marginal regression', () => {
  it('separates N(M, M²k/n) from N(0, M²k/n), as section 4 has it', () => {
    const curve = marginalCurve({ delta: 1, epsilon: 0.25, sigma: 0, effects: equal(7) });
    for (const { tpp, fdp } of curve) {
      const threshold = upperQuantile((0.25 * tpp * fdp) / (1 - fdp) / 0.75 / 2);
      expectRelative(tpp, upperTail(threshold - 2) + upperTail(threshold + 2), 1e-9);
    }
    expect(curve.at(-1)).toMatchObject({ tpp: 1, fdp: 0.75 });
  });
});
