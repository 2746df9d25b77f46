import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { listDraws } from '../../../src/experiments/external/listing';
import { METHOD_NAMES } from '../../../src/experiments/methods';
import * as planning from '../../../src/experiments/run/plan';
import { replicateSeconds } from '../../../src/experiments/run/cost';
import { spansOf } from '../../../src/experiments/run/shards';
import { readStore } from '../../../src/jobs/experiment/run';
import { Catalogue } from '../../../src/jobs/experiment/store/catalogue';
import { Holdings } from '../../../src/jobs/experiment/store/holdings';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { example, scratchFolder } from '../../support/files';
import { planOf, simulate } from '../experiments/support';
import { newStore, partsIn, runShard, runStored, STUDY } from './support';

const ALL = 7 * 2 * 2;

/** `toEqual` tells −0 from 0, and NaN from null. The text also holds the order of the keys. */
async function expectAsWithoutStore(result, keys, file?) {
  const plain = (await simulate(keys, file)).result;
  expect(result).toEqual(plain);
  expect(JSON.stringify(result)).toBe(JSON.stringify(plain));
}

describe('after a study is stored', () => {
  const withPlot = (plot) => ({ plots: [...STUDY.plots, plot] });

  it.each([
    ['nothing', {}, 0],
    ['fewer replicates', { replicates: 4 }, 0],
    ['more replicates', { replicates: 10 }, 3 * 4],
    ['another method', { methods: ['mcp', 'lasso', 'marginal'] }, 7 * 2],
    ['a method less', { methods: ['marginal'] }, 0],
    ['another swept value', { sweep: { sigma: [0.5, 0.7, 1] } }, 7 * 2],
    ['the order', { methods: ['marginal', 'lasso'], sweep: { sigma: [1, 0.5] } }, 0],
    ['a case for a sweep', { sweep: undefined, cases: [{ label: 'Loud', sigma: 1 }] }, 0],
    ['labels', { title: 'New', methods: [{ name: 'lasso', label: 'Ours' }, 'marginal'] }, 0],
    ['looks', { plots: [{ kind: 'mean-fdp', title: 'New', id: 'other' }] }, 0],
    ['a plot of what is there', withPlot({ kind: 'first-false' }), 0],
    ['a plot of two paths', withPlot({ kind: 'paths', count: 2 }), 2 * 4],
    [
      'a plot by λ, which only the Lasso has',
      withPlot({ kind: 'mean-by-lambda', methods: ['lasso'] }),
      14,
    ],
    ['a table of what is there', { tables: [{ measures: ['fdpAtFullPower'] }] }, 0],
    ['a measure of tuned fits', { tables: [{ measures: ['cvMinSize'], methods: ['lasso'] }] }, 14],
    ['the noise’s law', { noise: { kind: 't', df: 5 } }, ALL],
    ['the seed', { seed: 2 }, ALL],
    ['the design', { design: { n: 20, p: 25, kind: 'rademacher' } }, ALL],
    ['the signal', { signal: { ...STUDY.signal, signs: 'random' } }, ALL],
  ])('a change of %s computes only what is new', async (_, change, computed) => {
    const store = newStore();
    expect((await runStored(STUDY, store)).computed).toBe(ALL);
    const keys = { ...STUDY, ...change };
    const again = await runStored(keys, store, { workers: 3 });
    expect(again.computed).toBe(computed);
    expect(again.status.paths.total - again.status.paths.held).toBe(computed);
    await expectAsWithoutStore(again.result, keys);
    expect((await runStored(keys, store)).computed).toBe(0);
    expect((await runStored(STUDY, store)).computed).toBe(0);
  });

  it('a method’s options and the folds count', async () => {
    const store = newStore();
    const net = (ridge) => ({ ...STUDY, methods: [{ name: 'elastic-net', ridge }] });
    await runStored(net(0.5), store);
    expect((await runStored(net(0.6), store)).computed).toBe(14);

    const tuned = (folds) => ({
      ...STUDY,
      methods: ['lasso'],
      folds,
      plots: [{ kind: 'cross-validation' }],
    });
    await runStored(tuned(3), store);
    expect((await runStored(tuned(4), store)).computed).toBe(14);
  });

  it('says when a new plot is why it computes again', async () => {
    const store = newStore();
    await runStored(STUDY, store);
    const otherwise = async (keys) => (await runStored(keys, store)).status.isAskedOtherwise;
    expect(await otherwise({ ...STUDY, replicates: 9 })).toBe(false);
    expect(await otherwise({ ...STUDY, ...withPlot({ kind: 'mean-by-lambda' }) })).toBe(true);
  });

  it('a new result format reuses nothing', async () => {
    const store = newStore();
    await runStored(STUDY, store);
    const raised = planning.RESULT_FORMAT + 1;
    const format = vi.spyOn(planning, 'RESULT_FORMAT', 'get').mockReturnValue(raised);
    const { computed } = await runStored(STUDY, store).finally(() => format.mockRestore());
    expect(computed).toBe(ALL);
  });

  it('a table counts by its contents, wherever it and the store lie', async () => {
    const keys = (name) => ({ ...STUDY, design: { kind: 'file', path: name }, replicates: 2 });
    const table = readFileSync(example('diabetes.csv'), 'utf8');
    const server = scratchFolder({ 'x.csv': table });
    await runStored(keys('x.csv'), path.join(server, 's'), { file: path.join(server, 'e.json') });

    const laptop = scratchFolder({ 'data/renamed.csv': table });
    const [store, file] = [path.join(laptop, 'copy'), path.join(laptop, 'e.json')];
    cpSync(path.join(server, 's'), store, { recursive: true });
    const moved = await runStored(keys('data/renamed.csv'), store, { file });
    expect(moved.computed).toBe(0);
    await expectAsWithoutStore(moved.result, keys('data/renamed.csv'), file);

    writeFileSync(path.join(laptop, 'data/renamed.csv'), table.replace(/\n\d+/, '\n33'));
    expect((await runStored(keys('data/renamed.csv'), store, { file })).computed).toBe(8);
  });
});

