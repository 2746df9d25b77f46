/** The group Lasso and SLOPE against their optimality conditions, worked out here from the raw data. */
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { columnsByGroup } from '../../../src/model/core/groups';
import { upperQuantile } from '../../../src/theory/normal';
import {
  columnsAsSolved,
  dense,
  distance,
  fit,
  inner,
  meanOf,
  orthogonal,
  PLAIN,
  planted,
  predictions,
  residualOf,
  USUAL,
} from '../methods/support';
import { columnOf, dataOf, draw, FAMILIES, randomProblem } from '../solvers/designs';

const CASES = 12;
const norm = (values) => Math.hypot(...values);

function inGroups(groupOf, settings = USUAL) {
  return { ...settings, groups: { groupOf: Int32Array.from(groupOf), factors: [] } };
}

/** Whatever is unpenalised must be orthogonal to the residual. Over ‖x_j‖‖y‖. */
function freeViolation(data, settings, residual) {
  const free = columnsAsSolved(data, settings)
    .filter((_, j) => settings.penaltyFactors?.[j] === 0)
    .map(({ values }) => values);
  const all = settings.intercept ? [...free, draw(data.n, () => 1)] : free;
  return Math.max(0, ...all.map((values) => Math.abs(inner(values, residual)) / norm(values) || 0));
}

/** The penalty is weight · ‖Mb‖, for M the group's columns, centred. It works along M's singular vectors. */
function groupViolation(data, settings, { lambda, fit: solution }) {
  const { intercept, standardize, penaltyFactors, groups } = settings;
  const residual = residualOf(data, solution);
  const b = dense(solution, data.p);
  const inLoss = columnsAsSolved(data, settings);
  const inPenalty = columnsAsSolved(data, { intercept: intercept || standardize, standardize });
  const violations = columnsByGroup(groups.groupOf).map((all) => {
    const columns = all.filter((j) => penaltyFactors[j] > 0 && inPenalty[j].norm > 0);
    if (columns.length === 0) {
      return 0;
    }
    const matrixOf = (source) =>
      new Matrix(
        columns.map((j) => source[j].values.map((x) => x / inPenalty[j].norm)),
      ).transpose();
    const svd = new SingularValueDecomposition(matrixOf(inPenalty), { autoTranspose: true });
    const kept = [...svd.diagonal.keys()].filter((k) => svd.diagonal[k] > 1e-9);
    const spread = Math.sqrt(meanOf(columns.map((j) => inPenalty[j].norm ** 2 / data.n)));
    const level =
      (lambda * penaltyFactors[columns[0]] * Math.sqrt(data.n * kept.length)) /
      (standardize ? 1 : spread);

    const directions = kept.map((k) =>
      matrixOf(inLoss).mmul(svd.rightSingularVectors.getColumnVector(k)).div(svd.diagonal[k]),
    );
    const pulls = directions.map((direction) => inner(direction.to1DArray(), residual));
    const scaled = columns.map((j) => b[j] * inPenalty[j].norm);
    const fitted = kept.map(
      (k) => svd.diagonal[k] * inner(svd.rightSingularVectors.getColumn(k), scaled),
    );
    const breach =
      norm(fitted) === 0
        ? norm(pulls) - level
        : norm(pulls.map((pull, k) => pull - (level * fitted[k]) / norm(fitted)));
    return breach / norm(directions.map((direction) => direction.norm()));
  });
  return Math.max(freeViolation(data, settings, residual), ...violations) / norm(data.y) || 0;
}

function slopeWeights(p, q) {
  return draw(p, (i) => upperQuantile(((i + 1) * q) / (2 * p)));
}

/** The correlations lie in the dual norm's ball, and their product with b is the penalty. */
function slopeViolation(data, settings, q, { lambda, fit: solution }) {
  const residual = residualOf(data, solution);
  const b = dense(solution, data.p);
  const terms = columnsAsSolved(data, settings).flatMap(({ values, scale, norm: length }, j) => {
    const unit = scale * settings.penaltyFactors[j];
    const term = { pull: inner(values, residual) / unit, b: b[j] * unit, norm: length / unit };
    return settings.penaltyFactors[j] === 0 ? [] : unit > 0 ? term : { pull: 0, b: 0, norm: 0 };
  });
  const levels = slopeWeights(terms.length, q).map((weight) => data.n * lambda * weight);
  let [excess, slack, worst] = [0, 0, freeViolation(data, settings, residual)];
  terms
    .toSorted((u, v) => Math.abs(v.pull) - Math.abs(u.pull))
    .forEach((term, i) => {
      excess += Math.abs(term.pull) - levels[i];
      slack += term.norm;
      worst = Math.max(worst, excess / slack || 0);
    });
  const sizes = terms.map((term) => Math.abs(term.b)).sort((u, v) => v - u);
  const gap = terms.reduce((rest, term) => rest - term.pull * term.b, inner(sizes, levels));
  const reach = terms.reduce((sum, term) => sum + Math.abs(term.b) * term.norm, 0);
  return Math.max(worst, Math.abs(gap) / reach || 0) / norm(data.y) || 0;
}

