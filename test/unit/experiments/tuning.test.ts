import { describe, expect, it } from 'vitest';
import { fitErrors } from '../../../src/experiments/measures/errors';
import { METHOD_NAMES, METHODS } from '../../../src/methods';
import { scratchFolder } from '../../support/files';
import { savedReplicate, simulate } from './support';

const CORRELATED = {
  design: { kind: 'ar1', rho: 0.5, n: 80, p: 20 },
  signal: { k: 4, effects: [{ value: 9 }] },
  replicates: 2,
  folds: 5,
};
const measuring = (keys, ...measures) =>
  simulate({ ...CORRELATED, ...keys, tables: [{ measures }] });

describe('cross-validation', () => {
  // From glmnet on the second replicate and its folds, with the ridge as rows added to X.
  it.each([
    [{ methods: ['lasso'] }, [7, 4, 0.198669378, 12.4214315, 6, 4, 0.404846892, 13.600057]],
    [
      { methods: [{ name: 'elastic-net', ridge: 0.5 }] },
      [20, 4, 0.568371675, 31.2209212, 10, 4, 0.867694275, 24.7766324],
    ],
    [
      { methods: ['logistic-lasso'], response: 'binary' },
      [11, 4, 0.0283042448, 27.8517908, 5, 4, 0.0506248407, 31.5071516],
    ],
  ])('gives glmnet’s sizes and errors: %j', async (keys, expected) => {
    const names = ['cvMin', 'cv1se'].flatMap((rule) =>
      ['Size', 'True', 'PredictionError', 'L1Error'].map((quantity) => rule + quantity),
    );
    const [{ records }] = (await measuring(keys, ...names)).runs;
    names.forEach((name, at) => expect(records[name][1] / expected[at], name).toBeCloseTo(1, 5));
  });

  it('tunes every method that has a λ, and no other', async () => {
    const methods = METHOD_NAMES.filter((name) => METHODS[name].options.safeParse({}).success);
    const design = { n: 60, p: 12 };
    const { findings } = await measuring({ design, methods, replicates: 1 }, 'cvMinSize');
    for (const { method, run } of findings) {
      const size = run.records.cvMinSize?.[0];
      expect(size > 0, method.name).toBe(METHODS[method.name].shape !== 'sizes');
    }
  });

  it('uses the same folds for every method: AMP, which solves the Lasso, picks its model', async () => {
    const methods = ['lasso', { name: 'amp', minRatio: 1e-4 }];
    const keys = { design: { n: 100, p: 15 }, methods, replicates: 4 };
    const [lasso, amp] = (await measuring(keys, 'cvMinL1Error')).runs.map(({ records }) => records);
    lasso.cvMinL1Error.forEach((error, at) => expect(amp.cvMinL1Error[at]).toBeCloseTo(error, 5));
  });

  it('tunes the adaptive Lasso with the first estimate that all the rows get', async () => {
    const methods = ['adaptive-lasso', { name: 'adaptive-lasso', initial: 'least-squares' }];
    const { runs } = await measuring({ design: { n: 40, p: 20 }, methods }, 'cvMinL1Error');
    expect(runs[0].records).toEqual(runs[1].records);
  });

  it('says so, and goes on, when a draw’s folds lack a class', async () => {
    const keys = { design: { n: 5, p: 4 }, response: 'binary', methods: ['logistic-lasso'] };
    const { report } = await measuring({ ...keys, replicates: 12 }, 'cvMinSize');
    const { notices, tables } = await report();
    expect(notices.map(({ code }) => code)).toContain('not-cross-validated');
    expect(tables[0].rows[0].cells[0].remark).toMatch(/^in \d+\/12$/);
  });
});

describe('a stated λ', () => {
  it.each(['lasso', 'mcp'])('has soft thresholding’s error for one column: %s', async (name) => {
    const method = name === 'mcp' ? { name, gamma: 1000 } : name;
    const keys = {
      design: { n: 30, p: 1 },
      signal: { k: 1, effects: [{ value: 9 }] },
      methods: [method],
    };
    const { plan, runs } = await measuring(keys, 'l1ErrorAtLambda:2', 'sizeAtLambda:1e3');
    const { x, y } = savedReplicate(plan.preparedSettings[0], 0).data;
    const square = x.reduce((sum, value) => sum + value * value, 0);
    const gap = Math.abs((x.reduce((sum, value, i) => sum + value * y[i], 0) - 2) / square - 9);
    const { records } = runs[0];
    const digits = name === 'mcp' ? 1 : 10;
    expect(records['l1ErrorAtLambda:2'][0]).toBeCloseTo(gap, digits);
    expect(records['predictionErrorAtLambda:2'][0]).toBeCloseTo((gap * gap * square) / 30, digits);
    expect([records['sizeAtLambda:1000'][0], records['l1ErrorAtLambda:1000'][0]]).toEqual([0, 9]);
  });

  it('is Aσ√(log p/n) on the mean scale, for columns of variance 1', async () => {
    const lambda = 50 * 3 * 0.5 * Math.sqrt(Math.log(20) / 50);
    const names = ['l1ErrorAtScaledLambda:3', `l1ErrorAtLambda:${lambda}`];
    const { runs } = await measuring(
      { design: { n: 50, p: 20, variance: 1 }, sigma: 0.5 },
      ...names,
    );
    expect(runs[0].records[names[0]][0]).toBeCloseTo(runs[0].records[names[1]][0], 10);
  });

  it('measures ℓ1 error in the effects’ own units when a file has penalty factors', async () => {
    const folder = scratchFolder({
      'x.csv': 'a,b,c\n1.5,2,7\n3,5,2\n4,1,8\n2,7,1\n9,3,4\n6,6,5.5\n',
      'f.csv': 'variable,factor\na,4\nb,1\nc,1\n',
    });
    const design = { kind: 'file', path: `${folder}/x.csv`, penaltyFactors: `${folder}/f.csv` };
    const signal = { positions: ['a'], effects: [{ value: 9 }] };
    const { records } = (await measuring({ design, signal }, 'l1ErrorAtLambda:1e6')).runs[0];
    expect(records['l1ErrorAtLambda:1000000']).toEqual([9, 9]);
    expect(records['predictionErrorAtLambda:1000000'][0]).toBeCloseTo(81 / 6, 10);
  });
});

it('scores a linear fit to a binary response by its probabilities, kept within 0 and 1', () => {
  const one = (value) => ({ columns: Int32Array.of(0), values: Float64Array.of(value) });
  const data = { n: 2, p: 1, x: Float64Array.of(1, -2) };
  const errors = fitErrors(
    { data, beta: one(Math.log(3)), form: 'centred' },
    { intercept: 0, coefficients: one(0.4) },
  );
  expect(errors).toEqual({ predictionError: expect.closeTo((0.15 ** 2 + 0.1 ** 2) / 2, 14) });
});
