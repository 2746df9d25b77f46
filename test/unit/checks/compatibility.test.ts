import { describe, expect, it } from 'vitest';

import { compatibilityConstant } from '../../../src/checks/compatibility/constant';
import { boundForAllPatterns, linearBounds } from '../../../src/checks/compatibility/linear-bound';
import { oracleRates, theoremBound } from '../../../src/checks/compatibility/theorem';
import { CancelledError } from '../../../src/model/core/errors';
import { Random } from '../../../src/numerics/random';
import { draw } from '../solvers/designs';
import { designOf, drawDesign, equicorrelated, quiet, RAW, STANDARD, withSupport } from './designs';

const first = (s) => draw(s, (j) => j);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function constantOf(data, s, { cone = 4, settings = RAW, monitor = quiet } = {}) {
  return withSupport(data, settings, first(s), (design, span) =>
    compatibilityConstant(design, span, cone, monitor),
  );
}

function gramOf({ x, n, p }) {
  return draw(p, (a) => draw(p, (b) => sum(draw(n, (i) => x[a * n + i] * x[b * n + i])) / n));
}

const times = (gram, b) => gram.map((row) => row.reduce((s, value, j) => s + value * b[j], 0));
const form = (gram, b) => sum(times(gram, b).map((value, j) => value * b[j]));

/** The nearest point of {w ≥ 0, Σw = total}. */
function ontoSimplex(values, total) {
  let running = 0;
  let shift = 0;
  values
    .toSorted((a, b) => b - a)
    .forEach((value, k) => {
      running += value;
      shift = value > (running - total) / (k + 1) ? (running - total) / (k + 1) : shift;
    });
  return values.map((value) => Math.max(0, value - shift));
}

function ontoBall(values, radius) {
  const sizes = values.map(Math.abs);
  const shrunk = sum(sizes) <= radius ? sizes : ontoSimplex(sizes, radius);
  return shrunk.map((size, k) => size * Math.sign(values[k]));
}

/** The definition itself: accelerated projected gradients on each face of ‖b_S‖₁ = 1. */
function byProjectedGradient(data, s, cone) {
  const gram = gramOf(data);
  const step = 1 / Math.max(...gram.map((row) => sum(row.map(Math.abs))));
  const minima = draw(2 ** (s - 1), (code) => {
    const signed = (values) => values.map((value, k) => ((code >> k) & 1 ? -value : value));
    let b = draw(data.p, () => 0);
    let ahead = b;
    for (let k = 0; k < 1500; k++) {
      const moved = times(gram, ahead).map((slope, j) => ahead[j] - step * slope);
      const inside = signed(ontoSimplex(signed(moved.slice(0, s)), 1));
      const next = [...inside, ...ontoBall(moved.slice(s), cone)];
      ahead = next.map((value, j) => value + (k / (k + 3)) * (value - b[j]));
      b = next;
    }
    return s * form(gram, b);
  });
  return Math.min(...minima);
}

