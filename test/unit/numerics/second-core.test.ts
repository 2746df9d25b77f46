/** A helper thread that fails costs time, and never a result. */
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { withArena } from '../../../src/numerics/arena';
import { Helper } from '../../../src/numerics/second-core/helper';
import { HELPER_THREAD_URL } from '../../../src/numerics/generated/kernels';
import { scratchFolder } from '../../support/files';

const ROWS = 400_000;
const CALLS = 16;

function threadRunning(code) {
  return pathToFileURL(path.join(scratchFolder({ 'thread.mjs': code }), 'thread.mjs'));
}

/** Has sixteen calls each compute the squared norm of a column of ones. */
function expectRightProducts(helper) {
  withArena((arena) => {
    const column = arena.vector(ROWS).fill(1).byteOffset;
    const list = arena.indices(1).byteOffset;
    const out = arena.vector(CALLS);
    const operands = [column, list, 1, column, list, 1, 8 * ROWS, ROWS];
    const calls = Array.from(out, (_, i) => [...operands, out.byteOffset + 8 * i, 8, 1]);
    helper.share('crossProducts', calls);
    expect([...out]).toEqual(Array(CALLS).fill(ROWS));
  });
}

/** Shares products, a moment apart, until the helper has got to one and `happened`. */
async function shareUntil(helper, happened) {
  for (let round = 0; !happened(); round++) {
    expect(round).toBeLessThan(3000);
    expectRightProducts(helper);
    await sleep(5);
  }
}

const warnings = () => vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
afterEach(() => vi.restoreAllMocks());

test('one that cannot start is reported, and the owner makes every call', async () => {
  const warn = warnings();
  const helper = new Helper(threadRunning('throw new Error("no memory")'));
  await shareUntil(helper, () => warn.mock.calls.length > 0);
  expect(warn).toHaveBeenCalledWith('Computing on one core only: no memory');
  expect(helper.callsMade).toBe(0);
});

test('a call in which the real thread throws is made again by the owner', async () => {
  const warn = warnings();
  const helper = new Helper(
    threadRunning(`
      WebAssembly.Instance = class {
        exports = { crossProducts() { throw new Error('trapped'); } };
      };
      await import('${HELPER_THREAD_URL}');`),
  );
  await shareUntil(helper, () => warn.mock.calls.length > 0);
  expect(warn).toHaveBeenCalledWith('Computing on one core only: trapped');
  expectRightProducts(helper);
});

test('one that takes a call and falls silent is an error, not a hang', async () => {
  const silent = threadRunning(`
    import { workerData } from 'node:worker_threads';
    const { untaken, helperStopped } = workerData.queue;
    for (let left = 0; !left || Atomics.compareExchange(untaken, 0, left, left - 1) !== left; ) {
      Atomics.wait(untaken, 0, 0);
      left = Atomics.load(untaken, 0);
    }
    Atomics.wait(helperStopped, 0, 0);`);
  await expect(shareUntil(new Helper(silent, 10), () => false)).rejects.toThrow(
    'stopped answering',
  );
});
