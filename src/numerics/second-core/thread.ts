/** What the helper thread runs. scripts/build-kernels.mts bundles it. */
import { workerData } from 'node:worker_threads';
import { type CallQueue, type Kernel, SHARED_KERNELS, takeCalls } from './queue';

/** The next product is seldom far off, and waking from sleep is slow. */
const SPIN_MS = 1;

const { compiled, memory } = workerData;
const queue: CallQueue = workerData.queue;
process.on('exit', () => Atomics.store(queue.helperStopped, 0, 1));

const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
let pages = 0;

function runKernel(...call: number[]): void {
  if (pages < queue.memoryPages[0]) {
    // Growing by nothing makes this thread see how far the owner has grown the memory.
    pages = memory.grow(0);
  }
  (exports[SHARED_KERNELS[queue.kernel[0]]] as Kernel)(...call);
}

for (;;) {
  const until = performance.now() + SPIN_MS;
  while (Atomics.load(queue.untaken, 0) === 0 && performance.now() < until);
  Atomics.wait(queue.untaken, 0, 0);
  takeCalls(queue, runKernel);
}
