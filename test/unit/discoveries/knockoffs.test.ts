import { EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { prepareCandidates } from '../../../src/discoveries/candidates';
import { GramDesign } from '../../../src/solvers/gram-design';
import { knockoffLaw, maximumEntropyGaps } from '../../../src/discoveries/knockoffs/gap';
import { drawKnockoffs, knockoffSampler } from '../../../src/discoveries/knockoffs/gaussian';
import { covarianceOf, fitLeastSquares } from '../../../src/discoveries/least-squares';
import { drawKnockoffProducts } from '../../../src/discoveries/procedures/knockoffs';
import { prepareProcedure, runDraw } from '../../../src/discoveries/run';
import { withArena } from '../../../src/numerics/arena';
import { Random } from '../../../src/numerics/random';
import { gramOf, toMatrix } from '../../../src/numerics/symmetric';
import { coefficientsAt, solvePath } from '../../../src/solvers/path';
import { prepareProblem } from '../../../src/solvers/problem';
import { draw } from '../solvers/designs';
import { largestGap, quiet, regression, USUAL } from './support';

const square = (entries) =>
  Matrix.from1DArray(Math.sqrt(entries.length), Math.sqrt(entries.length), entries);
const columnsOf = (entries, n) => Matrix.from1DArray(entries.length / n, n, entries).transpose();
const distance = (a, b) => Matrix.sub(a, b).abs().max();

describe('the gaps', () => {
  test('have their known values for an autoregression', () => {
    const gram = Float64Array.from(
      draw(25, (at) => 0.5 ** Math.abs((at % 5) - Math.floor(at / 5))),
    );
    const expected = [0.65806991, 0.4704589, 0.48800596, 0.4704589, 0.65806991];
    expect(largestGap(maximumEntropyGaps(covarianceOf(gram, quiet), quiet), expected)).toBeLessThan(
      1e-7,
    );
  });

  test.each([0, 0.6, 0.999])(
    'maximise the entropy, and give the noise its law, at ρ = %f',
    (rho) => {
      const { gram } = prepareCandidates(regression({ n: 60, p: 20, rho }).data, USUAL, quiet);
      const { gaps, noiseFactor } = knockoffLaw(covarianceOf(gram, quiet), quiet);
      const [sigma, d, factor] = [square(gram), Matrix.diag([...gaps]), square(noiseFactor)];
      const stationary = inverse(Matrix.mul(sigma, 2).sub(d)).mmul(d).diag();
      expect(largestGap(stationary, new Array(20).fill(1))).toBeLessThan(1e-5);
      const wanted = Matrix.mul(d, 2).sub(d.mmul(inverse(sigma)).mmul(d));
      expect(distance(factor.mmul(factor.transpose()), wanted)).toBeLessThan(1e-10);
    },
  );
});

test('a design known by its Gram matrix has the path of the design itself', () => {
  const { data } = regression({ n: 50, p: 20, rho: 0.8, k: 4 });
  withArena((arena) => {
    for (const leftOut of [-1, 2]) {
      const { design } = prepareProblem(arena, data, USUAL);
      const gram = toMatrix(arena, gramOf(design.x, quiet), 20);
      const ours = solvePath(
        new GramDesign(arena, gram, design.responseProducts, design.responseNorm, { leftOut }),
      );
      const penaltyFactors = draw(20, (j) => (j === leftOut ? Infinity : 1));
      const theirs = solvePath(prepareProblem(arena, data, { ...USUAL, penaltyFactors }).design);
      expect(ours.knots.map(({ entered }) => entered)).toEqual(
        theirs.knots.map(({ entered }) => entered),
      );
      expect(
        largestGap(coefficientsAt(ours, 0.5).values, coefficientsAt(theirs, 0.5).values),
      ).toBeLessThan(1e-9);
    }
  });
});

test('fixed-X: [X X̃]ᵀy has the mean and covariance that true knockoffs would give it', () => {
  const [n, p, count] = [14, 3, 20_000];
  const candidates = prepareCandidates(regression({ n, p, rho: 0.7 }).data, USUAL, quiet);
  const law = knockoffLaw(covarianceOf(candidates.gram, quiet), quiet);
  const random = new Random(3, 'noise');
  let variance = 0;
  const rows = draw(count, () => {
    const y = Float64Array.from(draw(n, (i) => 2 * candidates.x[i] + random.normal()));
    const fit = fitLeastSquares(candidates, law, y);
    const { products, sigma } = drawKnockoffProducts(law, fit, random);
    variance += sigma ** 2 / count;
    return [...fit.products, ...products];
  });

  const joint = new Matrix(2 * p, 2 * p).apply(function (a, b) {
    const isPair = Math.abs(a - b) === p;
    this.set(a, b, law.gram[(a % p) * p + (b % p)] - (isPair ? law.gaps[a % p] : 0));
  });
  const sample = new Matrix(rows);
  const mean = sample.mean('column');
  expect(largestGap(mean, Matrix.mul(joint, 2).getColumn(0))).toBeLessThan(0.03);
  const centred = sample.subRowVector(mean);
  expect(distance(centred.transpose().mmul(centred).div(count), joint)).toBeLessThan(0.04);
  expect(variance).toBeCloseTo(1, 1);
});

describe.each([
  ['many rows', 40, 6],
  ['a few more rows than columns', 10, 6],
  ['more columns than rows', 10, 14],
])('model-X, with %s', (_, n, p) => {
  const candidates = prepareCandidates(regression({ n, p, rho: 0.8 }).data, USUAL, quiet);
  const sampler = knockoffSampler(candidates, quiet);
  const x = columnsOf(candidates.x, n);
  const { shrinkage } = sampler;
  const sigma = x
    .transpose()
    .mmul(x)
    .mul(1 - shrinkage)
    .add(Matrix.eye(p, p, shrinkage));
  const d = Matrix.diag([...(sampler.gaps ?? new Array(p).fill(sampler.gap))]);

  test('the knockoffs have the conditional law that the p × p formulas give', () => {
    const mean = Matrix.sub(x, x.mmul(inverse(sigma)).mmul(d));
    expect(distance(columnsOf(sampler.mean, n), mean)).toBeLessThan(1e-10);

    const random = new Random(1, 'selection');
    const count = Math.ceil(40_000 / n);
    const sum = new Matrix(p, p);
    for (let k = 0; k < count; k++) {
      const noise = withArena((arena) => {
        const drawn = drawKnockoffs(arena, sampler, candidates, random, quiet);
        return new Matrix(draw(p, (j) => [...drawn.column(j)])).sub(mean.transpose());
      });
      sum.add(noise.mmul(noise.transpose()));
    }
    const wanted = Matrix.mul(d, 2).sub(d.mmul(inverse(sigma)).mmul(d));
    const found = sum.mul((n - 1) / n / count);
    expect(distance(found, wanted) / wanted.max()).toBeLessThan(0.03);
  });

  test('the gaps maximise the entropy', () => {
    const { realEigenvalues } = new EigenvalueDecomposition(Matrix.mul(sigma, 2).sub(d));
    expect(Math.min(...realEigenvalues)).toBeGreaterThan(0);
    expect(inverse(Matrix.mul(sigma, 2).sub(d)).mmul(d).trace() / p).toBeCloseTo(1, 5);
  });
});

test.each(['coefficient', 'entry'])(
  'by %s, a variable that ties with its knockoff wins half the time',
  (statistic) => {
    const { data } = regression({ n: 30, p: 1, k: 1, strength: 20 });
    const prepared = prepareProcedure({ name: 'model-x', statistic }, data, USUAL);
    // Knockoffs that are exact copies.
    const setup = {
      ...prepared.setup,
      mean: prepared.candidates.x,
      noiseFactor: new Float64Array(1),
    };
    const wins = draw(100, (index) =>
      runDraw({ ...prepared, setup }, data.y, { seed: 1, index }),
    ).filter(({ statistics }) => statistics[0] > 0).length;
    expect(Math.abs(wins - 50)).toBeLessThan(16);
  },
);
