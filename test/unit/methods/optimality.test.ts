/** Each penalised method against its own conditions, on seeded designs of every awkward kind. */
import { describe, expect, it } from 'vitest';
import { FAMILIES, kktChecker, randomProblem } from '../solvers/designs';
import {
  codesOf,
  columnsAsSolved,
  dense,
  distance,
  fit,
  inner,
  leastSquaresOn,
  planted,
  predictions,
  residualOf,
  USUAL,
} from './support';

const SEEDS = Number(process.env.METHOD_SEEDS ?? 25);
const EXACT = 1.01e-9;

function problems(family) {
  return Array.from({ length: SEEDS }, (_, seed) => ({
    seed,
    ...randomProblem(family, seed, [30, 40]),
  }));
}

/** `slope(size, λ, column)` is the penalty's derivative at a standardised size, on the mean scale. */
function worstBreach(data, settings, { steps, end }, slope, residualAt = residualOf) {
  const columns = columnsAsSolved(data, settings);
  let worst = 0;
  for (const { lambda, fit: solution } of [...steps, end]) {
    const residual = residualAt(data, solution);
    if (settings.intercept) {
      worst = Math.max(worst, Math.abs(residual.reduce((a, b) => a + b)) / Math.sqrt(data.n));
    }
    dense(solution, data.p).forEach((value, j) => {
      const { values, scale, norm } = columns[j];
      const meanSquare = (norm / scale) ** 2 / data.n;
      const bound = scale * slope(Math.abs(value) * scale, lambda, { j, meanSquare });
      const gradient = inner(values, residual) / data.n;
      const breach = value
        ? Math.abs(gradient - Math.sign(value) * bound)
        : Math.abs(gradient) - bound;
      worst = norm > 0 ? Math.max(worst, (breach * data.n) / norm) : worst;
    });
  }
  return worst / (Math.hypot(...data.y) || 1);
}

const SLOPES = {
  'mcp:points=25': (size, lambda, { meanSquare }) => Math.max(lambda - (meanSquare * size) / 3, 0),
  'scad:points=25': (size, lambda, { meanSquare }) =>
    Math.min(lambda, Math.max(3.7 * lambda - meanSquare * size, 0) / 2.7),
};

function logisticResidual(data, solution) {
  return predictions(data, solution).map((logOdds, i) => data.y[i] - 1 / (1 + Math.exp(-logOdds)));
}

describe.each(Object.keys(FAMILIES))('on %s designs', (family) => {
  it.each(Object.keys(SLOPES))('%s is stationary all the way', (method) => {
    for (const { seed, data, settings } of problems(family)) {
      const path = fit(method, data, settings);
      expect(codesOf(path), `seed ${seed}`).not.toContain('not-converged');
      expect(worstBreach(data, settings, path, SLOPES[method]), `seed ${seed}`).toBeLessThan(EXACT);
    }
  });

  it('the elastic net meets its KKT conditions', () => {
    for (const { seed, data, settings } of problems(family)) {
      const standardised = { ...settings, standardize: true };
      const path = fit('elastic-net:ridge=0.3', data, standardised, { minRatio: 0 });
      expect(path.end.reason, `seed ${seed}`).toBe('complete');
      const slope = (size, lambda) => lambda + 0.3 * size;
      expect(worstBreach(data, standardised, path, slope), `seed ${seed}`).toBeLessThan(2 * EXACT);
    }
  });

  it('the logistic Lasso meets its KKT conditions', () => {
    for (const { seed, data: given, settings } of problems(family)) {
      const data = { ...given, y: given.y.map((value, i) => (i < 2 ? i : Number(value > 0.5))) };
      const path = fit('logistic-lasso:points=25', data, settings);
      expect(codesOf(path), `seed ${seed}`).not.toContain('not-converged');
      const breach = worstBreach(data, settings, path, (_, lambda) => lambda, logisticResidual);
      expect(breach, `seed ${seed}`).toBeLessThan(2 * EXACT);
    }
  });

  it('AMP gives the Lasso, or says where it stopped', () => {
    for (const { seed, data, settings } of problems(family).slice(0, SEEDS / 3)) {
      const path = fit('amp:points=10,minRatio=0.01', data, settings);
      expect(
        worstBreach(data, settings, path, (_, lambda) => lambda),
        `seed ${seed}`,
      ).toBeLessThan(EXACT);
      const isWhole = path.steps.length === 10 || path.lambdaMax === 0;
      expect(codesOf(path).includes('not-converged'), `seed ${seed}`).toBe(!isWhole);
    }
  });
});

