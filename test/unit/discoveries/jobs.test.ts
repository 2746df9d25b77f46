import { expect, test } from 'vitest';
import {
  gatherCalibration,
  gatherDiscoveries,
  gatherPathFdr,
} from '../../../src/jobs/discoveries/gather';
import { inThreadRunner } from '../../../src/jobs/in-thread';
import { CancelledError } from '../../../src/model/core/errors';
import { discoveriesAt } from '../../../src/model/discoveries/list';
import { pack, unpack } from '../../../src/model/protocol/wire';
import { discoveryReport } from '../../../src/reports/discoveries/report';
import { example } from '../../support/files';
import { diabetes, estimatePathFdr, USUAL } from './support';

const source = { path: example('diabetes.csv') };
const planOf = (options) => inThreadRunner.run('discoveries.plan', { source, ...options });

/** Three workers that are sent copies, and that finish out of order. */
function shuffledRunner() {
  let started = 0;
  return {
    size: 3,
    async run(name, request, options) {
      await new Promise((resolve) => setTimeout(resolve, 6 - 3 * (started++ % 3)));
      return inThreadRunner.run(name, structuredClone(request), options);
    },
  };
}

test.each(['knockoffs', 'model-x', 'stability'])(
  '%s: a seed gives one answer, whoever computes it',
  async (procedure) => {
    const plan = await planOf({ procedure, draws: 6 });
    const alone = await gatherDiscoveries(inThreadRunner, plan);
    expect(await gatherDiscoveries(shuffledRunner(), plan)).toEqual(alone);

    const drawsOf = async (options) =>
      (await gatherDiscoveries(inThreadRunner, await planOf({ procedure, ...options }))).evidence
        .draws;
    expect(await drawsOf({ draws: 2 })).toEqual(alone.evidence.draws.slice(0, 2));
    expect(await drawsOf({ draws: 6, seed: 2 })).not.toEqual(alone.evidence.draws);

    const options = { replicates: 4 };
    expect(await gatherCalibration(shuffledRunner(), plan, options)).toEqual(
      await gatherCalibration(inThreadRunner, plan, options),
    );
  },
);

test('partial results grow, each can be shown, and the first already has the list', async () => {
  const partials = [];
  const plan = await planOf({ procedure: 'knockoffs', draws: 4 });
  const result = await gatherDiscoveries(shuffledRunner(), plan, {
    onPartial: (one) => partials.push(one),
  });
  expect(partials.map(({ evidence }) => evidence.draws.length)).toEqual([1, 1, 2, 3, 4]);
  const { selected } = discoveriesAt(result, 0.5);
  expect(selected).toContain('bmi');
  for (const partial of partials) {
    expect(discoveriesAt(unpack(pack(partial)), 0.5).selected).toEqual(selected);
    expect(discoveryReport(partial, 0.5).headline).toContain('bmi');
  }
});

test('cancelling stops the draws', async () => {
  const stop = new AbortController();
  let partials = 0;
  const onPartial = () => ++partials === 2 && stop.abort();
  const plan = await planOf({ procedure: 'model-x' });
  const running = gatherDiscoveries(inThreadRunner, plan, { signal: stop.signal, onPartial });
  await expect(running).rejects.toBeInstanceOf(CancelledError);
  expect(partials).toBe(2);
});

test('the FDR of the path has the same bits on the pool', async () => {
  const lambdas = [20, 5, 1, 0.1];
  const { estimate } = await gatherPathFdr(inThreadRunner, shuffledRunner, { source, lambdas });
  expect(estimate).toEqual(estimatePathFdr(await diabetes(), USUAL, lambdas));
});
