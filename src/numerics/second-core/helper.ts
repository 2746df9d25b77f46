import { Worker } from 'node:worker_threads';
import { THREAD_LIMITS } from '../address-space';
import { compiled, kernels, memory, PAGE_BYTES } from '../wasm';
import {
  createQueue,
  IN_PLACE,
  type Kernel,
  SHARED_KERNELS,
  type SharedKernel,
  takeCalls,
} from './queue';

/** The helper's last call is usually over sooner than a sleep would be. */
const SPIN_MS = 2;
/** The helper may take this much longer than the owner's share took, on top of `patienceMs`. */
const MOST_SLOWDOWN = 100;

function lostHelper(): Error {
  return new Error('The thread on the second core stopped answering. Please try again.');
}

/** The owner's side of a helper thread. If the helper fails, the owner warns and works alone. */
export class Helper {
  /** How many calls the helper has made. */
  callsMade = 0;

  private readonly queue = createQueue();

  constructor(
    script: URL,
    private readonly patienceMs = 30_000,
  ) {
    const workerData = { queue: this.queue, compiled, memory };
    new Worker(script, { workerData, execArgv: [], resourceLimits: THREAD_LIMITS })
      .on('error', (error) => process.emitWarning(`Computing on one core only: ${error.message}`))
      .unref();
  }

  share(name: SharedKernel, calls: number[][]): void {
    const { queue } = this;
    const kernel = kernels[name] as Kernel;
    const start = performance.now();

    calls.forEach((call, position) => queue.calls[position].set(call));
    queue.kernel[0] = SHARED_KERNELS.indexOf(name);
    queue.memoryPages[0] = memory.buffer.byteLength / PAGE_BYTES;
    const offered = calls.length - 1;
    Atomics.store(queue.unfinished, 0, offered);
    Atomics.store(queue.untaken, 0, offered);
    Atomics.notify(queue.untaken, 0);
    kernel(...calls[offered]);
    const own = 1 + takeCalls(queue, kernel);

    if (this.awaitHelper(this.patienceMs + MOST_SLOWDOWN * (performance.now() - start))) {
      this.callsMade += calls.length - own;
    } else if (name === IN_PLACE) {
      throw lostHelper();
    } else {
      calls.forEach((call) => kernel(...call));
    }
  }

  /**
   * False if the helper stopped in a call. One that is only silent might yet write to our memory,
   * so that is an error. Sleeps are counted, not timed, as the whole process may be suspended.
   */
  private awaitHelper(mostSleeps: number): boolean {
    const { queue } = this;
    const spinUntil = performance.now() + SPIN_MS;
    let sleeps = 0;
    while (Atomics.load(queue.unfinished, 0) > 0) {
      if (Atomics.load(queue.helperStopped, 0)) {
        return false;
      }
      if (performance.now() > spinUntil) {
        Atomics.wait(queue.helperStopped, 0, 0, 1);
        if (++sleeps > mostSleeps) {
          throw lostHelper();
        }
      }
    }
    return true;
  }
}
