/** The column of weights: how it is read, who applies it, and who refuses it. */
import { basename } from 'node:path';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { withFlags } from '../../../src/cli/terms';
import { applyRemedy } from '../../../src/experiments/spec/remedies';
import { inThreadRunner as runner } from '../../../src/jobs/in-thread';
import { Random } from '../../../src/numerics/random';
import { planOf } from '../experiments/support';
import { codesOf, columnsOf, file, load, refusal } from './support';

const WEIGHTED = { weights: 'w' };
const table = (weights, name = 'w') => [
  `x,${name},y`,
  ...weights.map((weight, i) => `${[1.5, 0.5, 4, 2.5][i]},${weight},${[3.5, 1, 7.5, 2][i]}`),
];

/** The same rows with whole-number weights, and repeated that often. */
function weightedAndRepeated(seed, respond = (value) => value) {
  const random = new Random(seed, 'design');
  const rows = Array.from({ length: 24 }, () => {
    const [a, b, c] = [0, 1, 2].map(() => random.normal());
    return {
      cells: [a, a + b, a + c, respond(2 * a - b + 2 * random.normal())].join(),
      w: random.integer(4),
    };
  });
  const repeats = rows.flatMap(({ cells, w }) => Array(w).fill(cells));
  return [
    { path: file(['a,b,c,y,w', ...rows.map(({ cells, w }) => `${cells},${w}`)]), ...WEIGHTED },
    { path: file(['a,b,c,y', ...repeats]) },
  ];
}

describe('reading weights', () => {
  it('takes the column out of the predictors, even if it is excluded too', async () => {
    const dataset = await load(table([1, 2.5, 3, 1]), { ...WEIGHTED, exclude: ['w'] });
    expect(dataset.data.names).toEqual(['x']);
    expect([...dataset.data.weights]).toEqual([1, 2.5, 3, 1]);
    expect(dataset.report.description).toContain('the rows are weighted by w');
  });

  it('drops a row of weight zero, with its gaps and its levels', async () => {
    const kept = ['1.5,b,2,1', '2.5,c,1,4', '0.5,b,3,2', '3.5,c,1,6', '1,b,1,3'];
    const [header, options] = ['x,arm,w,y', { ...WEIGHTED, factor: ['arm'] }];
    const withZeros = await load([header, 'NA,a,0,9', ...kept, '7,a,0,NA'], options);
    const dropped = await load([header, ...kept], options);
    expect(columnsOf(withZeros)).toEqual(columnsOf(dropped));
    expect(withZeros.data).toMatchObject({
      n: 5,
      y: dropped.data.y,
      weights: dropped.data.weights,
    });
    expect(codesOf(withZeros)).toEqual(['zero-weights', 'factor-coded']);
  });

  it.each([
    [[1, 2, -0.5, 1], 4, 'cannot be negative, as -0.5 is'],
    [[1, '', 2, 1], 3, 'missing or infinite'],
    [[1, 'Inf', 2, 1], 3, 'missing or infinite'],
    [[0, 0, 0, 0], 2, 'no weight is above zero'],
    [[1, 1e200, 2, 1], 3, 'between 1e-70 and 1e70'],
    [['low', 'high', 'low', 'high'], 2, 'must be numbers'],
  ])('refuses %j at its cell', async (weights, line, words) => {
    const { message, places } = await refusal(load(table(weights), WEIGHTED));
    expect(message).toContain(words);
    expect(message).toContain(`line ${line}, column 2 (w`);
    expect(places[0]).toMatchObject({ line, column: 2 });
  });

  it('drops a row without a weight only when asked, and counts it apart from zeros', async () => {
    const lines = table([0, 'NA', 2, 1]);
    expect((await refusal(load(lines, WEIGHTED))).message).toContain('To drop 1 row,');
    const { data, notices } = await load(lines, { ...WEIGHTED, missing: 'drop-rows' });
    expect([...data.weights]).toEqual([2, 1]);
    expect(notices.map(({ message }) => message)).toEqual([
      'Left out 1 row of weight zero.',
      'Dropped 1 of 3 rows for missing or infinite values.',
    ]);
  });

  it('refuses the response as its own weights', async () => {
    const { message } = await refusal(load(table([1, 2, 2, 1]), { weights: 'y' }));
    expect(message).toContain('"y" is the response');
  });

  it('only offers a column that is called like weights', async () => {
    const { data, notices } = await load(table([1, 2.5, 3, 1], 'survey_weight'));
    expect(data).toMatchObject({ names: ['x'], weights: undefined });
    expect(withFlags(notices[0])).toMatch(/not weighted.*use --weights survey_weight\./);
  });
});

