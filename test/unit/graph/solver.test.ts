import { readFileSync } from 'node:fs';
import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { drawGraph, type GraphShape } from '../../../bench/graph-shapes.mts';
import type { Correlations } from '../../../src/graph/blocks';
import { violationOf } from '../../../src/graph/certificate';
import { correlationsOf } from '../../../src/graph/correlations';
import { edgePValues, estimateFalseEdges } from '../../../src/graph/false-edges';
import { choosePath, fitsAt } from '../../../src/graph/path';
import { refit } from '../../../src/graph/refit';
import { GraphSolver } from '../../../src/graph/solver';
import { loadVariables } from '../../../src/graph/variables';
import { CancelledError } from '../../../src/model/core/errors';
import { UNMONITORED } from '../../../src/model/core/monitor';
import { scoreEdges } from '../../../src/model/graph/edges';
import type { GraphFit } from '../../../src/model/graph/graph';
import { withArena } from '../../../src/numerics/arena';
import { toMatrix } from '../../../src/numerics/symmetric';
import { example, fixture } from '../../support/files';

const given = (rows: number[][]) => ({ p: rows.length, entries: Float64Array.from(rows.flat()) });
const correlate = (columns: Float64Array[]) => correlationsOf(columns, undefined, UNMONITORED);
const fitAt = (s: Correlations, lambda: number) => new GraphSolver(s).fit(lambda, UNMONITORED);
const choose = (s: Correlations, n: number, gamma = 0.5, maxFdp = 0.1) =>
  choosePath(new GraphSolver(s), s, { n, gamma, maxFdp }, UNMONITORED);

function dense({ a, b, precision, diagonal }: GraphFit) {
  const theta = Matrix.diag([...diagonal]);
  precision.forEach((value, k) => theta.set(a[k], b[k], value).set(b[k], a[k], value));
  return theta;
}

/** By inverting Θ, which the solver never does. */
function trueViolation(fit: GraphFit, { p, entries }: Correlations) {
  const theta = dense(fit);
  const w = inverse(theta);
  return entries.reduce((worst, s, at) => {
    const [j, k] = [Math.floor(at / p), at % p];
    const [gap, sign] = [w.get(j, k) - s, Math.sign(theta.get(j, k))];
    const wanted = j === k ? 0 : fit.lambda * sign;
    return Math.max(worst, sign === 0 ? Math.abs(gap) - fit.lambda : Math.abs(gap - wanted));
  }, 0);
}

