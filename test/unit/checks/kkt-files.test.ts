import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { withFlags } from '../../../src/cli/terms';
import { mention } from '../../../src/model/core/remedy';

import { ask, exported, saved } from './jobs';

const DATA = exported('r_write_csv_Xy.csv');
const SKLEARN = readFileSync(exported('py_sklearn_coef_alpha0.1.txt'), 'utf8').trim().split(/\s+/);

async function check(coefficients, options = {}, dataOptions = {}, data = DATA) {
  return (await ask('kkt', data, { coefficients, ...options }, dataOptions)).result;
}

const codes = ({ notices }) => notices.map(({ code }) => code);

describe('fits as R and Python export them', () => {
  it.each([
    ['py_sklearn_coef_alpha0.1.csv', 1, false, 0.1],
    ['py_sklearn_coef_alpha0.1.txt', 1, false, 0.1],
    ['py_lars_path.csv', 6, false, 12.933],
    ['r_cvglmnet_coef_default.csv', 1, true, 0.3015],
    ['r_cvglmnet_coef_lambda_min.csv', 1, true, 0.2503],
    ['r_glmnet_coef_console.txt', 1, true, 0.5],
    ['r_glmnet_coef_lambda0.1.csv', 1, true, 0.1],
    ['r_glmnet_coef_s0.1.csv', 1, true, 0.1],
    ['r_glmnet_coef_path.csv', 63, true, 1.6088],
    ['r_glmnet_beta_path.csv', 63, true, 1.6088],
    ['r_lars_coef_path.csv', 6, true, 1.6088],
  ])('finds the convention and λ of %s', async (file, count, standardize, lambda) => {
    const { fits, verdict } = await check(exported(file));
    expect(verdict).not.toBe('not-optimal');
    expect(fits).toHaveLength(count);
    expect(fits.at(-1)).toMatchObject({ standardize, intercept: true });
    expect(fits[0].impliedLambda / lambda).toBeCloseTo(1, 1);
  });

  it('labels what it inferred', async () => {
    const file = exported('r_glmnet_coef_lambda0.1.csv');
    expect((await check(file)).fits[0].inferred).toEqual(['lambda', 'standardize', 'intercept']);
    const told = await check(file, { lambda: [0.1] }, { standardize: true });
    expect(told.fits[0]).toMatchObject({ inferred: ['intercept'], lambda: 0.1 });
  });

  it('takes λ from the labels of fits, but not from a counter', async () => {
    expect((await check(exported('r_glmnet_coef_s0.1.csv'))).fits[0].lambda).toBe(0.1);
    expect(codes(await check(exported('py_lars_path.csv')))).toContain('lambda-from-file');
    expect(codes(await check(exported('py_sklearn_coef_alpha0.1.csv')))).toEqual([]);
  });

  it('pairs a file of λ with the fits, by order or by name', async () => {
    const path = await check(exported('r_glmnet_coef_path.csv'), {
      lambdaFile: exported('r_glmnet_lambda.csv'),
    });
    expect(path.verdict).toBe('approximate');
    const chosen = await check(exported('r_cvglmnet_coef_default.csv'), {
      lambdaFile: exported('r_cvglmnet_lambdas.csv'),
    });
    expect(chosen.fits[0].lambda).toBe(0.301464876198576);
  });

  it("obeys a stated λ, and says when it is on the scale of R's lars", async () => {
    const file = exported('r_lars_coef_path.csv');
    const lambdaFile = exported('r_lars_lambda.csv');
    const asStated = await check(file, { lambdaFile });
    expect(asStated.verdict).toBe('not-optimal');
    expect(withFlags(asStated.notices[0])).toMatch(/√n.*--lambda-scale lars/);
    const rescaled = await check(file, { lambdaFile, lambdaScale: 'lars' });
    expect(rescaled.verdict).toBe('optimal');
    expect(rescaled.fits[0].lambda).toBeCloseTo(1.60882737, 7);
  });

  it('obeys a stated convention, and names the one that would fit', async () => {
    const result = await check(exported('r_glmnet_coef_path.csv'), {}, { standardize: false });
    expect(result.fits[0].standardize).toBe(false);
    expect(result.verdict).toBe('not-optimal');
    expect(result.notices[0].message).toContain('with an intercept and standardised columns');
  });
});

