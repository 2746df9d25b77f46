/** Groups on a user's table: factors, a file of groups, and what is said of them. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadDataset } from '../../../src/data/dataset';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { commandOfCheck } from '../../../src/model/checks/checks';
import { estimatorOf, parseMethod } from '../../../src/methods/spec';
import { crossValidate } from '../../../src/solvers/cross-validation';
import { fixture, scratchFolder } from '../../support/files';
import { dense, distance, fit, predictions } from '../methods/support';
import { draw } from '../solvers/designs';

const TRIAL = fixture('groups/trial.csv');
const GROUPS = fixture('groups/groups.csv');
const fileOf = (name, text) => path.join(scratchFolder({ [name]: text }), name);
const rowsOf = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));

const solve = (source, request = {}) =>
  inThreadRunner.run('path.solve', {
    source: { path: TRIAL, ...source },
    method: { name: 'group-lasso' },
    store: true,
    ...request,
  });

it.each([
  ['fitted', true],
  ['coefficients', false],
])('agrees with gglasso, with the penalty on the %s', async (penalty, standardize) => {
  const [[, ...lambdas], ...rows] = rowsOf(fixture(`groups/gglasso-${penalty}.csv`));
  const { data, settings } = await loadDataset({ path: TRIAL, groups: GROUPS, standardize });
  const { fits } = fit(`group-lasso:penalty=${penalty}`, data, settings, {
    lambdas: lambdas.map(Number),
  });
  expect(fits).toHaveLength(4);
  fits.forEach((each, k) => {
    const b = dense(each, data.p);
    const ours = rows.map(([name]) => b[data.names.indexOf(name)] ?? each.intercept);
    const theirs = rows.map((row) => Number(row[k + 1]));
    expect(distance(ours, theirs)).toBeLessThan(1e-6);
    expect(ours.map(Math.sign)).toEqual(theirs.map(Math.sign));
  });
});

describe('a factor’s baseline changes nothing', () => {
  // The first fold holds every row of the west, so its fit has never seen that level.
  const folds = Int32Array.from(rowsOf(TRIAL).slice(1), ([site], i) =>
    site === 'west' ? 0 : i % 4,
  );
  const nested = rowsOf(TRIAL).map((row, i) => [
    ...row,
    i === 0 ? 'town' : `${row[0]}${'AB'[i % 2]}`,
  ]);
  const towns = fileOf('towns.csv', nested.join('\n'));

  it.each([
    ['by default', {}],
    ['without standardising', { standardize: false }],
    ['beside an unpenalised column', { unpenalized: ['age'] }],
    ['when the factor is unpenalised', { unpenalized: ['site'] }],
    ['with weights', { weights: 'weight_kg' }],
    ['in a group with a number', { groups: fileOf('g.csv', 'name,group\nsite,a\nage,a\n') }],
    [
      'in a group with a nested factor',
      { path: towns, groups: fileOf('g.csv', 'name,group\nsite,a\ntown,a\n') },
    ],
  ])('%s', async (_, options) => {
    const results = [];
    for (const level of ['east', 'south', 'west']) {
      const { data, settings } = await loadDataset({
        path: TRIAL,
        ...options,
        baseline: [`site=${level}`],
      });
      const method = 'group-lasso:points=12,minRatio=0.01';
      const { steps } = fit(method, data, settings);
      const { mean } = crossValidate(data, settings, {
        folds,
        estimator: estimatorOf(parseMethod(method)),
      });
      results.push(
        steps
          .flatMap((step) => [step.lambda, step.size, ...predictions(data, step.fit)])
          .concat(mean),
      );
    }
    expect(results[0].every(Number.isFinite)).toBe(true);
    expect(distance(results[0], results[1])).toBeLessThan(1e-6);
    expect(distance(results[0], results[2])).toBeLessThan(1e-6);
  });
});

it.each([
  ['group-lasso', {}],
  ['group-lasso', { standardize: false, unpenalized: ['age'] }],
  ['slope', {}],
])('%s takes whole weights as repeated rows, with %j', async (method, options) => {
  const [header, ...rows] = rowsOf(TRIAL);
  const weighted = [[...header, 'times'], ...rows.map((row, i) => [...row, i % 4])];
  const repeated = [header, ...rows.flatMap((row, i) => draw(i % 4, () => row))];
  const fits = [];
  for (const [table, weights] of [[weighted, 'times'], [repeated]]) {
    const source = { path: fileOf('t.csv', table.join('\n')), groups: GROUPS, weights, ...options };
    const { data, settings } = await loadDataset(source);
    const { steps } = fit(`${method}:points=10,minRatio=0.01`, data, settings);
    fits.push(
      steps.flatMap((step) => [step.lambda, step.fit.intercept, ...dense(step.fit, data.p)]),
    );
  }
  expect(distance(fits[0], fits[1])).toBeLessThan(1e-6);
});

describe('a file of groups', () => {
  const groupsFrom = async (text, options = {}) => {
    const { outline } = await solve({ groups: fileOf('groups.csv', text), ...options });
    return outline.groups.map(({ name, variables }) => `${name}: ${variables.join(' ')}`);
  };
  const EXPECTED = [
    'site: sitenorth sitesouth sitewest',
    'age: age',
    'arm: armlow armplacebo',
    'bp: systolic diastolic',
    'weight_kg: weight_kg',
  ];

  it.each([
    'name,group\nsystolic,bp\ndiastolic,bp\n',
    'group;name\r\nbp;systolic\r\nbp;diastolic\r\n',
    'systolic,bp\ndiastolic,bp\n',
    'age,age\nsystolic,bp\ndiastolic,bp\n',
    'column,set\nsystolic,bp\ndiastolic,bp\n',
    '"","name","group"\n"1","systolic","bp"\n"2","diastolic","bp"\n"3","age",NA\n',
    'name,note,group\nsystolic,upper,bp\nage,,\ndiastolic,lower,bp\nweight_kg,,\ny,,outcome\n',
    'systolic,bp,\ndiastolic,bp,\n',
    'name,group\narm_high,arm\narm_low,arm\narm_placebo,arm\nsystolic,bp\ndiastolic,bp\n',
    'name,group\narm,arm\narmlow,arm\nsystolic,bp\ndiastolic,bp\n',
    'name,group\narmlow,arm\narmplacebo,arm\nsystolic,bp\ndiastolic,bp\n',
  ])('is read from %j', async (text) => {
    expect(await groupsFrom(text)).toEqual(EXPECTED);
  });

  it('may number its groups, or call one after a column outside it', async () => {
    const groups = await groupsFrom(
      'name,group\narm,1\nweight_kg,1\nsystolic,age\ndiastolic,age\n',
    );
    expect(groups.slice(1)).toEqual([
      'age: age',
      'group 1: armlow armplacebo weight_kg',
      'group age: systolic diastolic',
    ]);
  });

  it.each([
    [
      'name,group\nsystolic,bp\ndiastolik,bp\n',
      /"diastolik" \(groups.csv, line 3\). Did you mean "diastolic"/,
    ],
    ['systolik,bp\ndiastolic,bp\n', /"systolik"/],
    ['name,group\narm,a\narmlow,b\n', /line 3: "armlow" is in two groups, "a" and "b"/],
    ['name,group\nage,1.1\nsystolic,1.10\n', /line 2: the group 1.1 is a fraction/],
    ['1\n1\n2\n', /two columns, headed "name" and "group"/],
    ['name,group\nage,\n', /puts no predictor in a group/],
  ])('is refused: %j', async (text, message) => {
    await expect(groupsFrom(text)).rejects.toThrow(message);
  });

  it('with labels that look alike says that they are kept apart', async () => {
    const groups = fileOf('g.csv', 'name,group\nsystolic,BP\ndiastolic,bp\n');
    const { notices } = await loadDataset({ path: TRIAL, groups });
    expect(notices.at(-1).message).toContain('"BP" and "bp" are kept apart');
  });

  it('that splits a factor says that the baseline then matters', async () => {
    const { notices } = await loadDataset({
      path: TRIAL,
      groups: fileOf('g.csv', 'name,group\nsitewest,w\n'),
    });
    expect(notices.at(-1).message).toMatch(
      /"site" are in different groups, so the baseline matters/,
    );
  });
});

it('tells the path, its score and its plot by group', async () => {
  const { outline, stored } = await solve(
    { groups: GROUPS },
    { support: ['sitesouth', 'age', 'systolic'] },
  );
  expect(outline.steps.flatMap(({ entered }) => entered)).toEqual([
    'site',
    'age',
    'pressure',
    'weight_kg',
    'arm',
  ]);
  expect(outline.steps.at(-1)).toMatchObject({ size: 5, tpp: 1, fdp: 0.4 });
  expect(outline.headline).toBe('Group Lasso finds all 3 true groups before any false one.');

  const request = {
    path: stored,
    outline: { ...outline, discoveries: undefined },
    standardized: true,
  };
  const [{ series }] = (await inThreadRunner.run('pathPlot.coefficients', request)).panels;
  expect(series.flatMap(({ endLabel }) => endLabel ?? []).sort()).toEqual([
    'age',
    'arm',
    'pressure',
    'site',
    'weight_kg',
  ]);
  expect(new Set(series.map(({ group, colour }) => `${group} ${colour}`)).size).toBe(5);
});

it.each(['select', 'kkt', 'irrepresentable', 'compatibility'])(
  '%s, which is about single columns, does not take groups',
  async (name) => {
    const { command } = await import(`../../../src/cli/commands/${name}.ts`);
    expect(command.options.shape).toHaveProperty('penaltyFactors');
    expect(command.options.shape).not.toHaveProperty('groups');
  },
);

it('leaves the groups out of a check’s copied command', () => {
  const source = { path: TRIAL, groups: GROUPS, response: 'y' };
  expect(commandOfCheck('kkt', { source }).options).toEqual({ response: 'y' });
});
