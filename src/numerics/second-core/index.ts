/**
 * Shares large products with one more thread, which works on this thread's WebAssembly memory. Each
 * entry is computed by one thread in the usual order, so sharing never changes a bit of a result.
 */
import { addressSpaceLeft, THREAD_BYTES } from '../address-space';
import { HELPER_THREAD_URL } from '../generated/kernels';
import { kernels } from '../wasm';
import { Helper } from './helper';
import { type Kernel, MOST_CALLS, type SharedKernel } from './queue';

/** The least multiplications that repay handing a call over. */
const LEAST_CALL = 100_000;

let helper: Helper | undefined;
let sharing = false;

/** Runs synchronous `work` with the second thread at hand. For work that has the cores to itself. */
export function withSecondCore<Result>(work: (helper?: Helper) => Result): Result {
  // A thread that finds no address space ends the whole process.
  if (!helper && addressSpaceLeft() > 2 * THREAD_BYTES) {
    helper = new Helper(new URL(HELPER_THREAD_URL));
  }
  const before = sharing;
  sharing = true;
  try {
    return work(helper);
  } finally {
    sharing = before;
  }
}

type Call<Name extends SharedKernel> = Parameters<(typeof kernels)[Name]>;

/** Makes calls that do not depend on each other. This thread makes the last, so it keeps that one's memory in its cache. */
export function shareCalls<Name extends SharedKernel>(name: Name, calls: Call<Name>[]): void {
  if (sharing && helper) {
    helper.share(name, calls);
  } else {
    calls.forEach((call) => (kernels[name] as Kernel)(...call));
  }
}

/**
 * Runs a kernel on `count` columns, each costing about `cost` multiplications. `callFor` gives the
 * arguments for a range of them, which starts at a multiple of four.
 */
export function shareColumns<Name extends SharedKernel>(
  name: Name,
  count: number,
  cost: number,
  callFor: (from: number, count: number) => Call<Name>,
): void {
  const parts = Math.min(Math.floor((count * cost) / LEAST_CALL), MOST_CALLS);
  if (!sharing || !helper || parts < 2) {
    (kernels[name] as Kernel)(...callFor(0, count));
    return;
  }

  const partLength = 4 * Math.ceil(count / (4 * parts));
  const calls: number[][] = [];
  for (let from = 0; from < count; from += partLength) {
    calls.push(callFor(from, Math.min(partLength, count - from)));
  }
  helper.share(name, calls);
}