describe('layouts of a coefficient file', () => {
  const [age, bmi, , il6, probe] = SKLEARN;
  const labelled = (labels) => labels.map((label, j) => `${label},${SKLEARN[j]}`).join('\n');

  it.each([
    ['one row', SKLEARN.join(',')],
    ["pandas' header 0 with no index", ['0', ...SKLEARN].join('\n')],
    ["pandas' index", `,0\n${labelled([0, 1, 2, 3, 4])}`],
    ["R's counter", `"","x"\n${labelled([1, 2, 3, 4, 5])}`],
    ["glmnet's V1, V2", `"","s0"\n${labelled(['V1', 'V2', 'V3', 'V4', 'V5'])}`],
    ['mangled names', `,b\n${labelled(['age', 'bmi', 'HLA.DRB1', 'IL_6', 'X1007_s_at'])}`],
    [
      'nonzero ones, shuffled',
      `term,estimate\nIL_6,${il6}\n1007_s_at,${probe}\nage,${age}\nbmi,${bmi}`,
    ],
    ['names across, with λ', `lambda,age,bmi,IL_6,1007_s_at\n0.1,${age},${bmi},${il6},${probe}`],
  ])('reads %s', async (_, text) => {
    const [fit] = (await check(saved(text))).fits;
    const [plain] = (await check(exported('py_sklearn_coef_alpha0.1.txt'))).fits;
    expect(fit.impliedLambda).toBe(plain.impliedLambda);
    expect(fit.nonzero).toBe(4);
  });

  it('reads fits that were bound together under one label', async () => {
    const { fits } = await check(saved('"","s0","s0"\n"age",0,0\n"bmi",0,0.1\n'));
    expect(fits.map(({ nonzero }) => nonzero)).toEqual([0, 1]);
  });

  it('calls the end of a path least squares', async () => {
    const { report } = await ask('kkt', DATA, {
      coefficients: exported('py_lars_path.csv'),
      fit: 6,
    });
    expect(report.facts).toContainEqual(['Penalty', 'λ = 0 (least squares, stated)']);
  });

  it('takes the first of p + 1 values as the intercept, and judges it', async () => {
    const glmnet = [0.109870065078811, 1.86483168440013, 0, -0.774749166818748, 0];
    const right = await check(saved([0.0750164796327057, ...glmnet].join('\n')));
    expect(right.verdict).toBe('approximate');
    const wrong = await check(saved([1.0750164796327057, ...glmnet].join('\n')));
    expect(wrong.fits[0]).toMatchObject({ verdict: 'not-optimal', shortfall: 'offset' });
  });

  it.each([
    ['a blank column of names', ['name,coef', ...SKLEARN.map((value) => `,${value}`)]],
    ['dashes under the header', ['coef', '----', ...SKLEARN]],
    ["Excel's sep line", ['sep=;', ...SKLEARN.map((value) => value.replace('.', ','))]],
  ])('reads a fit with %s', async (_, lines) => {
    const { fits } = await check(exported('py_sklearn_coef_alpha0.1.txt'));
    expect((await check(saved(lines.join('\n')))).fits[0]).toEqual({
      ...fits[0],
      label: expect.any(String),
    });
  });

  it.each([
    ['a web page', / /g, '\u00a0'],
    ['R Markdown', /^/gm, '## '],
  ])("reads R's printed matrix as copied from %s", async (_, pattern, replacement) => {
    const file = exported('r_glmnet_coef_console.txt');
    const copied = saved(readFileSync(file, 'utf8').replace(pattern, replacement));
    expect((await check(copied)).fits).toEqual((await check(file)).fits);
  });

  it('tells a doubled or halved λ where the excess is too small to, unless rounding explains it', async () => {
    // Both columns have mean 0 and variance 1, so the solution is (3 − λ, 1 − λ).
    const data = saved('a,b,y\n1,1,4\n1,-1,2\n-1,1,-2\n-1,-1,-4\n');
    const judged = async (a, b, lambda) =>
      (await check(saved(`,fit\na,${a}\nb,${b}\n`), { lambda: [lambda] }, {}, data)).fits[0];
    const doubled = await judged(2.9699, 0.9699, 0.0602);
    expect(doubled).toMatchObject({ verdict: 'not-optimal', shortfall: 'other-lambda' });
    expect(doubled.excess).toBeLessThan(5e-4);
    expect((await judged(2.9699, 0.9699, 0.015)).shortfall).toBe('other-lambda');
    expect((await judged(2.9, 0.9, 0.151)).verdict).toBe('approximate');
  });

  it("matches pandas' names for indicator columns", async () => {
    const data = saved('tissue,y\nbrain,1\nbrain,3\nliver,7\nliver,9\n');
    const fit = saved(',0\ntissue_liver,4\n');
    const { fits } = await check(fit, { lambda: [0.5] }, {}, data);
    expect(fits[0]).toMatchObject({ verdict: 'optimal', standardize: false });
  });

  it.each([
    [',b\nage,1\nbmj,2\n', {}, /"bmj" \(line 3 .*Did you mean "bmi"/],
    ['"","a","b","c","d","e"\n' + '123456'.replace(/./g, '"$&",0,1,0,0,0\n'), {}, /called "a"/],
    [',b\nHLA-DRB1,1\nHLA.DRB1,2\n', {}, /repeats "HLA-DRB1"/],
    ['1.5\n2.5\n3.5\n', {}, /3 rows and 1 column .* 5 predictors/],
    [',b\nage,1\nbmi,1e200\n', {}, /may have diverged/],
    [',b\nage,1\nbmi,NA\n', {}, /line 3/],
    [
      SKLEARN.join('\n'),
      { lambda: [1, 2] },
      `holds 1 fit, but ${mention('lambda')} gives 2 values`,
    ],
    [SKLEARN.join('\n'), { fit: 2 }, /There is no fit 2/],
  ])('refuses %j with the cause', async (text, options, message) => {
    await expect(check(saved(text), options)).rejects.toThrow(message);
  });
});
