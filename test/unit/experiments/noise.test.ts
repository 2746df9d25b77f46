import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { priorModelOf } from '../../../src/experiments/results/findings';
import { noiseSampler } from '../../../src/experiments/sampling/noise';
import { runSummary } from '../../../src/reports/experiment/summaries';
import { priorPointsAt } from '../../../src/theory/prior-curve';
import { example, scratchFolder } from '../../support/files';
import { planOf, savedReplicate, simulate, SMALL } from './support';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const preparedOf = async (keys, file?) => (await planOf(keys, file)).preparedSettings[0];

/** Xβ, and what y has beside it. */
function partsOf(prepared, replicate) {
  const { data, beta } = savedReplicate(prepared, replicate);
  const signal = Array.from(data.y, (_, i) =>
    beta.reduce((sum, b, j) => sum + b * data.x[j * data.n + i], 0),
  );
  return { signal, noise: signal.map((value, i) => data.y[i] - value) };
}

describe('a fixed signal-to-noise ratio', () => {
  const size = { n: 12, p: 9, variance: 1 };
  const effects = [{ value: 3, weight: 3 }, { value: -1 }];

  it.each([
    ['independent', {}, 3 * 4],
    ['equicorrelated', { kind: 'equicorrelated', rho: 0.5 }, 4 * (3 + 6 * 0.5)],
    ['ar1', { kind: 'ar1', rho: -0.5 }, 4 * (3 - 4 * 0.5 + 2 * 0.25)],
    ['block', { kind: 'block', rho: 0.5, blockSize: 2 }, 4 * (3 + 2 * 0.5)],
  ])('gives σ² = βᵀΣβ/snr on %s columns', async (_, design, variance) => {
    const signal = { k: 3, effects: [{ value: 2 }], positions: 'first' };
    const { setting } = await preparedOf({ design: { ...size, ...design }, signal, snr: 5 });
    expect(setting.sigma).toBeCloseTo(Math.sqrt(variance / 5), 12);
  });

  const folder = scratchFolder({
    'd.csv': { copy: example('diabetes.csv') },
    'factors.csv': 'name,factor\nbmi,4\nage,0\n',
    'b.csv': 'name,beta\nV1,3\nV2,2\nV5,-1\n',
  });
  const table = { kind: 'file', path: 'd.csv', penaltyFactors: 'factors.csv' };
  const ar1 = { ...size, kind: 'ar1', rho: 0.8 };
  it.each([
    [ar1, { k: 4, effects }],
    [ar1, { k: 4, effects, signs: 'random' }],
    [ar1, { epsilon: 0.4, effects }],
    [ar1, { epsilon: 0.4, effects, positions: 'first' }],
    [ar1, { effects, positions: ['V7', 'V2', 'V3'] }],
    [ar1, { coefficients: 'b.csv' }],
    [ar1, { coefficients: 'b.csv', signs: 'random' }],
    [
      { ...size, kind: 'equicorrelated', rho: 0.9 },
      { coefficients: 'b.csv', positions: 'random' },
    ],
    [
      { ...size, kind: 'block', rho: 0.9, blockSize: 4 },
      { k: 5, effects },
    ],
    [table, { k: 4, effects }],
  ])('is the mean of ‖Xβ‖²/(nσ²) over the draws of %j and %j', async (design, signal) => {
    const keys = { design, signal, snr: 2, replicates: 1500 };
    const prepared = await preparedOf(keys, path.join(folder, 'e.lasso.json'));
    const ratios = Array.from({ length: keys.replicates }, (_, at) =>
      mean(partsOf(prepared, at).signal.map((value) => (value / prepared.setting.sigma) ** 2)),
    );
    const error = Math.sqrt(mean(ratios.map((ratio) => (ratio - 2) ** 2)) / ratios.length);
    expect(error).toBeLessThan(0.06);
    expect(Math.abs(mean(ratios) - 2)).toBeLessThan(3.5 * error);
  });

  it('gives the methods, the theory and the report the σ that it stands for', async () => {
    const keys = {
      design: { n: 16, p: 12 },
      signal: { k: 4, effects: [{ value: 4 }] },
      methods: ['lasso', 'l0'],
      replicates: 5,
    };
    const [byRatio, bySigma] = [
      await simulate({ ...keys, snr: 1 }),
      await simulate({ ...keys, sigma: 2 }),
    ];
    expect(byRatio.runs).toEqual(bySigma.runs);
    expect(priorModelOf(byRatio.findings[0]).sigma).toBe(2);
    expect(runSummary(byRatio.findings[0])).toMatchObject({
      parameters: { sigma: 2, snr: 1 },
      signalToNoise: 1,
    });
    expect((await byRatio.report()).settings[0]).toContain(
      'σ = 2 for a signal-to-noise ratio of 1',
    );
  });

  it('can be swept, holds as k is swept, and gives way to a case’s σ', async () => {
    const sigmas = async (keys) =>
      (await planOf({ ...SMALL, ...keys })).experiment.settings.map(({ sigma }) => sigma);
    const near = (values) => values.map((value) => expect.closeTo(value, 12));
    const sweep = { 'signal.k': [10, 40], snr: [1, 4] };
    expect(await sigmas({ sweep })).toEqual(near([4, 2, 8, 4]));
    const cases = [{ label: 'a' }, { label: 'b', sigma: 0 }, { label: 'c', response: 'binary' }];
    expect(await sigmas({ snr: 2.4, cases })).toEqual(near([2, 0, 0]));
  });
});