describe('a file that a study reads counts by its contents', () => {
  /** The paths computed when the file is moved, and then when it is changed. */
  async function computedAfter(keysFor, text, changed) {
    const store = newStore();
    const counts = [];
    for (const [name, content] of [
      ['a.csv', text],
      ['b/c.csv', text],
      ['a.csv', changed],
    ]) {
      const file = path.join(scratchFolder({ [name]: content }), 'e.json');
      const { result, computed } = await runStored(keysFor(name), store, { file });
      await expectAsWithoutStore(result, keysFor(name), file);
      counts.push(computed);
    }
    return counts.slice(1);
  }

  it('for coefficients', async () => {
    const keysFor = (coefficients) => ({ ...STUDY, signal: { coefficients } });
    const text = (last) => `name,value\nV1,5\nV4,${last}\n`;
    expect(await computedAfter(keysFor, text(3), text(4))).toEqual([0, ALL]);
  });

  it('for an external method, which alone is computed again', async () => {
    const { preparedSettings } = await planOf(STUDY);
    const { draws } = listDraws(preparedSettings, { setting: 'all', replicate: 'all' });
    const keysFor = (name) => ({ ...STUDY, methods: ['lasso', { name: 'external', path: name }] });
    const text = (variable) =>
      ['draw,variable,score', ...draws.map(({ id }) => `${id},${variable},1`)].join('\n');
    expect(await computedAfter(keysFor, text('V1'), text('V2'))).toEqual([0, 14]);
  });
});

it('gives two Lassos on sampled inner products the outcomes of one', async () => {
  const store = newStore();
  const one = { ...STUDY, design: { n: 20, p: 25, sampling: 'gram' }, methods: ['lasso'] };
  const two = { ...one, methods: ['A', 'B'].map((label) => ({ name: 'lasso', label })) };
  await runStored(one, store);
  await expectAsWithoutStore((await runStored(two, store)).result, two);
});

it('gives every method, stored alone, the bits that it has among the others', async () => {
  const store = newStore();
  const methods = METHOD_NAMES.filter((name) => name !== 'external');
  const keys = { ...STUDY, design: { n: 30, p: 8 }, sweep: undefined, replicates: 2 };
  for (const method of methods) {
    await runStored({ ...keys, methods: [method] }, store);
  }
  for (const some of [methods.slice(0, 12), methods.slice(12)]) {
    const { result, computed } = await runStored({ ...keys, methods: some }, store);
    expect(computed).toBe(0);
    await expectAsWithoutStore(result, { ...keys, methods: some });
  }
});