describe.each(Object.keys(FAMILIES))('on %s designs', (family) => {
  const problems = draw(CASES, (seed) => {
    const { data, settings, random } = randomProblem(family, seed, [25, 40]);
    const count = 1 + random.integer(data.p);
    const labels = draw(data.p, () => random.integer(count));
    const groupOf = labels.map((label) => [...new Set(labels)].indexOf(label));
    const byGroup = draw(count, () => (seed % 2 === 0 ? 1 : 0.5 + random.uniform()));
    const isFree = () => seed % 3 === 0 && random.uniform() < 0.1;
    const penaltyFactors = groupOf.map((group) => (isFree() ? 0 : byGroup[group]));
    const standardize = settings.standardize || family === 'mixedUnits';
    return {
      seed,
      data,
      settings: inGroups(groupOf, { ...settings, standardize, penaltyFactors }),
    };
  });

  it.each([
    ['group-lasso:points=12', groupViolation],
    ['slope:points=12,q=0.3', (data, settings, step) => slopeViolation(data, settings, 0.3, step)],
  ])('%s is optimal at every λ, from the one at which something enters', (method, violation) => {
    for (const { seed, data, settings } of problems) {
      const { steps, end, lambdaMax } = fit(method, data, settings, { minRatio: 1e-5 });
      expect(end.reason, `seed ${seed}`).not.toBe('not-converged');
      const worst = Math.max(...steps.map((step) => violation(data, settings, step)));
      expect(worst, `seed ${seed}`).toBeLessThan(2e-9);
      expect(steps[0].size).toBe(0);
      if (lambdaMax > 1e-9 * norm(data.y)) {
        const tooSoon = { ...steps[0], lambda: 0.99 * lambdaMax };
        expect(violation(data, settings, tooSoon), `seed ${seed}`).toBeGreaterThan(1e-13);
      }
    }
  });
});

describe('the group Lasso', () => {
  it('shrinks each group of an orthogonal design as a whole', () => {
    const settings = inGroups([0, 0, 1, 2, 2, 2]);
    const lambdas = [1.5, 0.5];
    const { fits, lambdaMax } = fit(
      'group-lasso',
      orthogonal([3, 4, -1, 0.2, 0.4, -0.4]),
      settings,
      { lambdas },
    );
    const shrunk = (lambda) =>
      [[3, 4], [-1], [0.2, 0.4, -0.4]].flatMap((group) =>
        group.map((b) => b * Math.max(0, 1 - (lambda * Math.sqrt(group.length)) / norm(group))),
      );
    expect(lambdaMax).toBeCloseTo(5 / Math.SQRT2, 12);
    fits.forEach((each, k) =>
      expect(distance(dense(each, 6), shrunk(lambdas[k]))).toBeLessThan(1e-9),
    );
  });

  it.each([USUAL, PLAIN, { intercept: false, standardize: true }])(
    'is the Lasso when every group is one column: %o',
    (given) => {
      const data = planted(3, 30, 45, { family: 'correlated' });
      const penaltyFactors = draw(45, (j) => [1, 2, 0.5][j % 3] * Number(j !== 7));
      const settings = { ...given, penaltyFactors };
      const { steps } = fit(
        'group-lasso:points=15',
        data,
        inGroups(
          draw(45, (j) => j),
          settings,
        ),
      );
      const lasso = fit('lasso', data, settings, { lambdas: steps.map(({ lambda }) => lambda) });
      expect(steps[0].lambda).toBeCloseTo(lasso.lambdaMax, 12);
      steps.forEach((step, t) => {
        expect(distance(dense(step.fit, 45), dense(lasso.fits[t], 45))).toBeLessThan(1e-6);
      });
    },
  );

  it('fits the same with a dependent column in a group, which enters with the others', () => {
    const data = planted(5, 40, 4);
    const columns = draw(4, (j) => columnOf(data, j));
    const more = dataOf([...columns, columns[0].map((x, i) => 3 * x - columns[1][i])], data.y);
    const plain = fit('group-lasso:points=10', data, inGroups([0, 0, 1, 1]));
    const padded = fit('group-lasso:points=10', more, inGroups([0, 0, 1, 1, 0]));
    expect(padded.steps[1].entered).toEqual(expect.arrayContaining([0, 1, 4]));
    expect(padded.steps[1].fit.coefficients.columns).toContain(4);
    plain.steps.forEach((step, t) => {
      const apart = distance(predictions(data, step.fit), predictions(more, padded.steps[t].fit));
      expect(apart).toBeLessThan(1e-8);
    });
  });

  it('gives the whole fit to the first of two groups that span the same', () => {
    const data = planted(6, 30, 3);
    const [a, b, c] = draw(3, (j) => columnOf(data, j));
    const mixed = [a.map((x, i) => x + b[i]), a.map((x, i) => 2 * x - b[i])];
    const path = fit('group-lasso', dataOf([a, b, c, ...mixed], data.y), inGroups([0, 0, 1, 2, 2]));
    expect(path.steps.flatMap(({ entered }) => entered).sort()).toEqual([0, 1, 2]);
    expect(path.notices[0].message).toContain('{x1 and x4}');
  });

  it('refuses two penalty factors in one group', () => {
    const settings = inGroups([0, 0, 1], { ...USUAL, penaltyFactors: [1, 2, 3] });
    expect(() => fit('group-lasso', planted(1, 20, 3), settings)).toThrow(
      /"x1" has 1 and "x2" has 2/,
    );
  });
});