describe('with penalty factors', () => {
  const data = planted(1, 60, 8, { family: 'correlated' });
  const penaltyFactors = [0, 2, 0.5, 1, 0, 1, 3, 1];
  const settings = { ...USUAL, penaltyFactors };

  it('the logistic Lasso leaves unpenalised columns free', () => {
    const binary = {
      ...data,
      y: planted(1, 60, 8, { family: 'correlated', sigma: 4 }).y.map((y) => Number(y > 0)),
    };
    const path = fit('logistic-lasso', binary, settings);
    expect([...path.steps[0].fit.coefficients.columns]).toEqual([0, 4]);
    const slope = (_, lambda, { j }) => lambda * penaltyFactors[j];
    expect(worstBreach(binary, settings, path, slope, logisticResidual)).toBeLessThan(EXACT);
  });

  it('MCP multiplies each column’s λ by its factor', () => {
    const positive = { ...USUAL, penaltyFactors: penaltyFactors.map((factor) => factor || 1) };
    const slope = (size, lambda, { j }) =>
      Math.max(lambda * positive.penaltyFactors[j] - size / 3, 0);
    expect(worstBreach(data, positive, fit('mcp', data, positive), slope)).toBeLessThan(EXACT);
  });

  it('the adaptive Lasso divides the factors by least squares', () => {
    const { slopes } = leastSquaresOn(data, [...penaltyFactors.keys()]);
    const weights = columnsAsSolved(data, USUAL).map(
      ({ scale }, j) => penaltyFactors[j] / Math.abs(slopes[j] * scale),
    );
    const violation = kktChecker(data, { ...USUAL, penaltyFactors: weights });
    const { steps, end } = fit('adaptive-lasso', data, settings);
    expect(steps.length).toBeGreaterThanOrEqual(6);
    for (const step of [...steps, end]) {
      expect(violation(step.fit, step.lambda)).toBeLessThan(EXACT);
    }
  });
});

it('the adaptive Lasso on wide data keeps to the columns of the cross-validated Lasso', () => {
  const data = planted(2, 40, 90, { effect: 2 });
  const { columns } = fit('thresholded-lasso', data).end.fit.coefficients;
  const path = fit('adaptive-lasso', data);
  expect(path.end.fit.coefficients.columns).toEqual(columns);
  expect(
    distance([...path.end.fit.coefficients.values], leastSquaresOn(data, [...columns]).slopes),
  ).toBeLessThan(1e-8);
  expect(() => fit('adaptive-lasso:initial=least-squares', data)).toThrow(
    /cannot start from least squares/,
  );
});

it('the elastic net on wide data stops at 1% of its largest λ, unless asked for less', () => {
  const data = planted(2, 10, 30);
  const path = fit('elastic-net', data);
  expect(path.end.lambda / path.lambdaMax).toBeCloseTo(0.01, 12);
  expect(codesOf(path)).toEqual(['wide-elastic-net']);
  const [ridge] = fit('elastic-net', data, USUAL, { lambdas: [0] }).fits;
  expect(ridge.coefficients.columns).toHaveLength(30);
});

it('a concave path does not depend on which λ are asked for', () => {
  const data = planted(3, 30, 60, { family: 'correlated' });
  const plain = fit('mcp:points=20', data);
  const lambdas = plain.steps.slice(0, -1).map(({ lambda }) => 0.85 * lambda);
  const asked = fit('mcp:points=20', data, USUAL, { lambdas });
  expect(asked.steps.map(({ entered }) => entered)).toEqual(
    plain.steps.map(({ entered }) => entered),
  );
  const [alone] = fit('mcp:points=20', data, USUAL, { lambdas: [lambdas[12]] }).fits;
  expect(distance(dense(alone, 60), dense(asked.fits[12], 60))).toBeLessThan(1e-6);
});

describe('the logistic Lasso', () => {
  const data = planted(4, 40, 4);
  const coded = (low, high) => ({ ...data, y: data.y.map((value) => (value > 0 ? high : low)) });

  it('takes any two values, the larger as success', () => {
    const path = fit('logistic-lasso', coded(1, 2));
    expect(path.end).toEqual(fit('logistic-lasso', coded(0, 1)).end);
    expect(path.notices[0].message).toMatch(/2 against 1/);
  });

  it('refuses other responses, λ = 0, and an unpenalised column that separates', () => {
    expect(() => fit('logistic-lasso', data)).toThrow(/two values, and this one has 40/);
    expect(() => fit('logistic-lasso', coded(0, 1), USUAL, { lambdas: [0] })).toThrow(/above 0/);
    const settings = { ...USUAL, penaltyFactors: [0, 1, 1, 1] };
    const separated = { ...data, y: data.y.map((_, i) => Number(data.x[i] > 0)) };
    expect(() => fit('logistic-lasso', separated, settings)).toThrow(/no solution/);
    const partly = {
      ...coded(0, 1),
      x: data.x.map((x, i) => (i < 40 ? Number(data.y[i] > 1) : x)),
    };
    expect(() => fit('logistic-lasso', partly, settings)).toThrow(/no solution/);
  });
});

it('the adaptive Lasso says when its first estimate leaves nothing to select', () => {
  const emptiness = Array.from({ length: 6 }, (_, seed) => {
    const path = fit('adaptive-lasso', planted(seed, 20, 30, { k: 0 }));
    const isEmpty = path.steps.length === 0;
    expect(codesOf(path).includes('first-estimate-empty')).toBe(isEmpty);
    return isEmpty;
  });
  expect(emptiness).toContain(true);
});
