/**
 * Shares large products with one more thread, which works on this thread's WebAssembly memory. Each
 * entry is computed by one thread in the usual order, so sharing never changes a bit of a result.
 */
import { Worker } from 'node:worker_threads';
import { compiled, kernels, memory, PAGE_BYTES } from './wasm';

/** The kernels that can be shared. All their arguments are whole numbers. */
const SHARED = ['crossProducts', 'shortProducts'] as const;

type Shared = (typeof SHARED)[number];
type Run = (...call: number[]) => void;

/** The least multiplications that repay handing a call over. */
const LEAST_CALL = 200_000;

const MOST_CALLS = 16;
const CALL_LENGTH = 11;

interface Board {
  /** Calls that nobody has taken, calls not finished, the pages of memory in use, and the kernel. */
  counts: Int32Array;
  calls: Int32Array;
}

/** Makes calls until none is left to take. It runs in both threads, so it must stand alone. */
function work({ counts, calls }: Board, run: Run, length: number): void {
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
  const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
  const work = ${work.toString()};
  let pages = 0;
  const run = (...call) => {
    if (pages < board.counts[2]) pages = memory.grow(0);
    kernels[${JSON.stringify(SHARED)}[board.counts[3]]](...call);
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
    counts: new Int32Array(new SharedArrayBuffer(16)),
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

/**
 * Runs a kernel on `count` columns, each costing about `cost` multiplications. `callFor` gives the
 * arguments for a range of them, which starts at a multiple of four.
 */
export function shareColumns<Name extends Shared>(
  name: Name,
  count: number,
  cost: number,
  callFor: (from: number, count: number) => Parameters<(typeof kernels)[Name]>,
): void {
  const run = kernels[name] as Run;
  const parts = Math.min(Math.floor((count * cost) / LEAST_CALL), MOST_CALLS);
  if (!lent || !board || parts < 2) {
    run(...callFor(0, count));
    return;
  }

  const { counts, calls } = board;
  const partLength = 4 * Math.ceil(count / (4 * parts));
  let posted = 0;
  for (let from = 0; from < count; from += partLength) {
    calls.set(callFor(from, Math.min(partLength, count - from)), CALL_LENGTH * posted++);
  }
  counts[2] = memory.buffer.byteLength / PAGE_BYTES;
  counts[3] = SHARED.indexOf(name);
  Atomics.store(counts, 1, posted);
  Atomics.store(counts, 0, posted);
  Atomics.notify(counts, 0);
  work(board, run, CALL_LENGTH);
  while (Atomics.load(counts, 1) > 0) {
    // The other thread is in its last call, which is over sooner than a sleep would be.
  }
}
