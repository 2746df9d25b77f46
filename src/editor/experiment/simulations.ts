import path from 'node:path';
import { FolderStore } from '../../jobs/experiment/result-store';
import { type Plan, runExperiment } from '../../jobs/experiment/run';
import { Simulations } from '../../jobs/experiment/simulations';
import type { Host } from '../host';

let shared: Simulations<Plan> | undefined;

/** The window's one set of simulations, which its previews and exports share. */
export function simulationsOf({ context, runner }: Host): Simulations<Plan> {
  shared ??= new Simulations(
    (plan, following) => runExperiment(runner, plan, following),
    new FolderStore(
      path.join(context.globalStorageUri.fsPath, 'results'),
      context.extension.packageJSON.version,
    ),
  );
  return shared;
}
