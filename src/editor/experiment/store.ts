/** The commands that give an experiment a store, and a script to fill it on a cluster. */
import path from 'node:path';
import * as vscode from 'vscode';
import {
  checkJob,
  MOST_TASKS,
  slurmCommands,
  slurmScript,
  suggestedShards,
} from '../../cli/store/slurm-script';
import { planExperiment } from '../../jobs/experiment/run';
import { listParts } from '../../jobs/experiment/store/folder';
import { withProgress } from '../errors';
import { chooseFile, editorOptions } from '../export/save';
import { writeFiles } from '../../export/write';
import type { Host } from '../host';
import { answered, askNumber, wholeUpTo } from './ask';
import { remedyEdit } from './quick-fix';
import { sourceOf, stemOf, subjectOf } from './subject';

const SLURM_TITLE = 'Write Slurm Script';

/** The edit is left unsaved, where Undo takes it back. */
async function nameStore(uri: vscode.Uri, folder: string): Promise<void> {
  await listParts(folder);
  const value = path.relative(path.dirname(uri.fsPath), folder).split(path.sep).join('/');
  const remedy = { option: 'store', value, label: 'Use this store' };
  await vscode.workspace.applyEdit(
    remedyEdit(await vscode.workspace.openTextDocument(uri), remedy),
  );
}

async function askForStore(uri: vscode.Uri): Promise<string> {
  const beside = path.dirname(uri.fsPath);
  const suggested = `${stemOf(subjectOf(uri))}-store`;
  const browse = { label: 'Choose a folder…', description: 'a store, or an empty folder' };
  const choice = await vscode.window.showQuickPick(
    [{ label: suggested, description: 'beside the experiment' }, browse],
    { title: 'Where are finished replicates kept?' },
  );
  if (answered(choice) !== browse) {
    return path.join(beside, suggested);
  }
  const folders = await vscode.window.showOpenDialog({
    title: 'Choose Store',
    defaultUri: vscode.Uri.file(beside),
    canSelectFiles: false,
    canSelectFolders: true,
  });
  return answered(folders)[0].fsPath;
}

/** Writes the folder into the file's "store", which the terminal obeys too. */
export async function chooseStore(uri: vscode.Uri): Promise<void> {
  await nameStore(uri, await askForStore(uri));
}

/** The cluster reads the file from disk, so it is saved, with a store if it had none. */
export async function writeSlurmScript(host: Host, uri: vscode.Uri): Promise<void> {
  const subject = subjectOf(uri);
  const source = await sourceOf(subject);
  const plan = await withProgress(SLURM_TITLE, (supervision) =>
    planExperiment(host.runner, source, supervision),
  );
  const store = plan.experiment.store ?? (await askForStore(uri));
  const prompt = 'Tasks in the job array';
  const shards = await askNumber(SLURM_TITLE, prompt, suggestedShards(plan), wholeUpTo(MOST_TASKS));
  const script = answered(await chooseFile(`${stemOf(subject)}.sbatch`, uri));
  const job = {
    plan: { ...plan, experiment: { ...plan.experiment, store } },
    experiment: { file: uri.fsPath },
    program: ['lasso-lens'],
    ...{ store, script, shards },
  };
  await checkJob(job);
  await writeFiles([{ path: script, format: 'sbatch', content: slurmScript(job), chosen: true }], {
    ...editorOptions(host, [uri.fsPath, ...plan.inputs]),
    sidecar: false,
  });

  if (plan.experiment.store === undefined) {
    await nameStore(uri, store);
  }
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.isDirty) {
    await document.save();
  }
  await vscode.window.showTextDocument(vscode.Uri.file(script), { preview: false });
  const { submit, merge } = slurmCommands(job, path.dirname(script));
  void vscode.window.showInformationMessage(
    `On the cluster, run “${submit}”. Then merge with “${merge}”, or open the preview.`,
  );
}
