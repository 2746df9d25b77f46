/** The entry point of dist/worker.js. */
import { parentPort, workerData } from 'node:worker_threads';
import { findJob } from './registry';
import { serveJobs } from '../runtime/serve';

if (parentPort) {
  serveJobs(parentPort, findJob);
  if (workerData?.expectedJob) {
    // If its code cannot load, the job itself says why.
    findJob(workerData.expectedJob).catch(() => undefined);
  }
}
