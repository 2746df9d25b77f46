import { describe, expect, it } from 'vitest';
import { differenceOf } from '../../../src/experiments/results/paired';
import { summaryOf } from '../../../src/experiments/results/summary';
import { walkPath } from '../../../src/experiments/run/walk';
import { estimatorOf } from '../../../src/methods/spec';
import { fitPath } from '../../../src/solvers/data-path';
import { savedReplicate, simulate, SMALL } from './support';

const PLAIN = { intercept: false, standardize: false };

/** Walks a path with these supports, among ten columns of which the first four are signals. */
function walk(supports, places, { reason = 'complete', name = 'dantzig' } = {}) {
  let drawn = 0;
  function* steps() {
    for (const support of supports) {
      yield { lambda: 100 - drawn++, support: Int32Array.from(support) };
    }
    return { lambda: 1, reason };
  }
  const beta = { columns: Int32Array.of(0, 1, 2, 3) };
  const asked = { design: { p: 10 }, beta, method: { name }, lambdas: [], path: 'none', places };
  return { ...walkPath(asked, { steps: steps(), selections: [], notices: [] }), drawn };
}

const tpp = (value) => ({ at: 'Tpp', value });
const fdp = (value) => ({ at: 'Fdp', value });

describe('a path that is not monotone', () => {
  const supports = [[0], [0, 7], [0, 7, 1], [0, 1], [0, 1, 2], [0, 1, 2, 8, 9], [0, 1, 8, 9]];

  it('has the FDP of the first model to reach a TPP, not the best', () => {
    expect(walk(supports, [tpp(0.5), tpp(0.51)]).measures).toMatchObject({
      'fdpAtTpp:0.5': 1 / 3,
      'falseAtTpp:0.5': 1,
      'fdpAtTpp:0.51': 0,
    });
  });

  it('has the TPP of the best model within an FDP, even after one that is not', () => {
    expect(walk(supports, [fdp(0)]).measures).toMatchObject({
      'tppAtFdp:0': 0.75,
      'trueAtFdp:0': 3,
    });
  });

  it('has no FDP at a TPP that it never reaches', () => {
    const { measures, cut } = walk(supports, [tpp(1)]);
    expect([measures['fdpAtTpp:1'], cut]).toEqual([null, undefined]);
  });

  it('has bounds on just what a cut leaves open', () => {
    const { measures, cut } = walk(supports, [tpp(0.5), tpp(1), fdp(0.1)], { reason: 'budget' });
    expect(measures).toMatchObject({
      'fdpAtTpp:0.5': 1 / 3,
      'fdpAtTpp:1': null,
      'tppAtFdp:0.1': null,
    });
    expect(cut.bounds).toEqual({
      'fdpAtTpp:1': [0, 0.6],
      'falseAtTpp:1': [0, 6],
      'tppAtFdp:0.1': [0.75, 1],
      'trueAtFdp:0.1': [3, 4],
    });
  });
});

it('never splits variables that enter together', () => {
  const { measures } = walk([[0, 1, 7, 8]], [tpp(0.25), fdp(0.49), fdp(0.5)]);
  expect(measures).toMatchObject({ 'fdpAtTpp:0.25': 0.5, 'tppAtFdp:0.49': 0, 'tppAtFdp:0.5': 0.5 });
});

it('leaves a ranking once it is too long to be within the FDP again', () => {
  const order = [0, 5, 1, 2, 6, 7, 3, 8];
  const supports = order.map((_, at) => order.slice(0, at + 1));
  const { measures, drawn } = walk(supports, [fdp(0.25)], { name: 'marginal' });
  expect([measures['tppAtFdp:0.25'], drawn]).toEqual([0.75, 6]);
});

it.each(['lasso', 'marginal', 'dantzig'])(
  'agrees with a search of the whole path of %s',
  async (name) => {
    const { plan, runs } = await simulate({
      design: { kind: 'ar1', rho: 0.6, n: 20, p: 30 },
      signal: { k: 10, effects: [{ value: 9 }, { value: 3 }], signs: 'random' },
      methods: [name],
      replicates: 40,
      tables: [{ measures: ['fdpAtTpp:0.70', 'tppAtFdp:.3'] }],
    });
    const expected = Array.from({ length: 40 }, (_, replicate) => {
      const { data, beta } = savedReplicate(plan.preparedSettings[0], replicate);
      const active = new Set();
      const models = fitPath(data, PLAIN, { estimator: estimatorOf({ name }) }).steps.map(
        (step) => {
          step.entered.forEach((j) => active.add(j));
          step.left.forEach((j) => active.delete(j));
          const wrong = [...active].filter((j) => beta[j] === 0).length;
          return { found: active.size - wrong, wrong, size: active.size };
        },
      );
      const first = models.find(({ found }) => found >= 7);
      const within = models.filter(({ wrong, size }) => 10 * wrong <= 3 * size);
      return [
        first ? first.wrong / first.size : null,
        Math.max(0, ...within.map(({ found }) => found)) / 10,
      ];
    });
    const { 'fdpAtTpp:0.7': fdps, 'tppAtFdp:0.3': tpps } = runs[0].records;
    expect(fdps.map((value, at) => [value, tpps[at]])).toEqual(expected);
  },
);

it('is the mean-fdp curve at that TPP, and changes no other measure', async () => {
  const keys = { ...SMALL, methods: ['lasso', 'mcp', 'marginal'], replicates: 5 };
  const measures = ['fdpAtTpp:0.5', 'fdpAtTpp:1', 'tppAtFdp:0.1', 'cvMinSize'];
  const [bare, asked] = [await simulate(keys), await simulate({ ...keys, tables: [{ measures }] })];
  asked.runs.forEach((run, at) => {
    expect(run.records).toMatchObject(bare.runs[at].records);
    expect(run.records['fdpAtTpp:1']).toEqual(run.records.fdpAtFullPower);
    expect(summaryOf(run, 'fdpAtTpp:0.5').mean).toBeCloseTo(run.fdpByTpp.mean[2], 12);
  });
});

describe('paired differences', () => {
  const NAME = 'tppAtFdp:0.1';
  const run = (values, cuts = [], signals = values.map(() => 4)) => ({
    replicates: values.length,
    records: { signals, [NAME]: values },
    cuts,
  });

  it('have the standard error of the differences, not of the two means', () => {
    const { mean, se } = differenceOf(run([0.25, 0.5, 1]), run([0, 0.25, 0.5]), NAME);
    expect(mean).toBeCloseTo(1 / 3, 14);
    expect(se).toBeCloseTo(1 / 12, 14);
  });

  it('say when a pair is missing, and leave out draws without signals', () => {
    const signals = [4, 4, 0, 4];
    const summary = differenceOf(
      run([1, null, 0, 1], [], signals),
      run([0.5, 1, 0, 0], [], signals),
      NAME,
    );
    expect(summary).toMatchObject({ mean: 0.75, count: 2, conditional: { outOf: 3 } });
  });

  it('are bounded when the reference was cut short', () => {
    const cut = { replicate: 1, reason: 'budget', bounds: { [NAME]: [0.25, 1] } };
    const { bound } = differenceOf(run([1, 0.5]), run([0.5, null], [cut]), NAME);
    expect(bound).toEqual({ cutShort: 1, atLeast: 0, atMost: 0.375 });
  });
});