it('reads many blocks in order, and makes few files', async () => {
  const store = newStore();
  const keys = { ...STUDY, design: { n: 5, p: 5 }, replicates: 700 };
  await runStored({ ...keys, methods: ['marginal'], replicates: 333 }, store);
  await runStored(keys, store, { workers: 4 });
  const { result, computed } = await runStored(keys, store, { workers: 2 });
  expect(computed).toBe(0);
  await expectAsWithoutStore(result, keys);
  expect(partsIn(store).length).toBeLessThan(100);
});

describe('shards', () => {
  const keys = { ...STUDY, plots: [{ kind: 'paths', count: 3 }, { kind: 'mean-by-lambda' }] };

  it.each([1, 2, 3, 20])('merge to the bits of one process, when there are %i', async (count) => {
    const store = newStore();
    const numbers = Array.from({ length: count }, (_, at) => count - at);
    // All at once, and the first of them twice.
    await Promise.all([...numbers, 1].map((number) => runShard(keys, store, number, count)));
    const { result, computed } = await runStored(keys, store);
    expect(computed).toBe(0);
    await expectAsWithoutStore(result, keys);
  });

  it('of different splits overlap harmlessly, and the merge computes what they left', async () => {
    const store = newStore();
    const done = (await runShard(keys, store, 2, 3)) + (await runShard(keys, store, 2, 2));
    expect(await runShard(keys, store, 2, 3)).toBe(0);
    const { result, computed } = await runStored(keys, store);
    expect([computed > 0, done + computed]).toEqual([true, ALL]);
    await expectAsWithoutStore(result, keys);
  });

  it('cover each replicate once, and differ in work by at most the costliest replicate', async () => {
    const size = fc.record({
      n: fc.integer({ min: 10, max: 900 }),
      replicates: fc.integer({ min: 1, max: 40 }),
    });
    const property = fc.asyncProperty(
      fc.array(size, { minLength: 1, maxLength: 12 }),
      fc.integer({ min: 1, max: 30 }),
      async (sizes, count) => {
        const cases = sizes.map(({ n, replicates }, at) => ({
          label: `${at}`,
          design: { n },
          replicates,
        }));
        const { preparedSettings } = await planOf({ ...STUDY, sweep: undefined, cases });
        const costs = preparedSettings.map(replicateSeconds);
        const reached = sizes.map(() => 0);
        const loads = Array.from({ length: count }, (_, at) =>
          spansOf(preparedSettings, { number: at + 1, count }).reduce((load, span, setting) => {
            expect(span.first).toBe(reached[setting]);
            reached[setting] = span.end;
            return load + (span.end - span.first) * costs[setting];
          }, 0),
        );
        expect(reached).toEqual(sizes.map(({ replicates }) => replicates));
        expect(Math.max(...loads) - Math.min(...loads)).toBeLessThan(Math.max(...costs) + 2e-5);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('are read without the earlier ones, under their own numbers', async () => {
    const store = newStore();
    const one = { ...keys, sweep: undefined, methods: ['lasso'], replicates: 6 };
    await runShard(one, store, 2, 2);
    const plan = await planOf(one);
    const holdings = await Holdings.of(plan, new Catalogue(store));
    const result = await readStore(inThreadRunner, plan, holdings);
    expect([result.done, result.total]).toEqual([3, 6]);

    const { experiment } = plan;
    const rowsOf = async (result) =>
      (await inThreadRunner.run('experiment.replicatesCsv', { experiment, result }))
        .trim()
        .split('\n')
        .map((row) => row.split(',').slice(0, 6));
    const whole = await rowsOf((await simulate(one)).result);
    expect((await rowsOf(result)).slice(1)).toEqual(whole.slice(4));
    const report = await inThreadRunner.run('experiment.reportExperiment', { experiment, result });
    expect(report.partial).toBe('Partial result: 3 of 6 replicates.');
  });
});
