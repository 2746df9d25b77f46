import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { METHOD_NAMES, METHODS } from '../../../src/experiments/methods';
import { settingSchema, tableOptionsSchema } from '../../../src/experiments/spec/schema';
import { seriesOf } from '../../../src/jobs/experiment/store/keys';
import { example, scratchFolder } from '../../support/files';
import { planOf } from '../experiments/support';

const diabetes = readFileSync(example('diabetes.csv'), 'utf8');
const folder = scratchFolder({
  'x.csv': diabetes,
  'other-x.csv': diabetes.replace(/\n\d+/, '\n33'),
  'other-y.csv': diabetes.replace(/,\d+\n/, ',222\n'),
  'beta.csv': 'name,a,b\nV1,5,5\nV4,3,4\n',
  'other-beta.csv': 'name,a\nV1,5\nV5,3\n',
  'groups.csv': 'name,group\ns1,A\ns2,A\n',
  'other-groups.csv': 'name,group\ns1,A\ns3,A\n',
});

const effects = [{ value: 5 }];
const design = (keys) => ({ design: { n: 30, p: 12, ...keys } });
const signal = (keys) => ({ signal: { k: 2, effects, ...keys } });
const table = (keys = {}) => ({ design: { kind: 'file', path: 'x.csv', response: 'y', ...keys } });
const given = (coefficients, column) => ({ signal: { coefficients, column } });
const fitted = (fit, keys = {}) => ({ ...table(keys), signal: { fit, positions: 'own' } });
const grouped = (groups, isGrouped, name = 'lasso') => ({
  ...table({ groups }),
  ...signal({ grouped: isGrouped }),
  methods: [name],
});

/** For each key of a setting, files that differ in it and must share no stored outcome. */
const VARIANTS = {
  'design.kind': [{}, design({ kind: 'rademacher' }), design({ kind: 'genotype' })],
  'design.n': [{}, design({ n: 31 })],
  'design.p': [{}, design({ p: 13 })],
  'design.variance': [{}, design({ variance: 1 })],
  'design.sampling': [{}, design({ sampling: 'gram' })],
  'design.rho': [0.1, 0.2].map((rho) => design({ kind: 'ar1', rho })),
  'design.blockSize': [2, 3].map((blockSize) => design({ kind: 'block', rho: 0.5, blockSize })),
  'design.maf': [0.1, 0.2].map((maf) => design({ kind: 'genotype', maf })),
  'design.path': [
    table(),
    table({ path: 'other-x.csv' }),
    table({ exclude: ['age'] }),
    table({ unpenalized: ['age'] }),
  ],
  'signal.k': [{}, signal({ k: 3 })],
  'signal.epsilon': [0.1, 0.2].map((epsilon) => signal({ k: undefined, epsilon })),
  'signal.effects': [{}, signal({ effects: [{ value: 6 }] })],
  'signal.signs': [{}, signal({ signs: 'random' })],
  'signal.positions': ['random', 'first', ['V1', 'V3'], ['V1', 'V4']].map((positions) =>
    signal({ positions }),
  ),
  'signal.groupSize': [undefined, 2, 3].map((groupSize) => signal({ groupSize })),
  'signal.grouped': [
    ...[true, false].map((isGrouped) => grouped('groups.csv', isGrouped)),
    grouped('other-groups.csv', true),
    ...['groups.csv', 'other-groups.csv'].map((groups) => grouped(groups, false, 'group-lasso')),
  ],
  'signal.coefficients': [given('beta.csv', 'a'), given('other-beta.csv', 'a')],
  'signal.column': [given('beta.csv', 'a'), given('beta.csv', 'b')],
  'signal.fit': [fitted('cv1se'), fitted('cvMin'), fitted('cv1se', { path: 'other-y.csv' })],
  sigma: [{}, { sigma: 2 }],
  snr: [{}, { snr: 2 }, { snr: 3 }],
  noise: [undefined, { kind: 'laplace' }, { kind: 't', df: 3 }, { kind: 't', df: 4 }].map(
    (noise) => ({ noise }),
  ),
  response: [{}, { response: 'binary' }],
  methods: METHOD_NAMES.filter((name) => name !== 'external').map((name) => ({ methods: [name] })),
  seed: [{}, { seed: 2 }],
  folds: [{}, { folds: 3 }],
};

async function preparedOf(keys) {
  const file = { ...design({}), ...signal({}), replicates: 1, ...keys };
  return (await planOf(file, path.join(folder, 'e.json'))).preparedSettings[0];
}

const subjectOf = (prepared) => seriesOf(prepared)[0][0].subject;

it('tries every key of a setting', () => {
  const { design, signal, ...others } = settingSchema.shape;
  const keys = [
    // The reader's options count by the table that they give.
    ...Object.keys(design.unwrap().shape)
      .filter((key) => !(key in tableOptionsSchema.shape))
      .map((key) => `design.${key}`),
    ...Object.keys(signal.unwrap().shape).map((key) => `signal.${key}`),
    ...Object.keys(others),
  ];
  expect([...Object.keys(VARIANTS), 'replicates'].sort()).toEqual(keys.sort());
});

it.each(Object.entries(VARIANTS))('files outcomes apart by %s', async (_, variants) => {
  const subjects = (await Promise.all(variants.map(preparedOf))).map(subjectOf);
  expect(new Set(subjects).size).toBe(variants.length);
});

it.each(METHOD_NAMES.filter((name) => name !== 'external'))(
  'files outcomes apart by every option of %s',
  async (name) => {
    const prepared = await preparedOf({ methods: [name] });
    const [method] = prepared.setting.methods;
    const options = Object.keys(METHODS[name].options?.shape ?? {});
    const methods = [method, ...options.map((option) => ({ ...method, [option]: 'another' }))];
    const subjects = methods.map((each) =>
      subjectOf({ ...prepared, setting: { ...prepared.setting, methods: [each] } }),
    );
    expect(new Set(subjects).size).toBe(methods.length);
  },
);

it('counts a field that a prepared setting may come to have', async () => {
  const prepared = await preparedOf({});
  expect(subjectOf({ ...prepared, rowWeights: [1, 2] })).not.toBe(subjectOf(prepared));
});
