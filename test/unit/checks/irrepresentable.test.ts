import { describe, expect, it } from 'vitest';

import {
  recoveryLimits,
  signDirection,
  worstCaseTheta,
} from '../../../src/checks/irrepresentable/theta';
import { lassoErrors, signRecovery } from '../../../src/checks/support/simulation';
import { Random } from '../../../src/numerics/random';
import { fitAt } from '../../../src/model/path/fit-at';
import { fitPath } from '../../../src/solvers/data-path';
import { columnOf, draw } from '../solvers/designs';
import { designOf, drawDesign, equicorrelated, quiet, RAW, withSupport } from './designs';

function respond(data, beta, noise = new Float64Array(data.n)) {
  const y = noise.map((e, i) => beta.reduce((sum, b, j) => sum + b * columnOf(data, j)[i], e));
  return { ...data, y };
}

function hasSigns(path, lambda, beta) {
  const { columns, values } = fitAt(path, lambda).coefficients;
  return (
    columns.length === beta.length && beta.every((b, j) => columns[j] === j && b * values[j] > 0)
  );
}

function passesThroughSigns(path, beta) {
  const lambdas = [...path.steps.map((knot) => knot.lambda), 0];
  return lambdas.slice(1).some((lambda, k) => hasSigns(path, (lambda + lambdas[k]) / 2, beta));
}

describe('Theorem 1', () => {
  it('holds both ways against the exact noiseless path', () => {
    const seen = { holds: 0, fails: 0, limitsDiffer: 0 };
    for (let seed = 0; seed < 400; seed++) {
      const random = new Random(seed, 'signal');
      const data = drawDesign(
        seed % 2 ? 'gaussian' : 'correlated',
        seed,
        20,
        6 + random.integer(20),
      );
      const beta = Float64Array.from(draw(1 + random.integer(5), () => random.normal()));
      const { v, theta } = withSupport(data, RAW, beta.keys(), (_, span) =>
        signDirection(span, beta.map(Math.sign)),
      );
      const holds = theta.slice(beta.length).every((value) => Math.abs(value) <= 1);
      const path = fitPath(respond(data, beta), RAW);
      expect(passesThroughSigns(path, beta)).toBe(holds);
      seen[holds ? 'holds' : 'fails']++;

      if (holds) {
        const { exact, sufficient } = recoveryLimits(beta, v);
        expect(hasSigns(path, sufficient * (1 - 1e-6), beta)).toBe(true);
        expect(hasSigns(path, exact * (1 - 1e-6), beta)).toBe(true);
        expect(hasSigns(path, exact * (1 + 1e-6), beta)).toBe(false);
        seen.limitsDiffer += Number(sufficient < exact);
      }
    }
    expect(Math.min(seen.holds, seen.fails)).toBeGreaterThan(50);
    expect(seen.limitsDiffer).toBeGreaterThan(0);
  });

  it('gives the worst case over all signs', () => {
    withSupport(drawDesign('correlated', 1, 20, 12), RAW, [1, 4, 5, 9], (_, span) => {
      const patterns = draw(16, (code) => draw(4, (k) => ((code >> k) & 1 ? -1 : 1)));
      const thetas = patterns.map((signs) => signDirection(span, signs).theta);
      worstCaseTheta(span, quiet).forEach((value, j) => {
        expect(value).toBeCloseTo(Math.max(...thetas.map((theta) => theta[j])), 9);
      });
    });
  });

  it('names the columns of a dependence in the support, and no others', () => {
    const data = designOf([
      [1, 0, 2, 1],
      [5, 1, 0, 0],
      [0, 3, 1, 1],
      [1, 3, 3, 2],
    ]);
    expect(() => withSupport(data, RAW, [0, 1, 2, 3], quiet)).toThrow(
      'x4 is a linear combination of x1 and x3.',
    );
  });
});

describe('simulated responses', () => {
  it('recover the signs exactly when their paths do', () => {
    const beta = Float64Array.of(1.5, -1, 2);
    const setting = { beta, sigma: 1, replicates: 150, seed: 7 };
    const shares = [1, 2, 3, 4].map((seed) => {
      const data = drawDesign(seed % 2 ? 'gaussian' : 'correlated', seed, 25, 10);
      const passes = draw(setting.replicates, (replicate) => {
        const noise = new Float64Array(data.n);
        new Random(setting.seed, 'noise', replicate).fillNormal(noise, setting.sigma);
        return passesThroughSigns(fitPath(respond(data, beta, noise), RAW), beta);
      });
      const { share, se } = withSupport(data, RAW, beta.keys(), (design, support) =>
        signRecovery({ design, support, ...setting }, signDirection(support, [1, -1, 1]), quiet),
      );
      expect(share).toBe(passes.filter(Boolean).length / passes.length);
      expect(se).toBeCloseTo(Math.sqrt((share * (1 - share)) / 150), 12);
      return share;
    });
    expect(shares.some((share) => share > 0.1 && share < 0.9)).toBe(true);
  });

  it('have the errors of soft thresholding on an orthogonal design', () => {
    const setting = { beta: Float64Array.of(50, -50), sigma: 1, replicates: 1000, seed: 1 };
    const { prediction, l1, withinBound } = withSupport(
      equicorrelated(24, 0),
      RAW,
      [0, 1],
      (design, support) =>
        lassoErrors({ design, support, ...setting }, { lambda: 1, bound: 100 }, quiet),
    );
    // Each signal is off by λ plus noise of variance 1/n; a null needs five standard deviations.
    expect(Math.abs(prediction.mean - 2 * (1 + 1 / 25))).toBeLessThan(4 * prediction.se);
    expect(Math.abs(l1.mean - 2)).toBeLessThan(4 * l1.se);
    expect(l1.se).toBeCloseTo(Math.sqrt(2 / 25 / 1000), 2);
    expect(withinBound).toBe(1);
  });
});
