/** Commands that start a new experiment file. */
import path from 'node:path';
import * as vscode from 'vscode';
import { experimentText, NEW_EXPERIMENT, plantedExperiment } from '../../experiments/template';
import { writeFiles } from '../../export/write';
import { type DataOptions, type DataSource, designOptionsSchema } from '../../model/data-options';
import type { ExperimentFile } from '../../model/experiment';
import { recall } from '../dataset/memory';
import { chooseTable } from '../dataset/open';
import { withProgress } from '../errors';
import { saveText } from '../export/save';
import type { Host } from '../host';
import { showPreview } from './preview';
import { SUFFIX, subjectOf } from './subject';

/** Makes `stem.lasso.json` in the folder, or `stem-2.lasso.json` and so on if that is taken. */
async function createFile(folder: vscode.Uri, stem: string, text: string): Promise<vscode.Uri> {
  const taken = new Set(
    (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name.toLowerCase()),
  );
  let name = stem + SUFFIX;
  for (let count = 2; taken.has(name.toLowerCase()); count++) {
    name = `${stem}-${count}${SUFFIX}`;
  }
  const uri = vscode.Uri.joinPath(folder, name);
  await writeFiles([{ path: uri.fsPath, content: text }], { sidecar: false });
  return uri;
}

async function openWithPreview(host: Host, uri: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(uri, { preview: false });
  showPreview(host, subjectOf(uri), { beside: true });
}

/** With no folder open, a given experiment runs unsaved, and a new one asks where to go. */
export async function createExperiment(host: Host, file?: ExperimentFile): Promise<void> {
  const text = file ? experimentText(file) : NEW_EXPERIMENT;
  const folder = vscode.workspace.workspaceFolders?.[0].uri;
  if (file && !folder) {
    showPreview(host, { name: 'experiment', text }, {});
    return;
  }
  const uri = folder
    ? await createFile(folder, 'experiment', text)
    : await saveText(text, { name: `experiment${SUFFIX}` });
  if (uri) {
    await openWithPreview(host, uri);
  }
}

/** A file with the choices last made for it in the Dataset view. */
function rememberedSource({ context }: Host, { fsPath }: vscode.Uri): DataSource {
  return { ...(recall(context.globalState, fsPath).options as DataOptions), path: fsPath };
}

/** Writes an experiment on the user's design beside it, or runs it unsaved outside a workspace. */
export async function plantSignals(host: Host, from?: vscode.Uri | DataSource): Promise<void> {
  const chosen = !from || from instanceof vscode.Uri ? await chooseTable(host, from) : from;
  if (!chosen) {
    return;
  }
  const source = chosen instanceof vscode.Uri ? rememberedSource(host, chosen) : chosen;
  const size = await withProgress('Reading the design', (supervision) =>
    host.runner.run('data.digestDataset', { source }, { ...supervision, affinity: source.path }),
  );
  const uri = vscode.Uri.file(source.path);
  const { name, base } = path.parse(source.path);
  const isOwn = vscode.workspace.getWorkspaceFolder(uri) !== undefined;
  const design = { path: isOwn ? base : source.path, ...designOptionsSchema.strip().parse(source) };
  const text = experimentText(plantedExperiment(design, size));
  if (isOwn) {
    await openWithPreview(host, await createFile(vscode.Uri.joinPath(uri, '..'), name, text));
  } else {
    showPreview(host, { name, text }, {});
  }
}
