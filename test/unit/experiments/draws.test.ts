import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { effectsInNoiseUnits, signalToNoise } from '../../../src/experiments/results/findings';
import { replicateData } from '../../../src/experiments/sampling/replicate-data';
import { UNMONITORED } from '../../../src/model/core/monitor';
import { scratchFolder } from '../../support/files';
import { planOf, simulate, SMALL } from './support';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const product = (a, b) => mean(a.map((value, i) => value * b[i]));

async function draw(keys, file?) {
  const { preparedSettings } = await planOf(
    { ...SMALL, signal: { k: 1, effects: [{ value: 1 }] }, ...keys },
    file,
  );
  return replicateData(preparedSettings[0], 1, UNMONITORED);
}

describe('simulated designs', () => {
  it.each([
    [{ kind: 'gaussian' }, () => 0],
    [{ kind: 'rademacher' }, () => 0],
    [{ kind: 'genotype', maf: 0.2 }, () => 0],
    [{ kind: 'ar1', rho: -0.6 }, (a, b) => (-0.6) ** (b - a)],
    [{ kind: 'equicorrelated', rho: 0.4 }, () => 0.4],
    [{ kind: 'block', rho: 0.7, blockSize: 3 }, (a, b) => (a < 3 === b < 3 ? 0.7 : 0)],
  ])('have the covariance of %j', async (design, correlation) => {
    const { x } = await draw({ design: { n: 40_001, p: 5, variance: 4, ...design } });
    x.forEach((column, b) => {
      expect(Math.abs(mean(column))).toBeLessThan(0.04);
      for (let a = 0; a <= b; a++) {
        expect(
          Math.abs(product(x[a], column) / 4 - (a === b ? 1 : correlation(a, b))),
        ).toBeLessThan(0.03);
      }
    });
  });

  it('have genotypes in Hardy–Weinberg proportions', async () => {
    const { x } = await draw({ design: { kind: 'genotype', n: 50_000, p: 1, maf: 0.2 } });
    const levels = [...new Set(x[0])].sort((a, b) => a - b);
    const shares = levels.map((level) => mean(x[0].map((value) => Number(value === level))));
    expect(shares).toEqual([0.64, 0.32, 0.04].map((share) => expect.closeTo(share, 2)));
  });
});

describe('signals and responses', () => {
  it('follow ε, the weights and the coin', async () => {
    const effects = [
      { value: 5, weight: 3 },
      { value: 1, weight: 1 },
    ];
    const { beta } = await draw({
      design: { n: 1, p: 40_000 },
      signal: { epsilon: 0.4, effects, signs: 'random' },
    });
    const shares = [5, -5, 1, -1].map((value) => mean(beta.map((b) => Number(b === value))));
    expect(shares).toEqual([0.15, 0.15, 0.05, 0.05].map((share) => expect.closeTo(share, 2)));
  });

  it('lie where they are named', async () => {
    const { beta } = await draw({
      design: { n: 3, p: 4 },
      signal: { positions: ['V4', 'V2'], effects: [{ value: -2 }] },
    });
    expect([...beta]).toEqual([0, -2, 0, -2]);
  });

  it('have noise of the size asked, and the same X whatever it is', async () => {
    const design = { n: 20_000, p: 1, variance: 1 };
    const [quiet, noisy] = await Promise.all([0, 3].map((sigma) => draw({ design, sigma })));
    const noise = noisy.y.map((value, i) => value - quiet.y[i]);
    expect(quiet.y).toEqual(noisy.x[0]);
    expect(Math.sqrt(product(noise, noise))).toBeCloseTo(3, 1);
  });

  it('are binary with log-odds Xβ', async () => {
    const { x, y } = await draw({
      design: { kind: 'rademacher', n: 90_000, p: 1, variance: 1 },
      response: 'binary',
    });
    expect(new Set(y)).toEqual(new Set([0, 1]));
    expect(mean(y.filter((_, i) => x[0][i] > 0))).toBeCloseTo(1 / (1 + Math.exp(-1)), 2);
  });

  it('are stated in noise units and as a signal-to-noise ratio', async () => {
    const { findings } = await simulate({
      design: { n: 100, p: 4, variance: 1 },
      signal: { k: 4, effects: [{ value: 3 }] },
      sigma: 2,
      replicates: 200,
      cases: [{ label: 'a' }, { label: 'b', design: { kind: 'equicorrelated', rho: 0.5 } }],
    });
    expect(effectsInNoiseUnits(findings[0])).toEqual([15]);
    expect(signalToNoise(findings[0])).toBe(9);
    expect(signalToNoise(findings[1]) / 22.5).toBeCloseTo(1, 1);
  });
});

describe("a user's design", () => {
  const table = 'id;a;flat;y;__proto__\n9;1,5;7;1;10\n4;2,5;7;0;30\n6;6,5;7;5;20\n';
  const design = { kind: 'file', path: 'x.csv', exclude: ['id'] };
  const beside = (text) => path.join(scratchFolder({ 'x.csv': text }), 'a.lasso.json');
  const at = (name) => ({ design, signal: { positions: [name], effects: [{ value: 1 }] } });

  it('is centred and scaled, without its response, exclusions and constants', async () => {
    const { names, x, beta } = await draw(at('__proto__'), beside(table));
    expect(names).toEqual(['a', '__proto__']);
    expect([...x[1]]).toEqual([-Math.SQRT1_2, Math.SQRT1_2, 0].map((v) => expect.closeTo(v, 12)));
    expect([...beta]).toEqual([0, 1]);
  });

  it('refuses signals that it cannot hold', async () => {
    await expect(planOf(at('flat'), beside(table))).rejects.toThrow(/"flat" is constant/);
    await expect(planOf(at('b'), beside(table))).rejects.toThrow(
      /line 1, column \d+: "b" is not a predictor/,
    );
    await expect(planOf({ ...SMALL, design }, beside(table))).rejects.toThrow(/too few for 6/);
  });

  it('has a key that follows its contents, not its place', async () => {
    const texts = [table, table, table.replace('30', '31')];
    const keys = await Promise.all(
      texts.map(async (text) => (await planOf(at('a'), beside(text))).key),
    );
    expect(keys.map((key) => key === keys[0])).toEqual([true, true, false]);
  });
});
