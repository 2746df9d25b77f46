import { describe, expect, it } from 'vitest';
import { GramSampler } from '../../../src/experiments/sampling/gram-sampler';
import { SampledDesign } from '../../../src/experiments/sampling/sampled-design';
import { summaryOf } from '../../../src/experiments/results/summary';
import { withArena } from '../../../src/numerics/arena';
import { Matrix } from '../../../src/numerics/matrix';
import { Random } from '../../../src/numerics/random';
import { DenseDesign } from '../../../src/solvers/design';
import { solvePath } from '../../../src/solvers/path';
import { simulate, zScore } from './support';

function samplerFor({ n, p, effects, sigma }, seed) {
  const beta = { columns: Int32Array.from(effects.keys()), values: Float64Array.from(effects) };
  const model = { n, p, variance: 1, beta, sigma };
  return new GramSampler(model, new Random(seed, 'design'), new Random(seed, 'noise'));
}

describe('the Gram sampler', () => {
  it.each([0, 1.5])('gives [y X] the moments of a Wishart matrix when σ = %d', (sigma) => {
    const [n, draws, effects] = [5, 30_000, [2, -1]];
    const covariance = [
      [5 + sigma ** 2, 2, -1, 0],
      [2, 1, 0, 0],
      [-1, 0, 1, 0],
      [0, 0, 0, 1],
    ];
    const sums = covariance.map((row) => row.map(() => [0, 0]));
    for (let seed = 0; seed < draws; seed++) {
      const sampler = samplerFor({ n, p: 3, effects, sigma }, seed);
      const first = new Float64Array(3);
      const rows = [[sampler.start(first), ...first]];
      // As on a path, the order of the pivots depends on what has been seen.
      for (const j of [0, 1, 2].sort((a, b) => Math.abs(first[b]) - Math.abs(first[a]))) {
        rows.push([0, ...(sampler.pivot(j, () => new Float64Array(3)) ?? [0, 0, 0])]);
      }
      sums.forEach((row, a) =>
        row.forEach((sum, b) => {
          const error = rows.reduce((s, r) => s + r[a] * r[b], 0) - n * covariance[a][b];
          const variance = n * (covariance[a][b] ** 2 + covariance[a][a] * covariance[b][b]);
          sum[0] += error / Math.sqrt(variance) / draws;
          sum[1] += error ** 2 / variance / draws;
        }),
      );
    }
    for (const [mean, variance] of sums.flat()) {
      expect(Math.abs(mean)).toBeLessThan(0.025);
      expect(Math.abs(variance - 1)).toBeLessThan(0.06);
    }
  });

  it('gives the whole path that its rows give as a drawn matrix, exits included', () => {
    let exits = 0;
    for (let seed = 0; seed < 300; seed++) {
      const random = new Random(seed, 'signal');
      const [n, p] = [1 + random.integer(40), 1 + random.integer(40)];
      const effects = Array.from({ length: 1 + random.integer(p) }, () => 3 * random.normal());
      const sampler = samplerFor({ n, p, effects, sigma: seed % 2 }, seed);
      const rows = [];
      const pivot = sampler.pivot.bind(sampler);
      sampler.pivot = (j, newRow) => {
        const row = pivot(j, newRow);
        rows.push(...(row ? [row.slice()] : []));
        return row;
      };
      withArena((arena) => {
        const sampled = new SampledDesign(arena, sampler);
        rows.push(sampled.responseProducts.map((product) => product / sampled.responseNorm));
        const path = solvePath(sampled);

        const x = new Matrix(arena, rows.length, p);
        rows.forEach((row, i) => row.forEach((value, j) => (x.column(j)[i] = value)));
        const y = arena.vector(rows.length).fill(sampled.responseNorm, 0, 1);
        const drawn = solvePath(new DenseDesign(arena, x, y));
        const events = ({ knots }) => knots.map(({ entered, left }) => ({ entered, left }));
        expect(path.end.reason).toBe('complete');
        expect(events(path)).toEqual(events(drawn));
        path.knots.forEach(({ lambda }, at) =>
          expect(lambda / drawn.knots[at].lambda).toBeCloseTo(1, 6),
        );
        exits += path.knots.filter(({ left }) => left.length > 0).length;
      });
    }
    expect(exits).toBeGreaterThan(300);
  });

  it.each([
    ['wide and noisy', { n: 25, p: 50 }, { k: 5, effects: [{ value: 5 }] }, 1],
    ['tall and noiseless', { n: 40, p: 25 }, { k: 12, effects: [{ value: 9 }, { value: -1 }] }, 0],
    [
      'past the transition',
      { n: 12, p: 30, variance: 2 },
      { epsilon: 0.2, effects: [{ value: 1 }] },
      0,
    ],
  ])('agrees in distribution with drawn matrices: %s', async (_, design, signal, sigma) => {
    const cases = [{ label: 'matrix' }, { label: 'gram', design: { sampling: 'gram' }, seed: 2 }];
    const { runs } = await simulate({ design, signal, sigma, cases, replicates: 1500, plots: [] });
    for (const measure of ['signalsBeforeFirstFalse', 'fdpAtFullPower', 'perfectRecovery']) {
      expect(zScore(runs[1], measure, summaryOf(runs[0], measure))).toBeLessThan(3.5);
    }
    // Kolmogorov and Smirnov's distance, against its 0.1% point.
    const share = ({ records }, limit) =>
      records.signalsBeforeFirstFalse.filter((v) => v <= limit).length / 1500;
    const gaps = Array.from({ length: 13 }, (_, v) =>
      Math.abs(share(runs[0], v) - share(runs[1], v)),
    );
    expect(Math.max(...gaps)).toBeLessThan(1.95 * Math.sqrt(2 / 1500));
  });
});