describe('a fit', () => {
  const cases = JSON.parse(readFileSync(fixture('graph/glasso.json'), 'utf8'));
  test.each(cases)('of $file at $lambda, and its refit, are glasso’s', async (reference) => {
    const { file, lambda, theta, refitLogDeterminant } = reference as (typeof cases)[0];
    const path = file === 'wide.csv' ? fixture('graph/wide.csv') : example(file);
    const { correlations } = await loadVariables({ path }, undefined, UNMONITORED);
    const fit = fitAt(correlations, lambda);
    const upper = dense(fit)
      .to2DArray()
      .flatMap((row, j) => row.slice(0, j + 1));
    expect(upper.map(Math.sign)).toEqual(theta.map(Math.sign));
    upper.forEach((value, at) => expect(value).toBeCloseTo(theta[at], 5));
    const found = refit(correlations, fit, UNMONITORED);
    expect(found?.logDeterminant).toBeCloseTo(refitLogDeterminant, 4);
  });

  test.each([0, 0.2, 0.59])('of two variables at %f inverts the shrunken correlation', (lambda) => {
    const fit = fitAt(
      given([
        [1, -0.6],
        [-0.6, 1],
      ]),
      lambda,
    );
    const r = -0.6 + lambda;
    expect(fit.precision[0]).toBeCloseTo(-r / (1 - r * r), 8);
    expect(fit.diagonal[1]).toBeCloseTo(1 / (1 - r * r), 8);
  });

  test('is the identity from the largest correlation up', () => {
    const s = correlate(drawGraph({ kind: 'chain', n: 30, p: 8, rho: 0.5 }).columns);
    const { lambdaMax } = new GraphSolver(s);
    expect(dense(fitAt(s, lambdaMax))).toEqual(Matrix.eye(8));
    expect(fitAt(s, 0.999 * lambdaMax).a).toHaveLength(1);
  });

  test('is positive definite and within its certificate, in any order of λ', () => {
    for (let seed = 1; seed <= 18; seed++) {
      const kind = (['chain', 'hubs', 'tree'] as const)[seed % 3];
      const shape = {
        kind,
        n: [5, 15, 80][Math.floor(seed / 3) % 3],
        p: 12 + seed,
        rho: seed / 18.2,
      };
      const s = correlate(drawGraph(shape, seed).columns);
      const solver = new GraphSolver(s);
      for (const lambda of [0.6, 0.02, 0.3, 0.1]) {
        const fit = solver.fit(lambda, UNMONITORED);
        expect(new CholeskyDecomposition(dense(fit)).isPositiveDefinite()).toBe(true);
        expect(trueViolation(fit, s)).toBeLessThanOrEqual(fit.violation + 1e-11);
        expect(fit.violation).toBeLessThanOrEqual(1e-6);
      }
    }
  });

  test('that is wrong gets no certificate', () => {
    const bound = (r: number, w: number) =>
      withArena((arena) => {
        const matrix = (value: number) => toMatrix(arena, Float64Array.of(1, value, value, 1), 2);
        const values = [1 / (1 - r * r), -r / (1 - r * r)];
        const theta = [
          [0, 1],
          [1, 0],
        ].map((rows) => ({ rows, values }));
        return violationOf(theta, matrix(w), matrix(0.6), 0.2);
      });
    expect(bound(0.4, 0.4)).toBeLessThan(1e-14);
    expect(bound(0.41, 0.41)).toBeCloseTo(0.01);
    expect(bound(0.41, 0.4)).toBeGreaterThan(0.01);
  });

  test('with no penalty is refused when there are too few rows', () => {
    const s = correlate(drawGraph({ kind: 'chain', n: 6, p: 10, rho: 0.5 }).columns);
    expect(() => fitAt(s, 0)).toThrow(/Give a larger λ/);
  });

  test('can be cancelled', () => {
    const s = correlate(drawGraph({ kind: 'chain', n: 30, p: 8, rho: 0.5 }).columns);
    const cancel = () => {
      throw new CancelledError();
    };
    expect(() => fitsAt(new GraphSolver(s), [0.1], cancel)).toThrow(CancelledError);
  });
});

describe('the estimate of false edges', () => {
  test('tests an edge as R’s lm does, given the neighbours of its less linked end', async () => {
    const source = { path: example('diabetes.csv') };
    const { correlations, names } = await loadVariables(source, undefined, UNMONITORED);
    const pairs = ['age bp', 'age s6', 'bp s6', 'bmi bp'].map((pair) => pair.split(' '));
    const [a, b] = [0, 1].map((end) => Int32Array.from(pairs, (pair) => names.indexOf(pair[end])));
    const precision = Float64Array.of(-1, 1, -1, -1);
    const [first, second] = edgePValues(correlations, { a, b, precision }, 442, UNMONITORED);
    // Half of each p-value in summary(lm(age ~ bp + s6)). The second edge has the wrong sign.
    expect(first / 6.654654e-8).toBeCloseTo(1, 4);
    expect((1 - second) / 1.563739e-5).toBeCloseTo(1, 4);
  });

  test('is near the true number along a path', () => {
    const { columns, truth } = drawGraph({ kind: 'chain', n: 60, p: 80, rho: 0.9 });
    const s = correlate(columns);
    for (const lambda of [0.8, 0.7, 0.6]) {
      const fit = fitAt(s, lambda);
      const estimate = estimateFalseEdges(s, fit, 60, UNMONITORED);
      expect(Math.abs(estimate / fit.a.length - scoreEdges(fit, truth).fdp)).toBeLessThan(0.07);
    }
  });
});

