import { describe, expect, it } from 'vitest';

import { withFlags } from '../../../src/cli/terms';
import { reportMarkdown } from '../../../src/model/core/report';
import { drawDesign, RAW } from './designs';
import { ask, hardCase, saved, savedData } from './jobs';

const ORTHOGONAL = saved('a,b,c\n1,1,1\n1,-1,-1\n-1,1,-1\n-1,-1,1\n');
const BASELINE = hardCase('baseline');

describe('the irrepresentable check', () => {
  const failing = (options) =>
    ask('irrepresentable', hardCase('irrepresentable_fails'), options, { standardize: false });

  it('names the offender and the columns that represent it', async () => {
    const { result, report } = await failing({ support: ['x1', 'x2'], signs: ['+', '+'] });
    expect(result).toMatchObject({ holds: false, borderline: false, recoveryLambda: null });
    expect(result.thetaMax).toBeCloseTo(4 / 3, 9);
    expect(result.offenders.map(({ name }) => name)).toEqual(['x3']);
    expect(result.offenders[0].representedBy.map(({ name }) => name).sort()).toEqual(['x1', 'x2']);
    expect(report.headline).toMatch(/fails \(‖θ‖∞ = 1.333\): because of x3/);
  });

  it('depends on the signs, and takes the worst without them', async () => {
    expect((await failing({ support: ['x1', 'x2'], signs: ['+', '-'] })).result.holds).toBe(true);
    const { result, report } = await failing({ support: ['x1', 'x2'] });
    expect(result).toMatchObject({ holds: false, worstCase: true, signs: null });
    expect(report.headline).toContain('fails for some signs (worst-case');
  });

  it.each([
    ['a,b,c\n1,0,0.5\n0,1,0.5\n0,0,1\n', true],
    ['a,b,c\n1,0,0.5\n0,1,0.5\n0,0,0\n', false],
  ])('knows whether a borderline solution is unique', async (text, unique) => {
    const options = { support: ['a', 'b'], signs: ['+', '+'] };
    const { result } = await ask('irrepresentable', saved(text), options, RAW);
    expect(result).toMatchObject({ holds: true, borderline: true, unique });
  });

  it('puts the limits on λ on the scale of the columns as solved', async () => {
    const data = saved('a,b\n3,1\n3,-1\n-3,1\n-3,-1\n');
    const limits = async (standardize) =>
      (await ask('irrepresentable', data, { truth: saved('name,b\na,2\n') }, { standardize }))
        .result.recoveryLambda;
    expect((await limits(true)).exact).toBeCloseTo(6, 12);
    expect((await limits(false)).exact).toBeCloseTo(18, 12);
  });

  it('labels a support from the path as assumed', async () => {
    const { result, report } = await ask('irrepresentable', BASELINE, { atLambda: 0.5 });
    expect(result.assumed).toBe(true);
    expect(report.headline).toMatch(/^For the assumed support/);
  });

  it('says what a simulation assumes, or what it lacks', async () => {
    const options = { sigma: 1, replicates: 20 };
    const fitted = (await ask('irrepresentable', BASELINE, { support: ['x1'], ...options })).result;
    expect(fitted.recovery.replicates).toBe(20);
    expect(fitted.notices[0].code).toBe('assumed-sizes');
    const bare = (await ask('irrepresentable', ORTHOGONAL, { support: ['a'], ...options })).result;
    expect(bare).toMatchObject({ recovery: null, notices: [{ code: 'no-sizes' }] });
  });

  it("keeps users' names as text", async () => {
    const data = saved('a,__proto__,<b>|*x*\n1,1,1\n1,-1,-1\n-1,1,-1\n-1,-1,1\n');
    const { result, report } = await ask('irrepresentable', data, { support: ['a'] });
    expect(Object.keys(result.theta)).toEqual(['__proto__', '<b>|*x*']);
    expect(reportMarkdown(report, withFlags)).toContain('| \\<b\\>\\|\\*x\\* | 0 |');
  });
});

describe('the compatibility check', () => {
  it('keeps Theorem 2 on normalised columns and the cone constant 4', async () => {
    const design = drawDesign('correlated', 2, 40, 10);
    const data = savedData({ ...design, x: design.x.map((value) => 7 * value) });
    const options = { truth: saved('name,b\nx1,1\nx4,-2\n'), sigma: 1, replicates: 20 };
    const usual = (await ask('compatibility', data, options)).result;
    const other = (
      await ask('compatibility', data, { ...options, cone: 0.1 }, { standardize: false })
    ).result;
    expect(other.phiSquared.lower).toBeGreaterThan(10 * usual.phiSquared.upper);
    expect(usual.theorem.bound).toBeCloseTo(
      (25 * 9 * Math.log(10) * 2) / 40 / usual.phiSquared.lower,
      6,
    );
    expect(other.theorem.bound).toBeCloseTo(usual.theorem.bound, 5);
    expect(other.theorem.simulated.l1.mean).toBeCloseTo(usual.theorem.simulated.l1.mean, 8);
  });

  it('reports zero as failing, with no bound', async () => {
    const options = { support: ['x1'], sigma: 1, replicates: 2 };
    const data = saved('x1,x2,y\n1,1,3\n2,2,1\n4,4,7\n');
    const { result, report } = await ask('compatibility', data, options);
    expect(result).toMatchObject({ holds: false, phiSquared: { lower: 0, upper: 0 } });
    expect(result.theorem.bound).toBeNull();
    expect(report.headline).toContain('fails: φ² = 0');
  });

  it('says when the probability is vacuous', async () => {
    const { report } = await ask('compatibility', ORTHOGONAL, { support: ['a'], sigma: 1, A: 2 });
    expect(reportMarkdown(report, withFlags)).toMatch(/vacuous.*A must exceed 2√2/);
  });
});

describe.each(['irrepresentable', 'compatibility'])('a support for %s', (check) => {
  const data = saved('age,twice,flat,bmi,y\n1,2,5,3,1\n2,4,5,1,0\n4,8,5,2,2\n');

  it.each([
    [{}, /Give the support in one way/],
    [{ support: ['age'], atLambda: 1 }, /Give the support in one way/],
    [{ support: ['agee'] }, /Did you mean "age"/],
    [{ support: ['age', 'twice'] }, /twice is a linear combination of age/],
    [{ support: ['flat'] }, /flat is constant/],
    [{ atLambda: 100 }, /selects nothing at λ = 100/],
    [{ truth: saved('name,b\nage,0\n') }, /no penalised column/],
  ])('is refused with the cause: %j', async (options, message) => {
    await expect(ask(check, data, options)).rejects.toThrow(message);
  });

  it('leaves out unpenalised columns', async () => {
    const { result } = await ask(
      check,
      ORTHOGONAL,
      { support: ['a', 'b'] },
      { unpenalized: ['a'] },
    );
    expect(result.support).toEqual(['b']);
  });
});
