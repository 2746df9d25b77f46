import { getEventListeners } from 'node:events';
import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CancelledError } from '../../../src/model/core/errors';
import { mapBatches } from '../../../src/runtime/batches';

/** Batches 0 to `count` − 1, whose jobs end only when the test says. */
function heldBatches(count, workers, extra = {}) {
  const running = new Map();
  const results = [];
  const fractions = [];
  const done = mapBatches(Array(count).keys(), {
    workers,
    run: (batch, options) =>
      new Promise((resolve, reject) => running.set(batch, { resolve, reject, ...options })),
    onResult: (result, batch) => results.push([batch, result]),
    progress: { stage: 'Working', total: count },
    onProgress: ({ fraction }) => fractions.push(fraction),
    ...extra,
  });
  done.catch(() => undefined);

  async function finish(batch) {
    running.get(batch).resolve(batch * batch);
    running.delete(batch);
    await tick();
  }
  return { running, results, fractions, done, finish };
}

test('results come in order, as soon as they can, in whatever order the batches end', async () => {
  const picks = fc.array(fc.nat(), { maxLength: 20, minLength: 1 });
  const property = fc.asyncProperty(
    picks,
    fc.integer({ min: 1, max: 5 }),
    async (order, workers) => {
      const count = order.length;
      const { running, results, fractions, done, finish } = heldBatches(count, workers);
      for (const [step, pick] of order.entries()) {
        expect(running.size).toBe(Math.min(workers, count - step));
        await finish([...running.keys()][pick % running.size]);
        expect(results).toHaveLength(Math.min(count, ...running.keys()));
      }
      await done;
      expect(results).toEqual(order.map((_, batch) => [batch, batch * batch]));
      expect(fractions).toEqual(Array.from({ length: count + 1 }, (_, step) => step / count));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('the first failure cancels the rest, and nothing is started or delivered after it', async () => {
  const { running, results, done, finish } = heldBatches(9, 2);
  running.get(1).reject(new Error('singular'));
  await expect(done).rejects.toThrow('singular');
  expect(running.get(0)).toMatchObject({ priority: 'batch', signal: { aborted: true } });

  await finish(0);
  expect([...running.keys()]).toEqual([1]);
  expect(results).toEqual([]);
});

test('cancelling reaches the running batches, and leaves no listener behind', async () => {
  const controller = new AbortController();
  const { running, results, done, finish } = heldBatches(9, 2, { signal: controller.signal });
  controller.abort();
  expect(running.get(1).signal.aborted).toBe(true);

  await finish(0);
  await expect(done).rejects.toThrow(CancelledError);
  expect(results).toEqual([]);
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
  expect(heldBatches(9, 2, { signal: controller.signal }).running.size).toBe(0);
});
