/** The entry point of dist/worker.js. */
import { parentPort, workerData } from 'node:worker_threads';
import { findJob } from './registry';
import { serveJobs } from '../runtime/serve';

if (parentPort) {
  serveJobs(parentPort, findJob);
  if (workerData?.expectedJob) {
    void findJob(workerData.expectedJob);
  }
}