describe('the choice of λ', () => {
  test.each<GraphShape>([
    { kind: 'hubs', n: 30, p: 30, rho: 0.9 },
    { kind: 'chain', n: 10, p: 30, rho: 0.6 },
    { kind: 'chain', n: 100, p: 50, rho: 0 },
  ])(
    'has few false edges in $kind at $n × $p, ρ = $rho, unlike the extended BIC alone',
    (shape) => {
      const meanFdp = (maxFdp: number) =>
        Array.from({ length: 20 }, (_, seed) => {
          const { columns, truth } = drawGraph(shape, seed + 1);
          return (
            scoreEdges(choose(correlate(columns), shape.n, 0.5, maxFdp).chosen, truth).fdp / 20
          );
        }).reduce((sum, share) => sum + share);
      expect(meanFdp(0.1)).toBeLessThan(0.16);
      expect(meanFdp(1)).toBeGreaterThan(0.25);
    },
  );

  test('takes short steps among strong correlations, and stops once most edges are false', () => {
    const { fits } = choose(
      correlate(drawGraph({ kind: 'hubs', n: 30, p: 100, rho: 0.95 }).columns),
      30,
    );
    fits.slice(1).forEach(({ a }, k) => expect(a.length).toBeLessThan(1.5 * fits[k].a.length + 4));
    expect(fits.at(-1)?.lambda).toBeGreaterThan(0.8);
  });

  test('scores a tree by its closed form', () => {
    const { columns, truth } = drawGraph({ kind: 'tree', n: 2000, p: 15, rho: 0.5 });
    const s = correlate(columns);
    const { chosen } = choose(s, 2000, 1);
    expect(scoreEdges(chosen, truth)).toMatchObject({ fdp: 0, tpp: 1 });
    const terms = [...truth.a].map((a, k) => Math.log(1 - s.entries[15 * a + truth.b[k]] ** 2));
    const price = Math.log(2000) + 4 * Math.log(15);
    expect(chosen.refit?.ebic).toBeCloseTo(2000 * terms.reduce((x, y) => x + y) + 14 * price, 2);
  });

  test.each<GraphShape>([
    { kind: 'chain', n: 1000, p: 30, rho: 0.8 },
    { kind: 'hubs', n: 200, p: 40, rho: 0.5 },
    { kind: 'chain', n: 60, p: 80, rho: 0.6 },
  ])('finds most of $kind at $n × $p, with few false edges', (shape) => {
    const scores = [1, 2, 3, 4].map((seed) => {
      const { columns, truth } = drawGraph(shape, seed);
      return scoreEdges(choose(correlate(columns), shape.n).chosen, truth);
    });
    expect(scores.reduce((sum, { fdp }) => sum + fdp / 4, 0)).toBeLessThan(0.1);
    expect(scores.reduce((sum, { tpp }) => sum + (tpp ?? 0) / 4, 0)).toBeGreaterThan(0.75);
  });

  test('goes below a hundredth of the largest λ when the rows support that', () => {
    const s = given([
      [1, 0.99, 0, 0],
      [0.99, 1, 0, 0],
      [0, 0, 1, 0.005],
      [0, 0, 0.005, 1],
    ]);
    expect(choose(s, 10_000_000).chosen.a).toHaveLength(2);
    expect(choose(s, 1000).chosen.a).toHaveLength(1);
  });

  test('is not bettered far beyond the end of the path', () => {
    for (const [n, rho] of [
      [40, 0.95],
      [300, 0.9],
      [3000, 0.97],
    ]) {
      const s = correlate(drawGraph({ kind: 'hubs', n, p: 20, rho }).columns);
      const { fits, chosen } = choose(s, n, 0.5, 1);
      const price = Math.log(n) + 2 * Math.log(20);
      for (const share of [0.5, 0.2, 0.05, 0.01]) {
        const fit = fitAt(s, share * fits[fits.length - 1].lambda);
        const ebic = n * (refit(s, fit, UNMONITORED)?.logDeterminant ?? NaN) + price * fit.a.length;
        expect(ebic).toBeGreaterThan(chosen.refit?.ebic ?? NaN);
      }
    }
  });

  test('is the empty graph when nothing is correlated', () => {
    const { fits, notices } = choose(given(Matrix.eye(3).to2DArray()), 8);
    expect([fits.length, fits[0].a.length, notices]).toEqual([1, 0, []]);
  });

  test('is not cut short by a column that is the sum of two others', () => {
    const { columns, truth } = drawGraph({ kind: 'chain', n: 400, p: 12, rho: 0.4 });
    const [u, v] = drawGraph({ kind: 'chain', n: 400, p: 2, rho: 0.6 }, 2).columns;
    const total = u.map((value, i) => value + v[i]);
    const { chosen, notices } = choose(correlate([...columns, u, v, total]), 400, 0.5, 1);
    expect(notices).toEqual([]);
    expect(scoreEdges(chosen, truth).tpp).toBe(1);
  });
});
