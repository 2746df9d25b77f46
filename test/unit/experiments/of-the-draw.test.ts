import { EigenvalueDecomposition, Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../../src/experiments/results/summary';
import { upperTail } from '../../../src/theory/normal';
import { scratchFolder } from '../../support/files';
import { planOf, preset, savedReplicate, simulate } from './support';

const asking = (...measures) => ({
  sweep: { seed: [1] },
  plots: measures.map((measure, at) => ({ id: `p${at}`, kind: 'measure', measure })),
});

function matricesOf(plan, replicate) {
  const { data, beta } = savedReplicate(plan.preparedSettings[0], replicate);
  const x = Matrix.from1DArray(data.p, data.n, data.x).transpose();
  const signals = [...beta.keys()].filter((j) => beta[j] !== 0);
  const nulls = [...beta.keys()].filter((j) => beta[j] === 0);
  const y = Matrix.columnVector([...data.y]);
  return { x, y, xs: x.subMatrixColumn(signals), b: signals.map((j) => beta[j]), nulls };
}

/** Columns 1 to 7 of a Hadamard matrix: centred, orthogonal and of equal norm. */
function orthogonalFile() {
  const sign = (i, j) =>
    [...(i & j).toString(2)].filter((bit) => bit === '1').length % 2 ? -1 : 1;
  const rows = Array.from({ length: 16 }, (_, i) => [1, 2, 3, 4, 5, 6, 7].map((j) => sign(i, j)));
  return `${scratchFolder({ 'x.csv': ['a,b,c,d,e,f,g', ...rows].join('\n') })}/e.lasso.json`;
}

describe('the irrepresentable condition', () => {
  it('is ‖X_NᵀX_S(X_SᵀX_S)⁻¹sgn β‖∞ ≤ 1, and decides recovery without noise', async () => {
    const { plan, runs } = await simulate({
      design: { kind: 'ar1', n: 30, p: 20, rho: 0.6 },
      signal: { k: 5, effects: [{ value: 1 }], signs: 'random' },
      sigma: 0,
      replicates: 40,
      ...asking('irrepresentable', 'perfectRecovery'),
    });
    const expected = Array.from({ length: 40 }, (_, replicate) => {
      const { x, xs, b, nulls } = matricesOf(plan, replicate);
      const v = solve(xs.transpose().mmul(xs), Matrix.columnVector(b.map(Math.sign)));
      return Number(x.subMatrixColumn(nulls).transpose().mmul(xs).mmul(v).abs().max() <= 1);
    });
    expect(new Set(expected).size).toBe(2);
    expect(runs[0].records.irrepresentable).toEqual(expected);
    expect(runs[0].records.perfectRecovery).toEqual(expected);
  });

  it('holds without signals, and fails with more of them than rows', async () => {
    const { runs } = await simulate({
      design: { n: 5, p: 9 },
      signal: { effects: [{ value: 1 }] },
      replicates: 2,
      ...asking('irrepresentable'),
      sweep: { 'signal.k': [0, 6] },
    });
    expect(runs.map((run) => summaryOf(run, 'irrepresentable').mean)).toEqual([1, 0]);
  });
});

describe('the error rate', () => {
  const signal = { k: 3, effects: [{ value: 40 }] };
  const measures = ['predictionErrorAtScaledLambda:4', 'oraclePredictionError', 'theoremBound:4'];

  it('has its closed forms on orthogonal columns, where φ² = 1', async () => {
    const keys = { design: { kind: 'file', path: 'x.csv' }, signal, sigma: 2, replicates: 600 };
    const [run] = (await simulate({ ...keys, ...asking(...measures) }, orthogonalFile())).runs;
    const [lasso, oracle, bound] = measures.map((measure) => summaryOf(run, measure));
    const rate = (2 * 2 * 3) / 16;
    expect(Math.abs(oracle.mean - rate)).toBeLessThan(3 * oracle.se);
    // Soft thresholding adds a bias of λ to each of the oracle's coefficients.
    expect(Math.abs(lasso.mean - rate * (1 + 16 * Math.log(7)))).toBeLessThan(3 * lasso.se);
    expect(bound.mean / (25 * 16 * rate * Math.log(7))).toBeCloseTo(1, 9);
  });

  it('has a bound between those of the least eigenvalue and of φ² = 1, at any scale', async () => {
    const keysAt = (variance) => ({
      design: { kind: 'rademacher', n: 60, p: 12, variance },
      signal: { k: 3, effects: [{ value: 5 / Math.sqrt(variance) }] },
      replicates: 5,
      ...asking(...measures),
    });
    const [{ plan, runs }, scaled] = [await simulate(keysAt(1)), await simulate(keysAt(0.01))];
    const atOne = (25 * 16 * 3 * Math.log(12)) / 60;
    runs[0].records['theoremBound:4'].forEach((bound, replicate) => {
      const { x } = matricesOf(plan, replicate);
      const { realEigenvalues } = new EigenvalueDecomposition(x.transpose().mmul(x).div(60));
      expect(bound).toBeGreaterThan(atOne);
      expect(bound).toBeLessThan(atOne / Math.min(...realEigenvalues));
      expect(scaled.runs[0].records['theoremBound:4'][replicate] / bound).toBeCloseTo(1, 8);
    });
  });

  it('has no bound where no φ² above zero is proved', async () => {
    const design = { kind: 'rademacher', n: 10, p: 60 };
    const { runs } = await simulate({ design, signal, replicates: 3, ...asking(...measures) });
    expect(runs[0].records['theoremBound:4']).toEqual([null, null, null]);
  });

  it.each([
    [{ noise: { kind: 't', df: 5 } }, 'Gaussian noise'],
    [{ sigma: 0 }, 'Gaussian noise'],
    [{ design: { n: 20, p: 5 } }, 'columns of equal norm'],
    [asking('theoremBound:2'), 'above 2√2'],
  ])('refuses Theorem 2 with %j', async (keys, message) => {
    const design = { kind: 'rademacher', n: 20, p: 5 };
    const file = { design, signal, ...asking('theoremBound:4'), ...keys };
    await expect(planOf(file)).rejects.toThrow(message);
  });
});

describe('the shrinkage noise', () => {
  const keys = {
    ...preset('shrinkage-noise'),
    design: { n: 40, p: 240 },
    sweep: { 'signal.k': [16] },
  };

  /** The residual of the Lasso at λ, by coordinate descent. */
  function descend(xs, y, lambda) {
    const columns = xs.transpose().to2DArray();
    const residual = y.to1DArray();
    const b = columns.map(() => 0);
    for (let pass = 0; pass < 200; pass++) {
      columns.forEach((column, j) => {
        const square = column.reduce((sum, value) => sum + value * value, 0);
        const z = column.reduce((sum, value, i) => sum + value * residual[i], square * b[j]);
        const next = (Math.sign(z) * Math.max(0, Math.abs(z) - lambda)) / square;
        column.forEach((value, i) => (residual[i] -= (next - b[j]) * value));
        b[j] = next;
      });
    }
    return { residual: Matrix.columnVector(residual), size: b.filter(Boolean).length };
  }

  function halfway({ xs, y }) {
    let [low, high] = [0, 500];
    while (high - low > 1e-7) {
      const middle = (low + high) / 2;
      [low, high] = descend(xs, y, middle).size >= 8 ? [middle, high] : [low, middle];
    }
    return { lambda: high, ...descend(xs, y, high) };
  }

  it('has the gradients of coordinate descent, and as many past λ as the normal law says', async () => {
    const { plan, runs } = await simulate({ ...keys, replicates: 10 });
    const [{ gradients, records }] = runs;
    let expected = 0;
    records['nullsPastLambda:0.5'].forEach((count, replicate) => {
      const data = matricesOf(plan, replicate);
      const { lambda, residual } = halfway(data);
      const nulls = data.x.subMatrixColumn(data.nulls);
      const ratios = nulls.transpose().mmul(residual).div(lambda).to1DArray();
      expect(count).toBe(ratios.filter((ratio) => Math.abs(ratio) > 1).length);
      if (replicate === 0) {
        const near = ratios.map((ratio) => expect.closeTo(ratio, 5));
        expect(gradients).toEqual({ columns: data.nulls, ratios: near });
      }
      // Section 3.2: given r, a null's gradient is normal with variance ‖r‖²/n.
      expected += 224 * 2 * upperTail((lambda * Math.sqrt(40)) / residual.norm());
    });
    const total = 10 * summaryOf(runs[0], 'nullsPastLambda:0.5').mean;
    expect(expected).toBeGreaterThan(100);
    expect(Math.abs(total - expected)).toBeLessThan(3 * Math.sqrt(expected));
  });

  it('needs X', async () => {
    const design = { ...keys.design, sampling: 'gram' };
    await expect(planOf({ ...keys, design })).rejects.toThrow('needs X');
  });
});