describe('heavy-tailed noise', () => {
  // P(|z| > x) at variance 1: closed forms for Laplace and for t on 4, and R's pt for t on 2.5.
  const t4 = (t) => 1 - (t * (t * t + 6)) / Math.pow(t * t + 4, 1.5);
  it.each([
    [{ kind: 'laplace' }, [0.5, 3].map((x) => Math.exp(-Math.SQRT2 * x))],
    [{ kind: 't', df: 4 }, [0.5, 3].map((x) => t4(x * Math.SQRT2))],
    [{ kind: 't', df: 2.5 }, [0.35939, 0.0117106]],
  ])('has the tails of %j at variance 1', async (noise, tails) => {
    const draw = noiseSampler((await preparedOf({ ...SMALL, noise })).setting, 0);
    const draws = Array.from({ length: 100_000 }, draw);
    [0.5, 3].forEach((x, at) => {
      const share = mean(draws.map((z) => Number(Math.abs(z) > x)));
      expect(Math.abs(share - tails[at])).toBeLessThan(3.5 * Math.sqrt(tails[at] / draws.length));
    });
  });

  it('keeps the Gaussian case’s X, β and signs of the noise, and has variance σ²', async () => {
    const keys = { ...SMALL, design: { n: 20_000, p: 6 }, sigma: 3 };
    const light = partsOf(await preparedOf(keys), 0);
    const heavy = partsOf(await preparedOf({ ...keys, noise: { kind: 't', df: 8 } }), 0);
    expect(heavy.signal).toEqual(light.signal);
    expect(heavy.noise).not.toEqual(light.noise);
    expect(heavy.noise.map(Math.sign)).toEqual(light.noise.map(Math.sign));
    expect(mean(heavy.noise.map((z) => z * z)) / 9).toBeCloseTo(1, 1);
  });

  it('leaves state evolution’s prediction true', async () => {
    const { findings, runs } = await simulate({
      design: { n: 300, p: 300 },
      signal: { k: 50, effects: [{ value: 3 }] },
      noise: { kind: 't', df: 5 },
      replicates: 30,
    });
    const [{ fdp }] = priorPointsAt(priorModelOf(findings[0]), [0.7]);
    expect(Math.abs(runs[0].fdpByTpp.mean[34] - fdp)).toBeLessThan(0.035);
  });

  it('is the default when it is called Gaussian', async () => {
    expect((await planOf({ ...SMALL, noise: { kind: 'gaussian' } })).key).toBe(
      (await planOf(SMALL)).key,
    );
  });
});

it.each([
  [{ snr: 1, sigma: 1 }, '"snr" or "sigma", not both'],
  [{ sigma: 1, sweep: { snr: [1, 2] } }, '"snr" or "sigma", not both'],
  [{ snr: 1, sweep: { sigma: [1, 2] } }, '"snr" or "sigma", not both'],
  [{ snr: 1, sweep: { 'signal.k': [0, 2] } }, 'Xβ is zero'],
  [{ snr: 1, response: 'binary' }, 'has no "snr"'],
  [{ snr: 1, plots: [{ kind: 'phase-transition' }] }, 'without noise'],
  [{ noise: { kind: 'laplace' }, response: 'binary' }, 'has no "noise"'],
  [{ noise: { kind: 't' } }, 'needs "df"'],
  [{ noise: { kind: 't', df: 2 } }, 'must be above 2'],
  [{ noise: { kind: 'laplace', df: 3 } }, 'takes no "df"'],
  [{ noise: { kind: 'laplace' }, design: { n: 9, p: 9, sampling: 'gram' } }, 'only for Gaussian'],
])('refuses %j', async (keys, message) => {
  await expect(planOf({ ...SMALL, ...keys })).rejects.toThrow(message);
});
