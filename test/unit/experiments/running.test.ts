import { describe, expect, it } from 'vitest';
import { runExperiment } from '../../../src/jobs/experiment/run';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { CancelledError } from '../../../src/model/core/errors';
import { METHOD_NAMES } from '../../../src/experiments/methods';
import { planOf, simulate, SMALL } from './support';

const GRAM = { ...SMALL, design: { ...SMALL.design, sampling: 'gram' } };

/** Workers whose answers come late and out of order, in batches of all sizes. */
function unrulyRunner(size) {
  let calls = 0;
  return {
    size,
    async run(...job) {
      const call = calls++;
      const answer = await inThreadRunner.run(...job);
      await new Promise((resolve) => setTimeout(resolve, (call * 7) % 5));
      return { ...answer, seconds: 0.01 * (1 + (call % 9)) };
    },
  };
}

describe("a seed's numbers", () => {
  it('never change', async () => {
    const { runs } = await simulate({
      ...SMALL,
      signal: { k: 10, effects: [{ value: 8 }, { value: 5 }], signs: 'random' },
      replicates: 6,
      seed: 2017,
      cases: [
        { label: 'gram', design: { sampling: 'gram' } },
        {
          label: 'gram, noiseless',
          design: { sampling: 'gram' },
          sigma: 0,
          signal: { epsilon: 0.15 },
        },
        { label: 'gaussian' },
        { label: 'rademacher', design: { kind: 'rademacher' } },
        { label: 'genotype', design: { kind: 'genotype' } },
        { label: 'ar1', design: { kind: 'ar1', rho: 0.5 } },
        { label: 'block', design: { kind: 'block', rho: 0.5, blockSize: 7 } },
        { label: 'binary', response: 'binary' },
      ],
    });
    const pinned = runs.map(({ records: { signalsBeforeFirstFalse, fdpAtFullPower } }) =>
      signalsBeforeFirstFalse
        .map((found, at) => `${found}/${fdpAtFullPower[at]?.toFixed(3) ?? '-'}`)
        .join(' '),
    );
    expect(pinned).toMatchInlineSnapshot(`
      [
        "3/- 1/0.286 4/0.444 1/0.667 3/0.722 0/0.565",
        "5/0.000 5/0.250 0/0.429 2/0.474 1/0.273 2/0.308",
        "4/0.524 1/0.714 4/0.167 1/0.524 6/0.375 4/-",
        "6/0.600 6/0.583 6/0.565 0/0.286 4/0.667 4/0.333",
        "7/0.737 6/0.600 9/0.231 3/0.167 2/0.545 2/0.524",
        "4/0.333 1/0.474 4/0.231 3/0.444 2/0.706 1/0.750",
        "0/0.600 4/- 0/0.474 1/- 0/0.524 0/0.697",
        "3/- 2/0.744 2/0.524 1/- 2/- 2/-",
      ]
    `);
  });

  it('do not depend on the workers, to the last bit', async () => {
    const plots = [{ kind: 'paths' }, { kind: 'mean-by-lambda' }];
    const { plan, result } = await simulate({
      ...GRAM,
      replicates: 60,
      sweep: { sigma: [0, 1] },
      plots,
    });
    for (const size of [2, 7]) {
      expect(JSON.stringify(await runExperiment(unrulyRunner(size), plan))).toBe(
        JSON.stringify(result),
      );
    }
  });

  it.each([SMALL, GRAM])(
    'do not depend on the plots, other cases or later replicates',
    async (keys) => {
      const [{ records, fdpByTpp }] = (await simulate(keys)).runs;
      const plots = [{ kind: 'paths', until: 'end' }, { kind: 'mean-by-lambda' }];
      const cases = [{ label: 'other', sigma: 3 }, { label: 'same' }];
      expect((await simulate({ ...keys, plots, cases })).runs[1]).toMatchObject({
        records,
        fdpByTpp,
      });

      const [early] = (await simulate({ ...keys, replicates: 5, plots: [{ kind: 'first-false' }] }))
        .runs;
      expect(early.records.signalsBeforeFirstFalse).toEqual(
        records.signalsBeforeFirstFalse.slice(0, 5),
      );
      expect(early.records.fdpAtFullPower).toEqual(new Array(5).fill(null));
    },
  );

  it.each(['linear', 'binary'])('do not depend on the other methods (%s)', async (response) => {
    const keys = { ...SMALL, design: { n: 50, p: 14 }, replicates: 2, response };
    const methods = METHOD_NAMES.filter(
      (name) => name !== 'external' && (response === 'binary' || name !== 'logistic-lasso'),
    );
    const together = (await simulate({ ...keys, methods })).runs;
    for (const [at, name] of methods.entries()) {
      const [{ records }] = (await simulate({ ...keys, methods: [name] })).runs;
      expect(records.perfectRecovery).toHaveLength(2);
      expect(together[at].records).toEqual(records);
    }
  });
});

