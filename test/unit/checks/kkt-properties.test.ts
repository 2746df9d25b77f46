import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { checkKkt } from '../../../src/checks/kkt/check';
import { loadDataset } from '../../../src/data/dataset';
import { toCsv } from '../../../src/export/csv';
import { fitMethod } from '../../../src/methods/on-data';
import { parseMethod } from '../../../src/methods/spec';
import { describeVerdict } from '../../../src/model/checks/check-results';
import { Random } from '../../../src/numerics/random';
import { kktHeadline } from '../../../src/reports/checks/kkt-headline';
import { coefficientsCsv } from '../../../src/reports/path/fits';
import { columnOf, dataOf, draw, FAMILIES } from '../solvers/designs';
import { quiet, STANDARD } from './designs';
import { ask, saved } from './jobs';

const NAMES = [
  ...['total', 'total protein', 'Mean', 'SD', 'n', 'Sum', 'name', 'variable', 'beta', 'term'],
  ...['lambda', 'alpha', 'λ', 'lambda=0.5', 's0', 's=1', 'V1', 'V2', 'X1', 'x0', 'estimate'],
  ...['(Intercept)', 'X.Intercept.', 'intercept', 'const', 'a-b', 'a.b', 'a b', '`a`', 'é'],
  ...['# of visits', 'NA', '.', 'TRUE', 'Source: lab', '007', '1.10', '1e5', '0', '1', '2', '-1'],
  ...['a,b', 'a;b', 'a\tb', 'say "x"', '=1+1', '@x', "'=1+1"],
];

/** The first four columns matter, the first of them `leading` times as much. */
function regression(seed, n, p, leading = 1) {
  const random = new Random(seed, 'design');
  const columns = FAMILIES.gaussian(random, n, p);
  const signal = (i) =>
    columns.slice(0, 4).reduce((sum, column, j) => sum + (j ? (-1) ** j : leading) * column[i], 0);
  const y = draw(n, (i) => signal(i) + random.normal());
  return dataOf(
    columns.map((column, j) => column.map((value) => (value + 0.5) * (1 + j))),
    y,
  );
}

function fitOf(method, data, lambda, settings = STANDARD) {
  return fitMethod(parseMethod(method), data, settings, { lambdas: [lambda], minRatio: 0.5 })
    .fits[0];
}

function judge(data, fit, lambda = undefined, penaltyFactors = undefined) {
  const stated = lambda && { lambdas: [lambda], scale: 'mean' };
  const fits = [{ label: '', ...fit }];
  return checkKkt({ data, fits, given: {}, stated, penaltyFactors }, quiet).result.fits[0];
}

it('passes what we export, whatever the columns are called', { timeout: 60_000 }, async () => {
  const cases = fc.record({
    names: fc.shuffledSubarray(NAMES, { minLength: 1, maxLength: 5 }),
    model: fc.constantFrom(['lasso', false], ['lasso', true], ['logistic-lasso', true]),
    intercept: fc.boolean(),
    standardize: fc.boolean(),
    hasFree: fc.boolean(),
    lambdas: fc.subarray([5, 0.1, 0.03, 0.01], { minLength: 1 }),
    seed: fc.nat(1000),
  });
  const passes = async ({ names, model: [method, isBinary], lambdas, hasFree, seed, ...flags }) => {
    const drawn = regression(seed, 60, names.length);
    const rows = draw(60, (i) => [
      ['u', 'v', 'w'][i % 3],
      ...names.map((_, j) => columnOf(drawn, j)[i]),
      isBinary ? ['case', 'control'][Number(drawn.y[i] > 0)] : drawn.y[i],
    ]);
    const quotedNames = ['group', ...names, 'y'].map((name) => `"${name.replaceAll('"', '""')}"`);
    const path = saved(toCsv(['header'], rows).replace('header', () => quotedNames.join()));
    const reading = { header: true, unpenalized: hasFree ? ['groupv'] : undefined };

    const { data, settings } = await loadDataset({ path, ...reading, ...flags });
    const solved = fitMethod(parseMethod(method), data, settings, { lambdas, minRatio: 0.5 });
    const fits = solved.fits.map(({ position, intercept, coefficients: { columns, values } }) => ({
      lambda: position,
      intercept,
      coefficients: Array.from(columns, (j, k) => ({ name: data.names[j], value: values[k] })),
    }));
    const coefficients = saved(coefficientsCsv({ variables: data.names, fits }));
    const { result } = await ask('kkt', path, { coefficients }, reading);
    expect(result.verdict, JSON.stringify(result.notices)).toBe('optimal');
    expect(result.fits.map(({ lambda }) => lambda)).toEqual(lambdas);
  };
  await fc.assert(fc.asyncProperty(cases, passes), {
    numRuns: Number(process.env.FUZZ_RUNS ?? 150),
    seed: 1,
  });
});

