/** Writes the files that an experiment's plots and tables name in `outputs`. */
import path from 'node:path';
import * as vscode from 'vscode';
import type { ExperimentPlan } from '../../experiments/run/plan';
import { declareOutputs } from '../../export/outputs';
import { listedOutputs } from '../../jobs/experiment/outputs';
import { planExperiment } from '../../jobs/experiment/run';
import { InputError } from '../../model/core/errors';
import { listOf } from '../../model/core/format';
import type { ExperimentReport, ExperimentResult } from '../../model/experiment/result';
import type { ExperimentSubject } from '../../model/protocol/experiment';
import { withProgress } from '../errors';
import { editorOptions } from '../export/save';
import type { Host } from '../host';
import { simulationsOf } from './simulations';
import { sourceOf, titleOf, uriOf } from './subject';

/** The folder that outputs must stay inside: the workspace's, or else the experiment's own. */
function rootFor(uri: vscode.Uri): string {
  if (!vscode.workspace.isTrusted) {
    throw new InputError(
      'Figures are not written in Restricted Mode. Trust this folder, or use Export… on a plot.',
    );
  }
  if (uri.scheme !== 'file') {
    throw new InputError('Figures are not written in a virtual workspace. Use Export… on a plot.');
  }
  return vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? path.dirname(uri.fsPath);
}

/** Checks the outputs, has `compute` give the report, writes them, and says what was done. */
export async function writeOutputs(
  host: Host,
  {
    subject,
    plan,
    signal,
  }: { subject: ExperimentSubject; plan: ExperimentPlan; signal?: AbortSignal },
  compute: () => Promise<ExperimentReport>,
): Promise<string> {
  const uri = uriOf(subject);
  const outputs = listedOutputs(plan);
  if (!uri || outputs.length === 0) {
    throw new InputError(
      'No plot or table names a file to write. In a saved experiment, give a plot ' +
        '"outputs": ["figures/name.pdf"]; or use the Export button on a plot.',
    );
  }
  const root = rootFor(uri);
  const save = await declareOutputs(
    outputs.map((output) => ({ ...output, root })),
    editorOptions(host, [uri.fsPath, ...plan.inputs], signal),
  );

  const { files, notices } = await save(await compute());
  const names = files.filter(({ changed }) => changed).map((file) => path.basename(file.path));
  if (names.length === 0) {
    return 'The outputs are up to date.';
  }
  notices.forEach(({ message }) => void vscode.window.showWarningMessage(message));
  return `Wrote ${listOf(names)}.`;
}

/** Tells the outcome of writing that no view asked for. */
export function announce(sentence: string): void {
  vscode.window.setStatusBarMessage(`Lasso Lens: ${sentence}`, 6000);
}

/** "Export Figures". It runs the text as it is now, under a notification that can cancel it. */
export function exportOutputs(host: Host, subject: ExperimentSubject): Promise<string> {
  return withProgress(`Exporting ${titleOf(subject)}`, async ({ signal, onProgress }) => {
    const { runner } = host;
    const plan = await planExperiment(runner, await sourceOf(subject), { signal });
    const onPartial = ({ done, total }: ExperimentResult): void =>
      onProgress({ stage: 'Simulating', fraction: done / Math.max(total, 1) });

    return writeOutputs(host, { subject, plan, signal }, async () => {
      const result = await simulationsOf(host).follow(plan, { signal, onPartial });
      const request = { experiment: plan.experiment, result };
      return runner.run('experiment.reportExperiment', request, { signal });
    });
  });
}
