import { getEventListeners, once } from 'node:events';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { WorkerPool } from '../../../src/runtime/pool';
import { CancelledError, InputError } from '../../../src/model/core/errors';
import { scratchFolder } from '../../support/files';

const script = path.join(scratchFolder(), 'worker.cjs');
buildSync({
  entryPoints: [path.join(import.meta.dirname, 'trial-worker.ts')],
  outfile: script,
  bundle: true,
  platform: 'node',
});

function trialPool(size) {
  const workers = [];
  const pool = new WorkerPool(() => {
    workers.push(new Worker(script, { resourceLimits: { maxOldGenerationSizeMb: 32 } }));
    return workers.at(-1);
  }, size);
  onTestFinished(() => pool.dispose());

  /** Starts a job that runs until `finish` or `cancel`. */
  function hold(options = {}, name = 'wait') {
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const controller = new AbortController();
    let result;
    const started = new Promise((onProgress) => {
      result = pool.run(name, gate, { ...options, signal: controller.signal, onProgress });
    });
    result.catch(() => undefined);
    const finish = () => (Atomics.store(gate, 0, 1), result);
    return { started, result, finish, cancel: () => controller.abort() };
  }

  return { pool, workers, hold };
}

/** Stops the pool's clocks, so that no test depends on how busy the machine is. */
const freezeTime = () => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
afterEach(() => vi.useRealTimers());

describe('scheduling', () => {
  test('an interactive job runs while batch jobs fill the pool and its queue', async () => {
    const { pool, workers, hold } = trialPool(2);
    const batch = [1, 2, 3, 4].map(() => hold({ priority: 'batch', affinity: 'a.csv' }));
    expect(await batch[1].started).toEqual({ stage: 'Waiting' });
    expect(workers).toHaveLength(2);

    expect(await pool.run('identify', null, { affinity: 'a.csv' })).toBe(workers[2].threadId);
    await Promise.all(batch.map((job) => job.finish()));
    expect(workers).toHaveLength(3);
  });

  test('a waiting interactive job goes before a batch job that came earlier', async () => {
    const { pool, hold } = trialPool(1);
    const [first] = [hold(), hold()];
    const order = [];
    const queued = ['batch', 'interactive'].map((priority) =>
      pool.run('identify', null, { priority }).then(() => order.push(priority)),
    );
    await first.finish();
    await Promise.all(queued);
    expect(order).toEqual(['interactive', 'batch']);
  });

  test("a file's jobs return to the worker that has read it", async () => {
    const { pool, hold } = trialPool(2);
    const held = [hold({ affinity: 'a.csv' }), hold({ affinity: 'b.csv' })];
    const [a, b] = await Promise.all(held.map((job) => job.finish()));
    expect(a).not.toBe(b);
    expect(await pool.run('identify', null, { affinity: 'b.csv' })).toBe(b);
    expect(await pool.run('identify', null, { affinity: 'a.csv' })).toBe(a);
  });

  test('a second worker takes a file only after a wait, and a third never does', async () => {
    freezeTime();
    const { workers, hold } = trialPool(4);
    [1, 2, 3].forEach(() => hold({ affinity: 'a.csv' }));
    expect(workers).toHaveLength(1);
    vi.advanceTimersByTime(5000);
    expect(workers).toHaveLength(2);
  });

  test("a job's parts come in order, before its result", async () => {
    const seen = [];
    seen.push(await trialPool(1).pool.run('inParts', null, { onPart: (part) => seen.push(part) }));
    expect(seen).toEqual([1, 2, 3]);
  });

  test('an idle worker is retired, and the next job starts another', async () => {
    freezeTime();
    const { pool, workers } = trialPool(1);
    const first = await pool.run('identify', null);
    vi.runAllTimers();
    await once(workers[0], 'exit');
    expect(await pool.run('identify', null)).not.toBe(first);
  });
});

