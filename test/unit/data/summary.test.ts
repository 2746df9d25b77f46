import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { exceedance, typicalLargest } from '../../../src/data/summary/null-correlation';
import { jobs } from '../../../src/jobs/data';
import { example, fixture } from '../../support/files';
import { file, fileOfColumns, gaussianColumns } from './support';

const context = { monitor: () => undefined, stage: () => undefined };
const ask = (job, path, options = {}, rest = {}) =>
  jobs[job]({ source: { path, ...options }, ...rest }, context);

const sum = (values) => values.reduce((a, b) => a + b, 0);
const centred = (column) => column.map((value) => value - sum(column) / column.length);
const unit = (column) => column.map((value) => value / Math.hypot(...column));

describe('the summary', () => {
  it("gives the diabetes data's known moments", async () => {
    const { n, p, columns, problem } = await ask('summariseDataset', example('diabetes.csv'));
    expect([n, p, problem]).toEqual([442, 10, null]);
    expect(columns[0]).toMatchObject({ name: 'age', role: 'number', min: 19, max: 79 });
    expect(columns[0].mean).toBeCloseTo(48.5181, 4);
    expect(columns[0].sd).toBeCloseTo(13.109, 3);
    expect(columns[1].histogram).toEqual([235, ...Array(10).fill(0), 207]);
  });

  it('describes a table that cannot be fitted yet', async () => {
    const path = file(['a,b,g', '1,1e200,u', 'NA,3e200,v', '3,2e200,u']);
    const summary = await ask('summariseDataset', path);
    expect(summary).toMatchObject({
      n: 3,
      p: 3,
      missingCells: 1,
      incompleteRows: 1,
      response: null,
    });
    expect(summary.problem.code).toBe('no-response');
    expect(summary.columns[0]).toMatchObject({ missing: 1, mean: 2, sd: Math.SQRT2 });
    expect(summary.columns[1].sd / 1e200).toBeCloseTo(1, 12);
    expect(summary.columns[2]).toMatchObject({ levels: ['u', 'v'], histogram: [2, 1] });
    expect((await ask('summariseDataset', path, { response: 'b' })).problem.code).toBe(
      'missing-values',
    );
    expect((await ask('summariseDataset', path, { exclude: ['gone'] })).problem.code).toBe(
      'unknown-name',
    );
  });

  it('finds constant and duplicate columns, and no near ones', async () => {
    const of = (name) => ask('summariseDataset', fixture(`cases/${name}.csv`));
    expect((await of('constant_columns')).constantColumns).toEqual(['ones', 'zeros', 'tenth']);
    expect((await of('duplicate_columns')).duplicateGroups.sort()).toEqual([
      ['x1', 'x5'],
      ['x2', 'x6'],
    ]);
    expect((await of('near_collinear')).duplicateGroups).toEqual([]);
  });
});

describe('correlations', () => {
  it('agree with a direct computation, across blocks', async () => {
    const columns = gaussianColumns(15, 300, 1);
    const scaled = columns.map((column) => unit(centred(column)));
    const pairs = scaled.flatMap((b, k) =>
      scaled.slice(0, k).map((a, j) => ({ j, k, r: sum(a.map((value, i) => value * b[i])) })),
    );
    pairs.sort((a, b) => Math.abs(b.r) - Math.abs(a.r));

    const result = await ask('correlateDataset', fileOfColumns([...columns, Array(15).fill(3)]));
    expect(result).toMatchObject({ p: 300, pairs: pairs.length, sampled: false });
    expect(result.top).toEqual(
      pairs.slice(0, 20).map(({ j, k, r }) => ({
        first: `x${j + 1}`,
        second: `x${k + 1}`,
        correlation: expect.closeTo(r, 12),
      })),
    );
    expect(result.rms).toBeCloseTo(Math.sqrt(sum(pairs.map(({ r }) => r * r)) / pairs.length), 12);
    expect(sum(result.observed) * (result.centres[1] - result.centres[0])).toBeCloseTo(1, 9);
    result.observed.forEach((density, k) =>
      expect(Math.abs(density - result.gaussian[k])).toBeLessThan(0.1),
    );
  });

  it('of independent columns follow the closed forms', () => {
    expect(exceedance(0.3, 3)).toBeCloseTo(1 - (2 * Math.asin(0.3)) / Math.PI, 9);
    expect(exceedance(0.3, 4)).toBeCloseTo(0.7, 9);
    expect(exceedance(1.959964e-3, 1e6)).toBeCloseTo(0.05, 5);
    expect(typicalLargest(10, 4)).toBeCloseTo(0.5 ** 0.1, 9);
  });
});

describe('rank and condition number', () => {
  const shapes = [
    [30, 8],
    [8, 30],
    [12, 12],
    [220, 170],
  ];

  it.each(shapes)('agree with the SVD at %i x %i', async (n, p) => {
    const columns = gaussianColumns(n, p, n).map((column, j) => column.map((v) => (j + 1) * v + 1));
    columns[2] = columns[0].map((value, i) => value - 2 * columns[1][i]);
    const path = fileOfColumns(columns);
    for (const [intercept, standardize] of [
      [true, true],
      [true, false],
      [false, false],
    ]) {
      const fitted = columns
        .map((c) => (intercept ? centred(c) : c))
        .map((c) => (standardize ? unit(c) : c));
      const { diagonal } = new SingularValueDecomposition(new Matrix(fitted), {
        autoTranspose: true,
      });
      const rank = Math.min(p - 1, n - Number(intercept));
      const result = await ask('rankDataset', path, { intercept, standardize });
      expect(result.rank).toBe(rank);
      expect(result.conditionNumber / (diagonal[0] / diagonal[rank - 1])).toBeCloseTo(1, 6);
    }
  });

  it('tell nearly dependent columns from dependent ones, in any units', async () => {
    const near = await ask('rankDataset', fixture('cases/near_collinear.csv'));
    expect([near.rank, near.conditionNumber > 1e7]).toEqual([5, true]);
    expect((await ask('rankDataset', fixture('cases/average_column.csv'))).rank).toBe(4);
    const wide = gaussianColumns(5, 9, 2).map((column, j) =>
      column.map((v) => (j ? 1e-12 : 1e12) * v),
    );
    expect((await ask('rankDataset', fileOfColumns(wide), { standardize: false })).rank).toBe(4);
  });
});

describe('a window of the table', () => {
  it('shows cells as they were read, as far as the table goes', async () => {
    const path = file([';a;ok;g', 'r1;1,5;TRUE;u', 'r2;;FALSE;v', 'r3;oops;TRUE;u']);
    const range = { row: 1, rowCount: 50, column: 0, columnCount: 2 };
    expect(await ask('tableWindow', path, {}, range)).toEqual({
      row: 1,
      column: 0,
      names: ['a', 'ok'],
      rowLabels: ['r2', 'r3'],
      cells: [
        ['NA', 'FALSE'],
        ['oops', 'TRUE'],
      ],
    });
  });
});
