import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  boundaryCurve,
  boundaryFdp,
  boundaryThreshold,
  largestFdp,
} from '../../../src/theory/boundary';
import { normalDensity, upperTail } from '../../../src/theory/normal';
import { criticalEpsilon, maxTpp } from '../../../src/theory/phase-transition';
import { expectRelative, referenceRows } from './reference';

const powerOfTen = (min, max) => fc.double({ min, max, noNaN: true }).map((power) => 10 ** power);
const ordinaryRegime = fc.record({ delta: powerOfTen(-2, 1), epsilon: powerOfTen(-2, -0.02) });
const m = (t) => (1 + t * t) * upperTail(t) - t * normalDensity(t);

describe('the boundary q*', () => {
  it.each(referenceRows('boundary.csv'))('at δ = $delta, ε = $epsilon, TPP $tpp', (row) => {
    expectRelative(maxTpp(row), row.max_tpp, 1e-12);
    expectRelative(boundaryThreshold(row, row.tpp), row.t_star, 1e-12);
    expectRelative(boundaryFdp(row, row.tpp), row.q_star, 1e-10);
  });

  it('takes the largest root of the equation as the paper prints it', () => {
    const share = fc.double({ min: 0.02, max: 0.99, noNaN: true });
    const property = fc.property(ordinaryRegime, share, ({ delta, epsilon }, part) => {
      const tpp = part * maxTpp({ delta, epsilon });
      const gap = (t) =>
        (2 * (1 - epsilon) * m(t) + epsilon * (1 + t * t) - delta) /
          (epsilon * ((1 + t * t) * (1 - 2 * upperTail(t)) + 2 * t * normalDensity(t))) -
        (1 - tpp) / (1 - 2 * upperTail(t));
      const root = boundaryThreshold({ delta, epsilon }, tpp);
      expect(Math.abs(gap(root))).toBeLessThan(1e-10);
      for (let t = root * 1.001; t < root * 20; t *= 1.2) {
        expect(gap(t)).toBeGreaterThan(0);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('rises from 0 and stays inside the attainable region, for extreme δ and ε too', () => {
    const deltas = [1e-300, 1e-30, 1e-6, 0.3, 1 - 1e-15, 1, 1 + 1e-15, 50, 1e30, 1e300];
    for (const delta of deltas) {
      for (const epsilon of [1e-300, 1e-30, 1e-6, 0.15, 0.999, 1 - 1e-12]) {
        const curve = boundaryCurve({ delta, epsilon }, 40);
        const faults = curve.filter(
          ({ tpp, fdp }, index) =>
            !(fdp >= (curve[index - 1]?.fdp ?? 0) * (1 - 1e-9)) ||
            !(fdp <= largestFdp({ delta, epsilon }, tpp) + 1e-9),
        );
        expect(curve[0]).toEqual({ tpp: 0, fdp: 0 });
        expect(faults, `δ = ${delta}, ε = ${epsilon}`).toEqual([]);
      }
    }
  });

  it('ends, past the transition, where n columns are selected', () => {
    const regime = { delta: 0.3, epsilon: 0.15 };
    const { tpp, fdp } = boundaryCurve(regime).at(-1);
    expectRelative((regime.epsilon * tpp) / (1 - fdp), regime.delta, 1e-12);
    expectRelative(boundaryFdp(regime, 0.679104715798517), fdp, 1e-12);
  });

  it.each([
    [{ delta: 0, epsilon: 0.1 }, 0.5, /δ.*above 0/],
    [{ delta: NaN, epsilon: 0.1 }, 0.5, /δ.*above 0/],
    [{ delta: 1, epsilon: 0 }, 0.5, /ε.*between 0 and 1/],
    [{ delta: 1, epsilon: 1 }, 0.5, /ε.*between 0 and 1/],
    [{ delta: 1, epsilon: 0.1 }, -0.1, /between 0 and 1/],
    [{ delta: 0.3, epsilon: 0.15 }, 0.68, /between 0 and 0\.6791/],
  ])('refuses %o at TPP %d with the allowed range', (regime, tpp, message) => {
    expect(() => boundaryFdp(regime, tpp)).toThrow(message);
  });
});

describe('the Donoho–Tanner transition', () => {
  it.each([1e-8, 1e-3, 0.1, 0.5, 0.9, 0.999])(
    'is the maximum that defines it, at δ = %d',
    (delta) => {
      const ratio = (t) => (delta - 2 * m(t)) / (1 + t * t - 2 * m(t));
      let best = 1;
      for (const step of [1e-2, 1e-4, 1e-6]) {
        const grid = Array.from({ length: 1400 }, (_, index) => best + (index - 700) * step);
        best = grid.filter((t) => t > 1e-3).reduce((a, b) => (ratio(b) > ratio(a) ? b : a));
      }
      expectRelative(criticalEpsilon(delta), ratio(best), 1e-9);
    },
  );

  it('gives the largest TPP by the paper’s formula', () => {
    const property = fc.property(ordinaryRegime, ({ delta, epsilon }) => {
      const critical = criticalEpsilon(delta);
      const lost = ((1 - delta) * (epsilon - critical)) / (epsilon * (1 - critical));
      expectRelative(maxTpp({ delta, epsilon }), epsilon <= critical ? 1 : 1 - lost, 1e-11);
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });
});