describe('as with repeated rows', () => {
  const sources = weightedAndRepeated(1);
  const both = (ask) => Promise.all(sources.map(ask));
  const method = { name: 'lasso' };
  const solve = (source) =>
    runner.run('path.solve', { source, method, lambdas: [0.1], store: false });

  it('are the standardised coefficients', async () => {
    const [own, expected] = (await both(solve)).map(({ fits }) => fits[0].coefficients);
    expect(own.map(({ standardized }) => standardized)).toEqual(
      expected.map(({ standardized }) => expect.closeTo(standardized, 10)),
    );
  });

  it('is the condition number', async () => {
    const [own, expected] = await both((source) => runner.run('data.rankDataset', { source }));
    expect(own.conditionNumber).toBeCloseTo(expected.conditionNumber, 6);
  });

  it('are the conditions on a support', async () => {
    const support = { support: ['a', 'b'], signs: ['+', '-'] };
    const [own, expected] = await both(async (source) => ({
      ...(await runner.run('checks.irrepresentable', { source, ...support })).result,
      phi: (await runner.run('checks.compatibility', { source, ...support })).result.phiSquared,
    }));
    expect(own.thetaMax).toBeCloseTo(expected.thetaMax, 10);
    expect(own.phi.lower).toBeCloseTo(expected.phi.lower, 5);
    expect(codesOf(own)).toContain('weighted-design');
  });

  it.each([
    ['gaussian', []],
    ['gaussian', ['b']],
    ['binomial', []],
    ['binomial', ['b']],
  ])('is the KKT check of a poor %s fit, with %j unpenalised', async (family, unpenalized) => {
    const respond = family === 'binomial' ? (value) => Number(value > 0) : undefined;
    const request = {
      family,
      coefficients: file([
        'variable,fit',
        '(Intercept),0.123456789',
        'a,0.87654321',
        'b,-0.3456789',
      ]),
      lambda: [2],
      lambdaScale: 'sum',
    };
    const [own, expected] = await Promise.all(
      weightedAndRepeated(4, respond).map(async (given) => {
        const source = { ...given, unpenalized, intercept: true, standardize: true };
        return (await runner.run('checks.kkt', { ...request, source })).result.fits[0];
      }),
    );
    expect(expected.excess).toBeGreaterThan(1e-3);
    for (const key of ['lambda', 'impliedLambda', 'maxViolation', 'dualityGap', 'excess']) {
      expect(own[key], key).toBeCloseTo(expected[key], 7);
    }
  });

  it('are the errors of predictions, if the new rows have weights', async () => {
    const [source] = sources;
    const { fits } = await solve(source);
    const predict = ({ path }) => runner.run('path.predict', { source, method, file: path, fits });
    const [own, repeated] = await Promise.all(weightedAndRepeated(2).map(predict));
    const [weighted, plain] = [own, repeated].map((each) => each.fits[0].heldOut);
    expect(weighted['squared-error']).toBeCloseTo(plain['squared-error'], 10);
    expect([weighted.weighted, plain.weighted]).toEqual([true, undefined]);
    expect(own.fits[0].values).not.toContain(null);
    expect(codesOf(repeated)).toEqual(['unweighted-errors']);

    const path = file(['a,b,c,y,w', '1,2,0.5,NA,NA', '1,2,0.5,3,1', '2,1,1.5,4,NA']);
    expect((await refusal(predict({ path }))).message).toContain('line 4, column 5 (w)');
  });
});

describe('what weights would void', () => {
  const [source] = weightedAndRepeated(3);

  it.each(['discoveries.plan', 'discoveries.planPathFdr'] as const)('%s refuses', async (job) => {
    const { code, message } = await refusal(runner.run(job, { source, lambdas: [0.1] }));
    expect(code).toBe('weights-refused');
    expect(message).toContain('use --exclude w in place of --weights.');
  });

  it('an experiment refuses, and its quick fix takes the key away', async () => {
    const keys = {
      design: { kind: 'file', path: basename(source.path), ...WEIGHTED },
      signal: { k: 1, effects: [{ value: 3 }] },
    };
    const experiment = `${source.path}.lasso.json`;
    const { code, remedies } = await refusal(planOf(keys, experiment));
    expect(code).toBe('weights-refused');
    const mended = parse(applyRemedy(JSON.stringify(keys), remedies[0]));
    expect((await planOf(mended, experiment)).preparedSettings[0]).toMatchObject({ n: 24, p: 3 });
  });
});