describe('SLOPE', () => {
  it('on an orthogonal design takes off the sorted weights, and averages what would change places', () => {
    // Φ⁻¹(1 − 0.4i/8), from R's qnorm.
    const weights = [1.644853626951, 1.281551565545, 1.036433389494, 0.841621233573];
    const { fits, lambdaMax } = fit('slope:q=0.4', orthogonal([0.5, -5, 2, 5.1]), USUAL, {
      lambdas: [1],
    });
    const pooled = (10.1 - weights[0] - weights[1]) / 2;
    expect(distance(dense(fits[0], 4), [0, -pooled, 2 - weights[2], pooled])).toBeLessThan(1e-9);
    expect(lambdaMax).toBeCloseTo(10.1 / (weights[0] + weights[1]), 9);
  });

  it('shares a coefficient equally between copies, and says nothing of the first carrying it', () => {
    const data = planted(2, 30, 3);
    const columns = draw(3, (j) => columnOf(data, j));
    const path = fit('slope', dataOf([...columns, columns[0].map((x) => -x)], data.y));
    const [first, , , copy] = dense(path.steps[30].fit, 4);
    expect(first).toBeGreaterThan(0.1);
    expect(copy).toBeCloseTo(-first, 9);
    expect(path.notices).toEqual([]);
  });
});

it.each(['group-lasso', 'slope'])(
  '%s goes on, past as many columns as rows, until a weak true variable is in or nothing is left to fit',
  (method) => {
    const data = planted(4, 20, 120, { k: 6 });
    const settings = inGroups(draw(120, (j) => j >> 2));
    const usual = fit(method, data, settings);
    const { end, steps } = fit(method, data, settings, {
      reach: { columns: Int32Array.from(data.names.keys()) },
    });
    expect(usual.end.reason).toBe('min-lambda');
    expect(end.reason).toBe('saturated');
    expect(steps.at(-1).size).toBeGreaterThanOrEqual(19);
    expect(norm(residualOf(data, end.fit))).toBeLessThan(1e-7 * norm(data.y));
  },
);

it.each([
  ['group-lasso', 4, 16],
  ['group-lasso', 1, 14],
  ['slope', 1, 10],
  ['amp', 1, 14],
])(
  '%s in groups of %i goes on unasked from %i strong signals to a far weaker one',
  (method, size, k) => {
    const strong = planted(2, 72, 200, { k, effect: 1e4 });
    const data = { ...strong, y: strong.y.map((y, i) => y + 3 * columnOf(strong, 199)[i]) };
    const { steps } = fit(method, data, inGroups(draw(200, (j) => j / size)));
    expect(dense(steps.at(-1).fit, 200)[199]).toBeGreaterThan(1);
    expect(steps.length).toBeLessThan(300);
  },
);
