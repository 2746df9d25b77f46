import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { priorModelOf } from '../../../src/experiments/results/findings';
import { PRESETS } from '../../../src/experiments/spec/presets';
import { summaryOf } from '../../../src/experiments/results/summary';
import { criticalEpsilon } from '../../../src/theory/phase-transition';
import { priorPointsAt } from '../../../src/theory/prior-curve';
import { ROOT } from '../../support/files';
import { preset, simulate, zScore } from './support';

describe('the presets', () => {
  it('are the files in presets/', () => {
    const files = PRESETS.map(({ name }) => `${name}.lasso.json`);
    expect(readdirSync(path.join(ROOT, 'presets')).sort()).toEqual(files.sort());
  });
});

// The other estimates are from separate simulations in NumPy and scikit-learn.
describe('the presets agree, within Monte Carlo error,', () => {
  it('on Figure 2', async () => {
    const [run] = (await simulate(preset('figure-2'))).runs;
    expect(zScore(run, 'signalsBeforeFirstFalse', { mean: 34.1, se: 0.9 })).toBeLessThan(3);
    expect(zScore(run, 'fdpAtFullPower', { mean: 0.154, se: 0.001 })).toBeLessThan(3);
  });

  it('on Figure 6', async () => {
    const [noisy, noiseless] = (await simulate(preset('figure-6'))).runs;
    expect(zScore(noisy, 'signalsBeforeFirstFalse', { mean: 12.8, se: 0.1 })).toBeLessThan(3);
    expect(zScore(noisy, 'fdpAtFullPower', { mean: 0.132, se: 0.002 })).toBeLessThan(3);
    expect(zScore(noiseless, 'fdpAtFullPower', { mean: 0.0202, se: 0.0007 })).toBeLessThan(3);
    expect(zScore(noiseless, 'perfectRecovery', { mean: 0.69, se: 0.01 })).toBeLessThan(3);
  });

  it('on Figure 7', async () => {
    const { runs } = await simulate({
      ...preset('figure-7'),
      sweep: { 'signal.k': [50, 75, 100, 150] },
    });
    const others = [
      [49.6, 0.2],
      [67.2, 1],
      [59.9, 1.5],
      [40, 1.4],
    ];
    others.forEach(([mean, se], at) => {
      expect(zScore(runs[at], 'signalsBeforeFirstFalse', { mean, se })).toBeLessThan(3);
    });
  });

  it("with state evolution on Figure 5's equal effects", async () => {
    const keys = { ...preset('figure-5'), cases: undefined, plots: [], replicates: 40 };
    const { findings, runs } = await simulate(keys);
    const [{ fdp }] = priorPointsAt(priorModelOf(findings[0]), [0.5]);
    expect(Math.abs(runs[0].fdpByTpp.mean[49] - fdp)).toBeLessThan(0.015);
  });

  it('with the Donoho–Tanner transition, on either side of it', async () => {
    const critical = Math.round(120 * criticalEpsilon(0.5));
    const sweep = { 'signal.k': [critical - 10, critical + 10] };
    const { runs } = await simulate({ ...preset('phase-transition'), sweep });
    expect(summaryOf(runs[0], 'basisPursuit').mean).toBeGreaterThan(0.85);
    expect(summaryOf(runs[1], 'basisPursuit').mean).toBeLessThan(0.15);
  });

  it('that best subset, SCAD and MCP reach the corner that the Lasso cannot', async () => {
    const { runs } = await simulate({ ...preset('shrinkage'), replicates: 4 });
    expect(runs.map((run) => summaryOf(run, 'perfectRecovery').mean)).toEqual([0, 1, 1, 1]);
  });
});
