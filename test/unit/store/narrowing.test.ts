import { expect, it } from 'vitest';
import { METHOD_NAMES } from '../../../src/experiments/methods';
import { simulate } from '../experiments/support';
import { newStore, runStored } from './support';

const STUDY = {
  design: { n: 24, p: 10 },
  signal: { k: 3, effects: [{ value: 4 }] },
  replicates: 4,
  folds: 3,
};
const FIRST_FALSE = { kind: 'first-false' };
const MEAN_FDP = { kind: 'mean-fdp' };
const WHOLE_PATHS = { kind: 'paths', count: 4, until: 'end' };
const asking = (plots: object[], ...measures: string[]) => ({
  plots,
  tables: measures.length > 0 ? [{ measures }] : [],
});

/** Stores the first, and gives the paths that each of the others then computes. */
async function computedAfter(keys: object, [stored, ...later]: object[]): Promise<number[]> {
  const store = newStore();
  await runStored({ ...keys, ...stored }, store);
  const counts = [];
  for (const asked of later) {
    const { result, computed } = await runStored({ ...keys, ...asked }, store);
    const plain = (await simulate({ ...keys, ...asked })).result;
    expect(result).toEqual(plain);
    expect(JSON.stringify(result)).toBe(JSON.stringify(plain));
    counts.push(computed);
  }
  return counts;
}

const LASSO_FILES = [
  asking(
    [WHOLE_PATHS, { kind: 'mean-by-lambda' }],
    ...['fdpAtTpp:0.5', 'tppAtFdp:0.2', 'irrepresentable', 'cvMinSize', 'sizeAtLambda:1'],
  ),
  asking([FIRST_FALSE]),
  asking([FIRST_FALSE], 'fdpAtTpp:0.5'),
  asking([MEAN_FDP], 'tppAtFdp:0.2', 'irrepresentable'),
  asking([{ kind: 'mean-by-lambda' }]),
  asking([MEAN_FDP], 'cv1seL1Error', 'fdpAtLambda:1'),
];

it.each([
  ['a matrix', {}],
  ['draws that may have no signal', { signal: { epsilon: 0.08, effects: [{ value: 4 }] } }],
  ['signals in groups', { signal: { ...STUDY.signal, k: 2, groupSize: 2 } }],
])('serves a file that asks less of the Lasso, with %s', async (_, keys) => {
  expect(await computedAfter({ ...STUDY, ...keys }, LASSO_FILES)).toEqual([0, 0, 0, 0, 0]);
});

it('does so on sampled inner products, and after the shrinkage noise', async () => {
  const less = [asking([FIRST_FALSE]), asking([FIRST_FALSE], 'tppAtFdp:0.2'), asking([MEAN_FDP])];
  const gram = { ...STUDY, design: { n: 24, p: 40, sampling: 'gram' }, sigma: 0, replicates: 20 };
  const most = asking([MEAN_FDP], 'basisPursuit', 'tppAtFdp:0.2');
  expect(await computedAfter(gram, [most, ...less])).toEqual([0, 0, 0]);
  const noise = asking([MEAN_FDP, { kind: 'shrinkage-noise' }]);
  expect(await computedAfter(STUDY, [noise, asking([MEAN_FDP])])).toEqual([0]);
});

it('computes what is not there, paths to draw, and fits that were made among others', async () => {
  const files = [
    asking([WHOLE_PATHS], 'fdpAtTpp:0.5', 'sizeAtLambda:1', 'sizeAtLambda:2'),
    asking([MEAN_FDP], 'fdpAtTpp:0.6'),
    asking([{ kind: 'paths', count: 1 }]),
    asking([MEAN_FDP], 'sizeAtLambda:1'),
  ];
  expect(await computedAfter(STUDY, files)).toEqual([4, 1, 4]);
  expect(await computedAfter(STUDY, [asking([FIRST_FALSE]), asking([MEAN_FDP])])).toEqual([4]);
});

it.each(METHOD_NAMES.filter((name) => name !== 'external'))(
  'gives %s the bits of a run that asked less',
  async (name) => {
    const files = [
      asking([WHOLE_PATHS], 'tppAtFdp:0.2', 'fdpAtTpp:1'),
      asking([FIRST_FALSE]),
      asking([MEAN_FDP], 'tppAtFdp:0.2'),
    ];
    const counts = await computedAfter({ ...STUDY, methods: [name] }, files);
    // These two have a notice or a cut on the way to their end.
    expect(counts).toEqual(['adaptive-lasso', 'amp'].includes(name) ? [4, 4] : [0, 0]);
  },
);

it('computes again a path that was cut short further on', async () => {
  const keys = { ...STUDY, methods: [{ name: 'mcp', minRatio: 0.1 }] };
  const files = [asking([MEAN_FDP, { kind: 'mean-by-lambda' }]), asking([FIRST_FALSE])];
  expect(await computedAfter(keys, files)).toEqual([4]);
});