describe('a plan', () => {
  it('keeps its key when only looks and names change', async () => {
    const keyOf = async (label, plot, keys = {}) =>
      (
        await planOf({
          ...SMALL,
          cases: [{ label }],
          plots: [{ kind: 'mean-fdp', ...plot }],
          ...keys,
        })
      ).key;
    const key = await keyOf('a', {});
    const looks = { id: 'b', title: 'T', yRange: [0, 1], band: 'none', outputs: ['a.pdf'] };
    expect(await keyOf('b', looks)).toBe(key);
    expect(await keyOf('a', { kind: 'full-power' })).toBe(key);
    expect(await keyOf('a', { kind: 'paths' })).not.toBe(key);
    expect(await keyOf('a', {}, { seed: 2 })).not.toBe(key);
  });

  it('runs a long sweep to full power when the file chooses no plots', async () => {
    const { preparedSettings } = await planOf({ ...SMALL, sweep: { seed: [...Array(20).keys()] } });
    expect(preparedSettings[0].requirements[0].fullPower).toBe(true);
  });

  it('refuses a size that cannot fit, with the estimate', async () => {
    const design = { n: 100_000, p: 100_000 };
    await expect(planOf({ ...SMALL, design })).rejects.toThrow(/about 80.1 GB.*"gram"/);
    const { runs } = await simulate({
      ...SMALL,
      design: { ...design, sampling: 'gram' },
      replicates: 1,
    });
    expect(runs[0].replicates).toBe(1);
  });

  it.each(['mcp', 'amp'])('expects %s to take longer where its grid goes far', async (name) => {
    const secondsFor = async (value) => {
      const signal = { k: 5, effects: [{ value }] };
      const plan = await planOf({ design: { n: 100, p: 200 }, signal, methods: [name] });
      return plan.estimate.seconds;
    };
    expect(await secondsFor(1)).toBeGreaterThan(5 * (await secondsFor(50)));
  });

  it('allows a million paths and no more', async () => {
    const withSeeds = (replicates) => planOf({ ...SMALL, replicates, sweep: { seed: [1, 2] } });
    expect((await withSeeds(500_000)).estimate.seconds).toBeGreaterThan(5);
    await expect(withSeeds(500_001)).rejects.toThrow(/1,000,002 paths/);
  });
});

describe('a run', () => {
  it('shows its first replicate at once, can draw it, and stops on Cancel', async () => {
    const plan = await planOf({ ...GRAM, replicates: 100_000, sweep: { sigma: [0, 1] } });
    const cancel = new AbortController();
    const partials = [];
    const onPartial = (partial) => {
      partials.push(partial);
      cancel.abort();
    };
    const running = runExperiment(inThreadRunner, plan, { signal: cancel.signal, onPartial });
    await expect(running).rejects.toThrow(CancelledError);
    expect(partials.map(({ done, total }) => [done, total])).toEqual([[1, 200_000]]);

    const request = { experiment: plan.experiment, result: partials[0] };
    const { headline } = await inThreadRunner.run('experiment.reportExperiment', request);
    expect(headline).toMatch(/^In one replicate/);
  });

  it('stops its other batches when one fails', async () => {
    const signals = [];
    const run = (_name, _request, { signal }) =>
      signals.push(signal) === 1 ? Promise.reject(new Error('died')) : new Promise(() => {});
    await expect(runExperiment({ size: 2, run }, await planOf(SMALL))).rejects.toThrow('died');
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  });

  it('survives storage as JSON', async () => {
    const { result } = await simulate({ ...SMALL, methods: ['lasso', 'marginal'] });
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });

  it('says which methods a plot cannot show', async () => {
    const plots = [{ kind: 'mean-by-lambda' }];
    const { report } = await simulate({ ...SMALL, methods: ['lasso', 'marginal'], plots });
    expect((await report()).notices.at(-1).message).toMatch(/cannot show Marginal regression/);
  });

  it('says that a method does not apply, and keeps the others', async () => {
    const { report } = await simulate({ ...SMALL, methods: ['lasso', 'least-squares'] });
    const { table, notices } = await report();
    expect(table.rows.map((row) => row[2] === '–')).toEqual([false, true]);
    expect(notices[0].code).toBe('method-not-applicable');
    await expect(simulate({ ...SMALL, methods: ['least-squares'] })).rejects.toMatchObject({
      code: 'method-not-applicable',
    });
  });
});