describe.each([1, 30, 1000])('with a first signal %d times the others', (leading) => {
  const samples = draw(5, (seed) => regression(seed, 100, 15, leading));

  it('fails a fit that lacks a signal, or has another penalty', () => {
    for (const data of samples) {
      const penaltyFactors = draw(15, (j) => (j === 2 ? Infinity : 1));
      const lacking = fitOf('lasso', data, 0.2, { ...STANDARD, penaltyFactors });
      for (const fit of [lacking, fitOf('mcp', data, 0.2), fitOf('scad', data, 0.2)]) {
        expect(judge(data, fit).verdict).toBe('not-optimal');
        expect(judge(data, fit, 0.2).verdict).toBe('not-optimal');
      }
      expect(judge(data, lacking).wronglyExcluded).toContain('x3');
    }
  });

  it('fails a λ that is half or twice the true one', () => {
    for (const data of samples) {
      const fit = fitOf('lasso', data, 0.1);
      const shortfalls = [0.05, 0.1, 0.2].map((lambda) => judge(data, fit, lambda).shortfall);
      expect(shortfalls).toEqual(['other-lambda', null, 'other-lambda']);
    }
  });

  it('finds both weights of our own elastic net', () => {
    for (const data of samples) {
      const ridge = 0.05 / leading;
      const { elasticNet } = judge(data, fitOf(`elastic-net:ridge=${ridge}`, data, 0.1));
      expect(elasticNet.l1).toBeCloseTo(0.1, 6);
      expect(elasticNet.l2 / ridge).toBeCloseTo(1, 6);
    }
  });
});

it('gives a logistic fit the violation and the gaps of the definitions', () => {
  // With one column of ±1 and no intercept, the loss is that of one log-odds: 3 hits and 1 miss.
  const data = dataOf([[1, 1, -1, -1, 1, 1, -1, -1]], [1, 1, 0, 0, 1, 0, 0, 1]);
  const lambda = 0.05;
  const objective = (b) =>
    0.75 * Math.log1p(Math.exp(-b)) + 0.25 * Math.log1p(Math.exp(b)) + lambda * b;
  const least = objective(Math.log(0.7 / 0.3));
  const coefficients = { columns: Int32Array.of(0), values: Float64Array.of(0.4) };
  const question = {
    data,
    fits: [{ label: '', coefficients }],
    given: { family: 'binomial', modelled: 1, intercept: false },
    stated: { lambdas: [lambda], scale: 'mean' },
  };
  const [fit] = checkKkt(question, quiet).result.fits;
  expect(fit.maxViolation).toBeCloseTo(0.7 - 1 / (1 + Math.exp(-0.4)), 12);
  expect(fit.objectiveGap).toBeCloseTo(objective(0.4) / least - 1, 9);
  expect(fit.dualityGap).toBeGreaterThan(objective(0.4) - least);
  expect(fit.dualityGap).toBeLessThan(objective(0.4));
});

/** Coordinate descent with no intercept or scaling, stopped by a tolerance relative to ‖y‖. */
function stoppedEarly({ n, p, x, y }, l1, l2) {
  const residual = Float64Array.from(y);
  const b = new Float64Array(p);
  const tolerance = 1e-7 * y.reduce((sum, value) => sum + value ** 2, 0);
  for (let change = Infinity; change > tolerance;) {
    change = 0;
    for (let j = 0; j < p; j++) {
      const column = x.subarray(j * n, (j + 1) * n);
      const size = column.reduce((sum, value) => sum + value ** 2, 0);
      const pull = column.reduce((sum, value, i) => sum + value * residual[i], size * b[j]);
      const next = (Math.sign(pull) * Math.max(0, Math.abs(pull) - n * l1)) / (size + n * l2);
      column.forEach((value, i) => (residual[i] -= value * (next - b[j])));
      change = Math.max(change, size * (next - b[j]) ** 2);
      b[j] = next;
    }
  }
  const columns = Int32Array.from(b.keys()).filter((j) => b[j] !== 0);
  return {
    intercept: 0,
    coefficients: { columns, values: Float64Array.from(columns, (j) => b[j]) },
  };
}

describe('where one predictor dominates, and a solver stops at its usual tolerance', () => {
  const verdicts = (l1, l2) =>
    draw(20, (seed) => {
      const data = regression(seed + 1, 80, 15, 400);
      return describeVerdict(judge(data, stoppedEarly(data, l1, l2)));
    });

  it('a slight ridge is never called close to a Lasso', () => {
    const found = verdicts(0, 0.001);
    expect(found).toContain('undecided');
    expect(found.filter((verdict) => !['undecided', 'not optimal'].includes(verdict))).toEqual([]);
  });

  it('an undecided fit is told how to get a verdict', () => {
    const data = regression(verdicts(0, 0.001).indexOf('undecided') + 1, 80, 15, 400);
    const fits = [{ label: '1', ...stoppedEarly(data, 0, 0.001) }];
    expect(kktHeadline(checkKkt({ data, fits, given: {} }, quiet))).toMatch(
      /^Undecided: .* refit with a smaller thresh or tol\.$/,
    );
  });

  it('a Lasso is never called wrong, and is decided once λ stands clear of the tolerance', () => {
    expect(verdicts(0.1, 0)).not.toContain('not optimal');
    expect(new Set(verdicts(30, 0))).toEqual(new Set(['approximate']));
  });
});
