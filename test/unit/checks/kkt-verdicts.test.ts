/** Real fits from glmnet and scikit-learn, and wrong ones, whose right verdicts are known. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

import { example, fixture } from '../../support/files';
import { ask, saved } from './jobs';

const DIABETES = example('diabetes.csv');
const file = (name) => fixture(`kkt/${name}.csv`);
const check = (data, name, options = {}, dataOptions = {}) =>
  ask('kkt', data, { coefficients: file(name), ...options }, dataOptions);
const codes = ({ notices }) => notices.map(({ code }) => code);

describe.each([[[0.4982]], [undefined]])(
  'with a dominant predictor and λ stated as %j',
  (lambda) => {
    it('a fit that lacks a signal is not optimal, and the signal is named', async () => {
      const { result, report } = await check(file('kkt-hisnr'), 'kkt-dropped', { lambda });
      expect(result.fits[0]).toMatchObject({ verdict: 'not-optimal', wronglyExcluded: ['x2'] });
      expect(result.fits[0].objectiveGap).toBeCloseTo(0.024, 2);
      expect(report.headline).toContain('the exact Lasso adds x2');
    });

    it('ridge regression is not optimal, and is recognised', async () => {
      const { result, report } = await check(file('kkt-hisnr'), 'kkt-ridge', { lambda });
      expect(result.fits[0]).toMatchObject({ verdict: 'not-optimal', elasticNet: { l1: 0 } });
      expect(report.headline).toContain('ridge regression');
    });
  },
);

describe('default glmnet paths', () => {
  it('pass on nearly dependent columns, with their differences named', async () => {
    const lambdaFile = file('kkt-poly-lambda');
    const { result, report } = await check(file('kkt-poly'), 'kkt-poly-glmnet', { lambdaFile });
    expect(result.verdict).toBe('approximate');
    expect(report.headline).toMatch(/not the exact one in 35 fits; it differs in x3/);
    expect(report.headline).not.toMatch(/close|loose/);
    expect(report.headline).toMatch(/^Approximate: 61 of the 95 fits .* others, at λ ≤ 0.0036/);
    expect(report.tables[0].rows[0][1]).toBe('undecided');
  });

  it('pass with unpenalised columns, whose factors glmnet rescales', async () => {
    const unpenalized = ['age', 'sex'];
    const { result } = await check(DIABETES, 'diabetes-penalty-factors', {}, { unpenalized });
    expect(result.verdict).toBe('approximate');
    expect(result.notices[0].message).toContain('divided by their mean, 0.8');
  });
});

describe('an elastic net', () => {
  it.each([
    ['diabetes-net-4', 4],
    ['diabetes-net-small', 0.5942],
  ])("gives back glmnet's arguments: %s", async (name, lambda) => {
    const { result, report } = await check(DIABETES, name);
    const [{ verdict, shortfall, elasticNet }] = result.fits;
    expect([verdict, shortfall]).toEqual(['not-optimal', 'far']);
    expect(elasticNet.glmnet.alpha).toBeCloseTo(0.5, 1);
    expect(elasticNet.glmnet.lambda / lambda).toBeCloseTo(1, 1);
    expect(report.headline).toContain("an elastic net with glmnet's alpha");
    expect(codes(result)).not.toContain('other-lambda');
  });

  it("gives back scikit-learn's arguments", async () => {
    const { report } = await check(DIABETES, 'diabetes-scikit-net');
    expect(report.headline).toContain("scikit-learn's l1_ratio = 0.7");
    expect(report.facts.flat()).toContain('ElasticNet(alpha=2, l1_ratio=0.7)');
  });

  it('is recognised along a path', async () => {
    const { report } = await check(DIABETES, 'diabetes-net-path');
    expect(report.headline).toMatch(/^Not optimal.*elastic net with glmnet's alpha = 0.5\./);
  });
});

describe('a logistic fit', () => {
  const DATA = file('kkt-logistic');

  it('is held to its own conditions', async () => {
    const { result } = await check(DATA, 'kkt-logistic-glmnet');
    expect(result).toMatchObject({ verdict: 'optimal', modelled: '1' });
    expect(result.fits[0].family).toBe('binomial');
    expect(result.fits[0].lambda).toBeCloseTo(0.03, 5);
    const halved = await check(DATA, 'kkt-logistic-glmnet', { lambda: [0.015] });
    const [{ shortfall, dualityGap, excess }] = halved.result.fits;
    expect(shortfall).toBe('other-lambda');
    expect(excess).toBeGreaterThan(0);
    expect(dualityGap).toBeGreaterThan(0);
  });

  it('may model either level, unless one is stated', async () => {
    const text = readFileSync(file('kkt-logistic-glmnet'), 'utf8');
    const negated = saved(text.replace(/,(-?)(?=\d)/g, (_, sign) => (sign ? ',' : ',-')));
    const { result } = await ask('kkt', DATA, { coefficients: negated });
    expect(result).toMatchObject({ verdict: 'optimal', modelled: '0' });
    const told = await ask('kkt', DATA, { coefficients: negated }, { positive: '1' });
    expect(told.result.verdict).toBe('not-optimal');
    expect(told.result.notices[0].message).toContain('with a logistic model of the level 0');
  });

  it.each([
    ['ill', true],
    ['well', false],
  ])('names only the level that it models, with 1 called %s', async (one, isOther) => {
    const zero = isOther ? 'well' : 'ill';
    const labelled = readFileSync(DATA, 'utf8').replace(/,([01])$/gm, (_, y) =>
      y === '1' ? `,${one}` : `,${zero}`,
    );
    const { result } = await check(saved(labelled), 'kkt-logistic-glmnet');
    expect(result).toMatchObject({ verdict: 'optimal', modelled: one });
    expect(codes(result).includes('response-coded')).toBe(!isOther);
  });

  it("may have liblinear's penalised intercept", async () => {
    const { result, report } = await check(DATA, 'logistic-liblinear', { lambda: [0.01] });
    expect(result.verdict).toBe('approximate');
    expect(report.facts.flat().join()).toContain('a penalised intercept');
  });

  it('obeys a stated model, and refuses one that the response rules out', async () => {
    const { result } = await check(DATA, 'kkt-logistic-glmnet', { family: 'gaussian' });
    expect([result.verdict, ...codes(result)]).toEqual(
      expect.arrayContaining(['not-optimal', 'other-convention']),
    );
    const refused = check(DIABETES, 'diabetes-net-4', { family: 'binomial' });
    await expect(refused).rejects.toThrow('two values');
  });
});

describe("a factor's coding", () => {
  it.each([
    ['arm_glmnet', 'the baseline "control"'],
    ['arm-two-intercepts', 'the baseline "control"'],
    ['arm-every-level', 'a column for every level'],
  ])('is taken from the names of %s', async (name, coding) => {
    const { result } = await check(file('arm'), name, {}, { baseline: ['arm=Drug A'] });
    expect(result.fits[0].objectiveGap).toBeLessThan(1e-6);
    expect(result.notices.find(({ code }) => code === 'fit-coding').message).toContain(coding);
    expect(result.notices.map(({ code }) => code)).not.toContain('factor-coded');
  });

  it.each([
    ['sexF,-4', 'optimal'],
    ['sexM,4', 'optimal'],
    ['sex_F,-1\nsex_M,3', 'optimal'],
    ['sexF,4', 'not-optimal'],
  ])('keeps its sign: %j is %s', async (rows, verdict) => {
    const data = saved('sex,y\nF,1\nF,3\nM,7\nM,9\n');
    const coefficients = saved(`,b\n${rows}\n`);
    const { result } = await ask('kkt', data, { coefficients, lambda: [0.5] });
    expect(result.verdict).toBe(verdict);
  });
});

it('passes on what the reader left out of either file', async () => {
  const data = saved('a,b,y\n1,1,4\n1,-1,2\n-1,1,-2\n-1,-1,-4\n');
  const coefficients = saved(',s0,s1\na,2.5,2.75\nb,0.5,0.75\n\nSource: the lab\n');
  const lambdaFile = saved('0.5\n# 0.3\n0.25\n');
  const { result } = await ask('kkt', data, { coefficients, lambdaFile });
  expect(result.verdict).toBe('optimal');
  expect(codes(result)).toEqual(expect.arrayContaining(['notes-dropped', 'comments-dropped']));
});
