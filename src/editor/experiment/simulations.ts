import path from 'node:path';
import { ResultStore } from './live/result-store';
import { runExperiment } from '../../jobs/experiment/run';
import { Simulations } from './live/simulations';
import type { Host } from '../host';

let shared: Simulations | undefined;

/** The window's one set of simulations, which its previews and exports share. */
export function simulationsOf({ context, runner }: Host): Simulations {
  shared ??= new Simulations(
    (plan, following) => runExperiment(runner, plan, following),
    new ResultStore(
      path.join(context.globalStorageUri.fsPath, 'results'),
      context.extension.packageJSON.version,
    ),
  );
  return shared;
}
