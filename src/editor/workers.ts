import { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { defaultPoolSize, WorkerPool } from '../jobs/pool';
import type { Runner } from '../jobs/runner';

function configuredSize(): number {
  const size = Math.floor(vscode.workspace.getConfiguration('lassoLens').get('workers', 0));
  return size >= 1 ? size : defaultPoolSize();
}

/** The editor's one pool, which follows the `lassoLens.workers` setting. */
export function createRunner(context: vscode.ExtensionContext): Runner {
  const script = context.asAbsolutePath('dist/worker.js');
  const pool = new WorkerPool(() => new Worker(script), configuredSize());
  context.subscriptions.push(
    pool,
    vscode.workspace.onDidChangeConfiguration(() => {
      pool.size = configuredSize();
    }),
  );
  return pool;
}
