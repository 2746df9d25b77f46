/** A worker whose jobs misbehave in every way that the pool must survive. */
import { parentPort, threadId } from 'node:worker_threads';
import type { Job } from '../../../src/jobs/job';
import { serveJobs } from '../../../src/runtime/serve';
import { InputError } from '../../../src/model/core/errors';

const jobs: Record<string, Job<Int32Array, unknown>> = {
  identify: () => threadId,
  echo: (request) => request,
  /** Works until the test opens the gate. */
  wait(gate, { monitor, stage }) {
    stage('Waiting');
    while (Atomics.wait(gate, 0, 0, 2) === 'timed-out') {
      monitor(0.5);
    }
    return threadId;
  },
  inParts(_, { sendPart }) {
    [1, 2].forEach((part) => sendPart?.(part));
    return 3;
  },
  deaf(gate, { stage }) {
    stage('Waiting');
    Atomics.wait(gate, 0, 0);
  },
  refuse() {
    const places = [{ file: 'a.csv', line: 3, column: 2 }];
    throw new InputError('Line 3 is short.', { code: 'ragged', places });
  },
  fault: () => JSON.parse('{'),
  die: () => process.exit(7),
  fillHeap() {
    for (const kept = []; ;) {
      kept.push(new Array(100_000).fill(0.5));
    }
  },
  growTooFar: () => new WebAssembly.Memory({ initial: 1, maximum: 2 }).grow(5),
};

if (parentPort) {
  serveJobs(parentPort, async (name) => jobs[name]);
}
