import { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { type Capacity, poolCapacity } from '../runtime/capacity';
import { WorkerPool } from '../runtime/pool';
import type { Jobs, Runner } from '../jobs/runner';

function configuredCapacity(): Capacity {
  const size = Math.floor(vscode.workspace.getConfiguration('lassoLens').get('workers', 0));
  return poolCapacity(size >= 1 ? size : undefined);
}

/** The editor's one pool, which follows the `lassoLens.workers` setting. */
export function createRunner(context: vscode.ExtensionContext): Runner {
  const script = context.asAbsolutePath('dist/worker.js');
  const { size, workerOptions } = configuredCapacity();
  const pool = new WorkerPool<Jobs>(() => new Worker(script, workerOptions), size);
  context.subscriptions.push(
    pool,
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('lassoLens.workers')) {
        pool.size = configuredCapacity().size;
      }
    }),
  );
  return pool;
}
