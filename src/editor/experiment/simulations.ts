import path from 'node:path';
import * as vscode from 'vscode';
import type { ExperimentPlan } from '../../experiments/run/plan';
import { ResultStore } from './live/result-store';
import { runExperiment } from '../../jobs/experiment/run';
import { Catalogue } from '../../jobs/experiment/store/catalogue';
import { Holdings } from '../../jobs/experiment/store/holdings';
import type { Runner } from '../../jobs/runner';
import { InputError } from '../../model/core/errors';
import type { ExperimentResult } from '../../model/experiment/result';
import { isWhole } from '../../model/experiment/store';
import { type Following, Simulations } from './live/simulations';
import type { Host } from '../host';

async function run(
  runner: Runner,
  plan: ExperimentPlan,
  { isUnasked, ...following }: Following,
): Promise<ExperimentResult> {
  const { store } = plan.experiment;
  const { isTrusted } = vscode.workspace;
  // A run checks every part afresh, where the preview trusts what it has seen.
  const holdings =
    store === undefined ? undefined : await Holdings.of(plan, new Catalogue(store), following);
  if (holdings && !isUnasked && !isTrusted && !isWhole(holdings.status)) {
    throw new InputError('A store is not written in Restricted Mode. Trust this folder to run.');
  }
  return runExperiment(runner, plan, { ...following, holdings, keeps: !isUnasked && isTrusted });
}

let shared: Simulations | undefined;

/** The window's one set of simulations, which its previews and exports share. */
export function simulationsOf({ context, runner }: Host): Simulations {
  shared ??= new Simulations(
    (plan, following) => run(runner, plan, following),
    new ResultStore(
      path.join(context.globalStorageUri.fsPath, 'results'),
      context.extension.packageJSON.version,
    ),
  );
  return shared;
}
