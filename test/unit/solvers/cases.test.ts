import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fitAt } from '../../../src/model/path/fit-at';
import { fitPath } from '../../../src/solvers/data-path';
import answers from '../../fixtures/cases/exact-answers.json';
import { columnOf, dataOf, draw, kktChecker } from './designs';

const RAW = { intercept: true, standardize: false };

/** Every column but the last is a predictor, row numbers too, as the reference answers have it. */
function load(name) {
  const text = readFileSync(new URL(`../../fixtures/cases/${name}.csv`, import.meta.url), 'utf8');
  const [header, ...rows] = text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const columns = header.map((_, j) => rows.map((row) => Number(row[j])));
  return dataOf(columns.slice(0, -1), columns.at(-1));
}

function dense({ coefficients }, p) {
  const beta = draw(p, () => 0);
  coefficients.columns.forEach((j, k) => (beta[j] = coefficients.values[k]));
  return beta;
}

function expectClose(actual, expected) {
  const size = Math.max(...expected.map(Math.abs));
  expected.forEach((value, k) =>
    expect(Math.abs(actual[k] - value)).toBeLessThanOrEqual(1e-9 * size),
  );
}

describe('solutions found in rational arithmetic', () => {
  it.each(Object.entries(answers))('%s', (name, { lambda_max, solutions }) => {
    const data = load(name);
    const path = fitPath(data, RAW);
    const [top, bottom = 1] = lambda_max.split('/').map(Number);
    expectClose([path.lambdaMax * data.n], [top / bottom]);
    const fitted = (beta) =>
      draw(data.n, (i) => beta.reduce((sum, b, j) => sum + b * columnOf(data, j)[i], 0));

    for (const { lambda, beta, that_set_has_full_rank } of solutions) {
      const ours = dense(fitAt(path, lambda / data.n), data.p);
      expectClose(fitted(ours), fitted(beta));
      if (that_set_has_full_rank) {
        expectClose(ours, beta);
        expect(ours.map(Math.sign)).toEqual(beta.map(Math.sign));
      }
    }
  });
});

describe('cases that break other solvers', () => {
  const noticeOf = (name, code) =>
    fitPath(load(name), RAW).notices.find((notice) => notice.code === code).message;

  it('lets tied orthogonal columns enter together', () => {
    const path = fitPath(load('tie_orthogonal'), RAW);
    expect(path.steps.map(({ entered }) => entered)).toEqual([[0, 1], [2]]);
    expectClose(dense(fitAt(path, 0), 4), [3, 3, 1, 0]);
  });

  it('lets only one of two tied columns enter', () => {
    expect(fitPath(load('tie_only_one_enters'), RAW).steps[0].entered).toEqual([1]);
  });

  it('names duplicate, dependent and constant columns', () => {
    expect(noticeOf('duplicate_columns', 'duplicate-columns')).toMatch(/x1 and x5.*x2 and x6/);
    expect(noticeOf('average_column', 'dependent-columns')).toContain('x1, x2 and x5');
    expect(noticeOf('constant_columns', 'constant-columns')).toContain('x1, x4 and x5');
  });

  it('gives a constant response the null model', () => {
    const path = fitPath(load('constant_y'), RAW);
    expect(path).toMatchObject({ lambdaMax: 0, steps: [], points: [{ intercept: 3 }] });
    expect(path.notices[0].code).toBe('constant-response');
  });

  it('reaches λ = 0 with the true support when there is no noise', () => {
    const end = fitAt(fitPath(load('noiseless'), RAW), 0);
    expect([...end.coefficients.columns].sort()).toEqual([0, 1]);
  });

  it('interpolates a wide design with n − 1 columns', () => {
    const data = load('wide_path_end');
    const end = fitAt(fitPath(data, RAW), 0);
    expect(end.coefficients.columns).toHaveLength(7);
    expect(kktChecker(data, RAW)(end, 0)).toBeLessThan(1e-12);
  });

  it('states where a nearly collinear path ends', () => {
    const { end, lambdaMax } = fitPath(load('near_collinear'), RAW);
    expect(end.reason).toBe('uncertified');
    expect(end.lambda).toBeLessThan(1e-6 * lambdaMax);
  });
});