describe('the compatibility constant', () => {
  it.each([
    [1, 0],
    [5, 0],
    [24, 0],
    [2, 0.5],
    [8, 0.9],
    [12, 0.3],
    [16, 0.3],
    [24, 0.6],
  ])('is 1 − ρ for a support of %i under equal correlation %f', (s, rho) => {
    const { lower, upper } = constantOf(equicorrelated(30, rho), s);
    expect(lower).toBeCloseTo(1 - rho, 8);
    expect(upper).toBeCloseTo(1 - rho, 8);
    expect(lower).toBeLessThanOrEqual(1 - rho);
  });

  it.each([
    [4, 1 - 0.64],
    [0.5, 1 - 0.8 + 0.25],
    [0, 1],
  ])('follows the cone constant %f for two columns correlated 0.8', (cone, expected) => {
    expect(constantOf(equicorrelated(2, 0.8), 1, { cone }).lower).toBeCloseTo(expected, 9);
  });

  it.each([
    ['gaussian', 30, 8, 3, 4],
    ['correlated', 25, 9, 3, 4],
    ['correlated', 25, 7, 4, 0.7],
    ['gaussian', 9, 12, 2, 1],
    ['genotypes', 12, 14, 3, 0.5],
    ['signs', 8, 10, 2, 1.5],
  ])('agrees with projected gradients: %s, %i × %i', (family, n, p, s, cone) => {
    for (const seed of [1, 2]) {
      const data = drawDesign(family, seed, n, p);
      const { lower, upper } = constantOf(data, s, { cone });
      const independent = byProjectedGradient(data, s, cone);
      expect(lower).toBeLessThanOrEqual(independent);
      expect(Math.abs(upper - independent)).toBeLessThan(1e-6);
    }
  });

  it('closes the interval with a direction in the cone that attains it', () => {
    const families = ['gaussian', 'correlated', 'genotypes', 'signs'];
    for (let seed = 0; seed < 120; seed++) {
      const random = new Random(seed, 'signal');
      const s = 1 + random.integer(5);
      const cone = [0.5, 1, 4][seed % 3];
      const data = drawDesign(families[seed % 4], seed, 20, s + random.integer(30));
      const { lower, upper, direction } = constantOf(data, s, { cone });
      const b = draw(data.p, (j) => direction.values[direction.columns.indexOf(j)] ?? 0);
      expect(sum(b.slice(0, s).map(Math.abs))).toBeCloseTo(1, 12);
      expect(sum(b.slice(s).map(Math.abs))).toBeLessThan(cone + 1e-12);
      expect(s * form(gramOf(data), b)).toBeCloseTo(upper, 10);
      expect(upper - lower).toBeLessThan(1e-7);
    }
  });

  it('closes the interval when columns are tied, repeated or dependent', () => {
    for (let seed = 0; seed < 150; seed++) {
      const others = drawDesign(['binary', 'rare', 'deficient'][seed % 3], seed, 12, 25);
      const support = drawDesign('gaussian', seed + 1000, 12, 3);
      const data = { ...others, x: others.x.map((value, at) => support.x[at] ?? value) };
      const { lower, upper } = constantOf(data, 3, { settings: STANDARD });
      expect(upper - lower).toBeLessThan(1e-7);
    }
  });

  it('never puts the bound for all patterns above the enumerated constant', () => {
    for (let seed = 0; seed < 20; seed++) {
      const data = drawDesign(seed % 2 ? 'gaussian' : 'correlated', seed, 60, 20);
      const bounds = withSupport(data, RAW, first(6), (design, span) =>
        linearBounds(design, span, 0.5, quiet).map(boundForAllPatterns),
      );
      expect(Math.max(...bounds)).toBeGreaterThan(0);
      expect(Math.max(...bounds)).toBeLessThanOrEqual(constantOf(data, 6, { cone: 0.5 }).upper);
    }
  });

  it('gives a positive interval for a large support', () => {
    const { lower, upper } = constantOf(drawDesign('gaussian', 1, 200, 60), 30);
    expect(lower).toBeGreaterThan(upper / 2);
    expect(lower).toBeLessThan(upper);
  });

  it('is exactly zero when other columns reproduce the support', () => {
    const wide = constantOf(drawDesign('gaussian', 1, 15, 60), 6, { settings: STANDARD });
    expect([wide.lower, wide.upper]).toEqual([0, 0]);
    const twice = [1, 2, 4];
    expect(constantOf(designOf([twice, [1, 0, 0], twice]), 1).upper).toBe(0);
  });

  it('scales with the square of the units', () => {
    const data = drawDesign('correlated', 3, 30, 12);
    const { upper } = constantOf(data, 4);
    for (const unit of [1e-12, 1e12]) {
      const scaled = constantOf({ ...data, x: data.x.map((value) => value * unit) }, 4);
      expect(scaled.lower / unit ** 2 / upper).toBeCloseTo(1, 7);
    }
  });

  it('reports progress, and stops when cancelled', () => {
    const monitor = (fraction) => {
      if (fraction > 0.5) {
        throw new CancelledError();
      }
    };
    const data = drawDesign('gaussian', 1, 40, 45);
    expect(() => constantOf(data, 6, { cone: 1, monitor })).toThrow(CancelledError);
  });
});

describe('Theorem 2', () => {
  const setting = { n: 100, p: 1000, s: 5, sigma: 2, A: 4, phiSquared: 0.5 };

  it('gives λ, the bound and its probability', () => {
    const { lambda, bound, probability, vacuous } = theoremBound(setting);
    expect(lambda).toBeCloseTo(2.102609, 6);
    expect(bound).toBeCloseTo(1105.2408, 4);
    expect(probability).toBeCloseTo(0.999, 12);
    expect(vacuous).toBe(false);
  });

  it('is vacuous for A ≤ 2√2, and gives no bound when φ² = 0', () => {
    expect(theoremBound({ ...setting, A: 2.8 })).toMatchObject({ probability: 0, vacuous: true });
    expect(theoremBound({ ...setting, phiSquared: 0 }).bound).toBeNull();
  });

  it('gives the oracle rates of two columns correlated 0.6', () => {
    const rates = withSupport(equicorrelated(3, 0.6), RAW, [0, 1], (_, span) =>
      oracleRates(span, 3),
    );
    expect(rates.prediction).toBeCloseTo((9 * 2) / 4, 12);
    expect(rates.l1).toBeCloseTo(2 * (3 / 2) * Math.sqrt(2 / 0.64 / Math.PI), 12);
  });
});
