/**
 * Shares large products with one more thread, which works on this thread's WebAssembly memory. Each
 * entry is computed by one thread in the usual order, so sharing never changes a bit of a result.
 */
import { Worker } from 'node:worker_threads';
import { compiled, kernels, memory, PAGE_BYTES } from './wasm';

export type Call = Parameters<typeof kernels.crossProducts>;

const MOST_CALLS = 16;
const CALL_LENGTH = 10;

interface Board {
  /** Calls that nobody has taken, calls not finished, and the pages of memory that they may use. */
  counts: Int32Array;
  calls: Int32Array;
}

/** Makes calls until none is left to take. It runs in both threads, so it must stand alone. */
function work({ counts, calls }: Board, run: (...call: number[]) => void, length: number): void {
  for (let left = Atomics.load(counts, 0); left > 0; left = Atomics.load(counts, 0)) {
    if (Atomics.compareExchange(counts, 0, left, left - 1) === left) {
      run(...calls.subarray((left - 1) * length, left * length));
      Atomics.sub(counts, 1, 1);
    }
  }
}

/** It spins for a moment before it sleeps, since the next product is seldom far off. */
const ASSISTANT = `
  const { board, compiled, memory } = require('node:worker_threads').workerData;
  const { crossProducts } = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
  const work = ${work.toString()};
  let pages = 0;
  const run = (...call) => {
    if (pages < board.counts[2]) pages = memory.grow(0);
    crossProducts(...call);
  };
  for (;;) {
    const until = performance.now() + 1;
    while (Atomics.load(board.counts, 0) === 0 && performance.now() < until);
    Atomics.wait(board.counts, 0, 0);
    work(board, run, ${CALL_LENGTH});
  }`;

let board: Board | undefined;
let lent = false;

function startAssistant(): Board {
  const started = {
    counts: new Int32Array(new SharedArrayBuffer(12)),
    calls: new Int32Array(new SharedArrayBuffer(4 * MOST_CALLS * CALL_LENGTH)),
  };
  const workerData = { board: started, compiled, memory };
  // If it cannot start, this thread takes every call.
  new Worker(ASSISTANT, { eval: true, workerData, execArgv: [] })
    .on('error', () => undefined)
    .unref();
  return started;
}

/** Runs synchronous `job` with the second thread at hand. For work that has the cores to itself. */
export function withSecondCore<Result>(job: () => Result): Result {
  board ??= startAssistant();
  const before = lent;
  lent = true;
  try {
    return job();
  } finally {
    lent = before;
  }
}

/** How many parts are worth making of a product with this many multiplications. */
export function partsFor(multiplications: number): number {
  return lent ? Math.min(Math.ceil(multiplications / 300_000), MOST_CALLS) : 1;
}

/** Makes calls of `crossProducts` that write to different places, as many as `partsFor` gave. */
export function shareCalls(parts: readonly Call[]): void {
  if (parts.length === 1 || !board) {
    parts.forEach((call) => kernels.crossProducts(...call));
    return;
  }
  const { counts, calls } = board;
  calls.set(parts.flat());
  counts[2] = memory.buffer.byteLength / PAGE_BYTES;
  Atomics.store(counts, 1, parts.length);
  Atomics.store(counts, 0, parts.length);
  Atomics.notify(counts, 0);
  work(board, kernels.crossProducts as (...call: number[]) => void, CALL_LENGTH);
  while (Atomics.load(counts, 1) > 0) {
    // The other thread is in its last call, which is over sooner than a sleep would be.
  }
}
