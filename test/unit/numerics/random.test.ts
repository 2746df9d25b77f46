import erfc from '@stdlib/math-base-special-erfc';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/numerics/random';
import { EDGES, HEIGHTS } from '../../../src/numerics/random-ziggurat';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const draws = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));

function pearson(counts, probabilities) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.reduce((sum, count, bin) => {
    const expected = total * probabilities[bin];
    return sum + (count - expected) ** 2 / expected;
  }, 0);
}

describe('Random', () => {
  it('has a ziggurat whose top layer closes with the same area as the others', () => {
    const area = (layer) => EDGES[layer] * (HEIGHTS[layer + 1] - HEIGHTS[layer]);
    expect(area(255) / area(1)).toBeCloseTo(1, 9);
  });

  it('is xoroshiro128+, whichever streams draw in between', () => {
    const [random, other] = [new Random(5, 'design'), new Random(5, 'noise')];
    const [low0, high0, low1, high1] = random['state'];
    const reference = xoroshiro128plusFromState([high0, low0, high1, low1]);
    for (let draw = 0; draw < 100; draw++) {
      const expected = (reference.next() >>> 6) * 2 ** 26 + (reference.next() >>> 6) + 0.5;
      expect(random.uniform() * 2 ** 52).toBe(expected);
      other.normal();
    }
  });

  it('draws normals that fit the distribution, far tails included', () => {
    const values = new Float64Array(2_000_000);
    new Random(1, 'design').fillNormal(values);
    const counts = new Array(36).fill(0);
    for (const value of values) {
      counts[Math.max(0, Math.min(35, Math.floor(value * 4) + 18))]++;
    }
    const below = (bin) => (bin === 0 ? 0 : bin === 36 ? 1 : erfc((18 - bin) / 4 / Math.SQRT2) / 2);
    const probabilities = draws(36, (bin) => below(bin + 1) - below(bin));
    expect(pearson(counts, probabilities)).toBeLessThan(66.6); // χ²(35) at 0.1%
  });

  it('fills arrays with the values that single draws give', () => {
    const filled = new Float64Array(2000);
    new Random(5, 'noise', 3).fillNormal(filled, 2);
    const random = new Random(5, 'noise', 3);
    expect([...filled]).toEqual(draws(2000, () => 2 * random.normal()));
  });

  it.each([1, 2, 3, 50, 100_000])('draws χ² with %i degrees of freedom', (degrees) => {
    const random = new Random(2, 'design');
    const scores = draws(
      40_000,
      () => (random.chiSquared(degrees) - degrees) / (2 * degrees) ** 0.5,
    );
    expect(Math.abs(mean(scores))).toBeLessThan(0.02);
    expect(Math.abs(mean(scores.map((z) => z * z)) - 1)).toBeLessThan(0.07);
  });

  it('shuffles into every order equally often', () => {
    const random = new Random(3, 'folds');
    const counts = new Map();
    for (let i = 0; i < 24_000; i++) {
      const items = [0, 1, 2, 3];
      random.shuffle(items);
      counts.set(items.join(), (counts.get(items.join()) ?? 0) + 1);
    }
    expect(counts.size).toBe(24);
    expect(pearson([...counts.values()], new Array(24).fill(1 / 24))).toBeLessThan(49.7);
  });

  it.each([
    ['seeds', (i) => new Random(i + 1, 'design', 0), (i) => new Random(i, 'design', 0)],
    ['high seeds', (i) => new Random(i + 2 ** 32, 'design'), (i) => new Random(i, 'design')],
    ['replicates', (i) => new Random(1, 'design', i + 1), (i) => new Random(1, 'design', i)],
    ['purposes', (i) => new Random(1, 'noise', i), (i) => new Random(1, 'signal', i)],
  ])('gives neighbouring %s uncorrelated first draws', (_, one, other) => {
    const products = draws(20_000, (i) => one(i).normal() * other(i).normal());
    expect(Math.abs(mean(products))).toBeLessThan(0.025);
  });
});