describe('cancelling', () => {
  test('a job that minds the flag keeps its worker', async () => {
    freezeTime();
    const { pool, workers, hold } = trialPool(1);
    const job = hold({ affinity: 'a.csv' });
    await job.started;
    job.cancel();
    await expect(job.result).rejects.toBeInstanceOf(CancelledError);
    expect(await pool.run('identify', null, { affinity: 'a.csv' })).toBe(workers[0].threadId);
  });

  test('the job that replaces a cancelled one waits for the worker that has their file', async () => {
    freezeTime();
    const { pool, workers, hold } = trialPool(2);
    const options = { affinity: 'a.csv', priority: 'batch' };
    const job = hold(options);
    await job.started;
    job.cancel();
    expect(await pool.run('identify', null, options)).toBe(workers[0].threadId);
    expect(workers).toHaveLength(1);
  });

  test('a job that ignores the flag loses its worker after 150 ms', async () => {
    freezeTime();
    const { pool, workers, hold } = trialPool(1);
    const job = hold({ priority: 'batch' }, 'deaf');
    await job.started;
    job.cancel();
    vi.advanceTimersByTime(150);
    await once(workers[0], 'exit');
    await expect(job.result).rejects.toBeInstanceOf(CancelledError);
    expect(await pool.run('echo', 1, { priority: 'batch' })).toBe(1);
  });

  test('a worker that is still starting is not ended for a cancelled job', async () => {
    freezeTime();
    const { pool, workers, hold } = trialPool(1);
    hold({ priority: 'batch' }).cancel();
    vi.advanceTimersByTime(1000);
    await pool.run('identify', null, { priority: 'batch' });
    expect(workers).toHaveLength(1);
  });

  test('a job cancelled in the queue never starts', async () => {
    const { pool, workers, hold } = trialPool(1);
    const running = hold({ priority: 'batch' });
    const controller = new AbortController();
    const queued = pool.run('die', null, { priority: 'batch', signal: controller.signal });
    controller.abort();
    await expect(queued).rejects.toBeInstanceOf(CancelledError);
    await running.finish();
    await pool.run('identify', null, { priority: 'batch' });
    expect(workers).toHaveLength(1);
  });

  test('disposing of the pool cancels what runs, what waits and what comes later', async () => {
    const { pool, hold } = trialPool(1);
    const jobs = [hold({ priority: 'batch' }), hold({ priority: 'batch' })];
    pool.dispose();
    for (const { result } of [...jobs, hold()]) {
      await expect(result).rejects.toBeInstanceOf(CancelledError);
    }
  });
});

describe('faults', () => {
  test('an InputError arrives whole', async () => {
    const { pool } = trialPool(1);
    const error = await pool.run('refuse', null).catch((reason) => reason);
    expect(error).toBeInstanceOf(InputError);
    expect(error).toMatchObject({
      message: 'Line 3 is short.',
      code: 'ragged',
      places: [{ file: 'a.csv', line: 3, column: 2 }],
    });
  });

  test.each([
    ['die', /stopped unexpectedly \(exit code 7\)/],
    ['fillHeap', /ran out of memory/],
    ['growTooFar', /ran out of memory/],
    ['fault', /JSON/],
  ])('after "%s" there is a message, and the next job works', async (name, message) => {
    const { pool } = trialPool(1);
    const failing = pool.run(name, null, { priority: 'batch' });
    const next = pool.run('echo', 'fine', { priority: 'batch' });
    await expect(failing).rejects.toThrow(message);
    expect(await next).toBe('fine');
  });

  test('a request that cannot be sent fails alone', async () => {
    const { pool } = trialPool(1);
    await expect(pool.run('echo', () => 1)).rejects.toThrow(/could not be cloned/);
    expect(await pool.run('echo', 1)).toBe(1);
  });

  test('two hundred runs leave no request, result, listener or thread behind', async () => {
    const { pool, workers } = trialPool(2);
    const { signal } = new AbortController();
    const sent = [];
    async function runOnce() {
      const request = new Float64Array(10_000);
      sent.push(new WeakRef(request), new WeakRef(await pool.run('echo', request, { signal })));
    }
    for (let run = 0; run < 200; run++) {
      await runOnce();
    }

    await new Promise(setImmediate);
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')();
    expect(sent.filter((reference) => reference.deref())).toHaveLength(0);
    expect(getEventListeners(signal, 'abort')).toEqual([]);
    expect(workers).toHaveLength(1);
  });
});
