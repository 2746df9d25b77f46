import { readFileSync } from 'node:fs';
import { loadDataset } from '../../../src/data/dataset';
import { pathFdrTerm, preparePathFdr, sumPathFdr } from '../../../src/discoveries/path-fdr';
import { prepareProcedure, runProcedure } from '../../../src/discoveries/run';
import { Random } from '../../../src/numerics/random';
import { example, fixture } from '../../support/files';
import { dataOf, draw } from '../solvers/designs';

/** What R gives: see record.R beside it. */
export const reference = JSON.parse(readFileSync(fixture('discoveries/reference.json'), 'utf8'));

export const USUAL = { intercept: true, standardize: true };
export const quiet = () => undefined;

export const diabetes = async () => (await loadDataset({ path: example('diabetes.csv') })).data;

/** Columns of unit variance, with correlation `rho` between neighbours. */
export function autoregressive(n, p, rho, random) {
  let column = draw(n, () => random.normal());
  return draw(p, () => {
    column = column.map((value) => rho * value + Math.sqrt(1 - rho ** 2) * random.normal());
    return column;
  });
}

/** The first `k` columns are true, each with a t statistic of about `strength` were it alone. */
export function regression({ n, p, rho = 0.4, k = 0, strength = 5, seed = 1 }) {
  const random = new Random(seed, 'design');
  const columns = autoregressive(n, p, rho, random);
  const signal = (i) => columns.slice(0, k).reduce((sum, column) => sum + column[i], 0);
  const y = draw(n, (i) => (strength * signal(i)) / Math.sqrt(n) + random.normal());
  return { columns, y, data: dataOf(columns, y) };
}

export function evidenceFor(choice, data, settings = USUAL, seed = 1) {
  const prepared = prepareProcedure(choice, data, settings);
  return runProcedure(prepared, data.y, new Random(seed, 'selection'));
}

export function largestGap(actual, expected) {
  if (actual.length !== expected.length) {
    return Infinity;
  }
  return Array.from(actual).reduce(
    (most, value, k) => Math.max(most, Math.abs(value - expected[k])),
    0,
  );
}

export const largestRatioGap = (actual, expected) =>
  largestGap(
    Array.from(actual, (value, k) => value / expected[k]),
    Array.from(expected, () => 1),
  );

/** The estimate at each λ on the mean scale, without a pool. */
export function estimatePathFdr(data, settings, lambdas) {
  const problem = preparePathFdr(data, settings, lambdas, () => undefined);
  const terms = problem.nulls.map((_, index) => pathFdrTerm(problem, index));
  return sumPathFdr(lambdas.length, terms);
}
