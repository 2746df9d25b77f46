import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { normalDensity, upperQuantile, upperTail } from '../../../src/theory/normal';
import { maxTpp } from '../../../src/theory/phase-transition';
import {
  allowsTarget,
  bestPriorTpp,
  bestTpp,
  smallestDelta,
  smallestPriorDelta,
} from '../../../src/theory/planning';
import { expectRelative, referenceRows } from './reference';

const percent = (min, max) => fc.integer({ min, max }).map((value) => value / 100);
const equal = (value) => [{ value, weight: 1 }];

describe('planning in the best case', () => {
  it('inverts the reference values, for the TPP and for δ', () => {
    for (const row of referenceRows('boundary.csv')) {
      expectRelative(bestTpp(row, row.q_star), row.tpp, 1e-9);
      expectRelative(
        smallestDelta(row.epsilon, { tpp: row.tpp, fdp: row.q_star }),
        row.delta,
        1e-8,
      );
    }
  });

  it('agrees with the closed form that the target’s threshold gives', () => {
    const [epsilon, tpp, fdp] = [0.1, 0.8, 0.05];
    const t = upperQuantile((epsilon * tpp * fdp) / (1 - fdp) / (1 - epsilon) / 2);
    const nullRisk = 2 * ((1 + t * t) * upperTail(t) - t * normalDensity(t));
    const strong = (epsilon * (tpp - 2 * upperTail(t))) / (1 - 2 * upperTail(t));
    const delta = (1 - strong) * nullRisk + strong * (1 + t * t);
    expectRelative(smallestDelta(epsilon, { tpp, fdp }), delta, 1e-9);
  });

  it('is bound by the Donoho–Tanner limit alone when any FDP will do', () => {
    const regime = { delta: 0.3, epsilon: 0.15 };
    expect(bestTpp(regime, 0.9)).toBe(maxTpp(regime));
    expectRelative(smallestDelta(0.15, { tpp: 0.679104715798517, fdp: 1 }), 0.3, 1e-9);
  });

  it('needs rows in proportion to the signals, however few they are', () => {
    const delta = smallestDelta(1e-30, { tpp: 0.5, fdp: 0.1 });
    expectRelative(bestTpp({ delta, epsilon: 1e-30 }, 0.1), 0.5, 1e-9);
  });

  it('finds nothing with no false discoveries at all', () => {
    expect(bestTpp({ delta: 5, epsilon: 0.001 }, 0)).toBe(0);
    expect(smallestDelta(0.001, { tpp: 0.1, fdp: 0 })).toBeNull();
  });

  it('gives the fewest whole rows', () => {
    const target = fc.record({ tpp: percent(1, 100), fdp: percent(1, 99) });
    const columns = fc.oneof(fc.integer({ min: 2, max: 30 }), fc.integer({ min: 2, max: 1e9 }));
    const property = fc.property(percent(1, 90), target, columns, (epsilon, goal, p) => {
      const n = Math.round(smallestDelta(epsilon, goal, p) * p);
      expect(allowsTarget({ delta: n / p, epsilon }, goal)).toBe(true);
      expect(n > 1 && allowsTarget({ delta: (n - 1) / p, epsilon }, goal)).toBe(false);
    });
    fc.assert(property, { seed: 4, numRuns: 200 });
  });
});

describe('planning for a prior', () => {
  const effects = [
    { value: 4, weight: 0.7 },
    { value: -2, weight: 0.3 },
  ];
  const modelAt = (delta) => ({ delta, epsilon: 0.1, sigma: 1, effects });
  const onCurve = { tpp: 0.5394923587014, fdp: 0.4315117465837 };

  it('inverts a reference value, for the TPP and for δ', () => {
    expectRelative(bestPriorTpp(modelAt(0.5), onCurve.fdp), onCurve.tpp, 1e-9);
    expectRelative(smallestPriorDelta(modelAt, onCurve), 0.5, 1e-8);
  });

  it('needs at least the rows of the best case', () => {
    expect(smallestDelta(0.1, onCurve)).toBeLessThan(0.5);
  });

  it('needs just those for full power without noise, where every prior ends on q*', () => {
    const noiseless = (delta) => ({ delta, epsilon: 0.2, sigma: 0, effects: equal(1) });
    expectRelative(smallestPriorDelta(noiseless, { tpp: 1, fdp: 0.157711064286043 }), 1, 1e-8);
  });

  it('says so when noise puts the target out of reach at any δ', () => {
    expect(smallestPriorDelta(modelAt, { tpp: 0.95, fdp: 0.01 })).toBeNull();
  });
});

it('finds the rows for weak effects, however many that is', () => {
  // With entries of variance 1, effects a hundredth the size need 10,000 times the rows.
  const rowsFor = (value) => {
    const model = (delta) => {
      const columnNorm = Math.sqrt(10 * delta);
      return { delta, epsilon: 0.2, sigma: 1, effects: equal(value), columnNorm };
    };
    return 10 * smallestPriorDelta(model, { tpp: 0.9, fdp: 0.1 }, 10);
  };
  expectRelative(rowsFor(1e-4), 1e4 * rowsFor(1e-2), 1e-3);
});
