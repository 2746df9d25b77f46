import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../../src/experiments/results/summary';
import { preset, simulate, SMALL } from './support';

const headlineOf = async (keys) => (await (await simulate(keys)).report()).headline;

describe('a headline', () => {
  const cases = [
    { label: 'aside', sigma: 50, replicates: 2 },
    { label: 'noisy' },
    { label: 'noiseless', sigma: 0 },
  ];

  it('leaves out a panel of fewer replicates, wherever that stands', async () => {
    const panels = [
      { kind: 'paths', cases: ['aside'] },
      { kind: 'mean-fdp', cases: ['noisy', 'noiseless'] },
    ];
    const alone = await headlineOf({ ...SMALL, cases: cases.slice(1) });
    expect(alone).toMatch(/noiseless.*noisy/);
    expect(await headlineOf({ ...SMALL, cases, plots: [{ panels }] })).toBe(alone);
    expect(await headlineOf({ ...SMALL, cases, plots: panels.toReversed() })).toBe(alone);
  });

  it('keeps a small case that the main panel compares', async () => {
    expect(await headlineOf({ ...SMALL, cases, plots: [{ kind: 'mean-fdp' }] })).toContain('aside');
  });

  it('claims no peak in what is only noise', async () => {
    const sweep = { seed: [1, 2, 3, 4, 5, 6] };
    const plots = [{ kind: 'first-false-rank' }];
    expect(await headlineOf({ ...SMALL, sweep, plots })).toMatch(/goes from .* at seed = 1 to/);
  });
});

describe('a preset leads with its main result:', () => {
  it.each([
    ['figure-3', {}, /δ = 0.3, ε = 0.15 the TPP cannot pass 67.9%/],
    [
      'figure-6',
      {},
      /from 1.9% \(noiseless\) to 13.2% \(noisy\).*recovery .* to 72% \(noiseless\)/,
    ],
    [
      'figure-7',
      { sweep: { 'signal.k': [20, 80, 150] } },
      /rises to 67.4 at k = 80, .* falls to 41.6/,
    ],
    ['phase-transition', { replicates: 1 }, /transition predicts the outcome in 29\d\.$/],
    [
      'shrinkage-noise',
      { replicates: 10 },
      /past ±λ runs from 0.0 \(k = 5\) to 1\d\.\d \(k = 80\)/,
    ],
    [
      'irrepresentable',
      { replicates: 40 },
      /below 50% at k = 1\d for ρ = 0, .* k = \d for ρ = 0.95/,
    ],
  ])('%s', async (name, keys, expected) => {
    expect(await headlineOf({ ...preset(name), ...keys })).toMatch(expected);
  });

  it('figure-5', async () => {
    const keys = preset('figure-5');
    const cases = keys.cases.map((one) => ({
      ...one,
      design: {},
      replicates: one.replicates ? 1 : 3,
    }));
    const design = { ...keys.design, n: 300, p: 300 };
    expect(await headlineOf({ ...keys, design, cases })).toMatch(
      /strong\), against 2.1% on the boundary/,
    );
  });

  it('error-rate, whose error is the shrinkage’s bias and the oracle’s variance', async () => {
    const sweep = { 'design.n': [400], 'signal.k': [3, 8] };
    const { findings, report } = await simulate({ ...preset('error-rate'), sweep });
    for (const { run, setting } of findings) {
      const k = setting.swept['signal.k'];
      // The bias is λ²n·sᵀ(X_SᵀX_S)⁻¹s, and a Wishart matrix's inverse has mean I/(n − k − 1).
      const expected = (16 * k * Math.log(run.p)) / (run.n - k - 1) + k / run.n;
      const { mean, se } = summaryOf(run, 'predictionErrorAtScaledLambda:4');
      expect(Math.abs(mean - expected)).toBeLessThan(3.5 * se);
    }
    expect((await report()).headline).toMatch(/is 1\d( to 1\d)? times k.log.p.*oracle.*Theorem 2/);
  });
});
