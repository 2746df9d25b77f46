/** Commands that start a new experiment file. */
import path from 'node:path';
import * as vscode from 'vscode';
import { experimentText, newExperiment, plantedExperiment } from '../../experiments/spec/template';
import { writeFiles } from '../../export/write';
import type { DataOptions, DataSource } from '../../model/data/data-options';
import { tableOptionsSchema, type ExperimentFile } from '../../experiments/spec/schema';
import { mapFiles } from '../../experiments/spec/setting';
import { withControls } from '../../model/data/view-terms';
import { summariseSettingAside } from '../../model/view/set-aside';
import { chooseTable } from '../dataset/open';
import { withProgress } from '../errors';
import { saveText } from '../export/save';
import type { Host } from '../host';
import { answered } from './ask';
import { showPreview } from './preview';
import { SUFFIX, subjectOf } from './subject';

/** Makes `stem.lasso.json` in the folder, or `stem-2.lasso.json` and so on if that is taken. */
async function createFile(
  folder: vscode.Uri,
  stem: string,
  textFor: (stem: string) => string,
): Promise<vscode.Uri> {
  const taken = new Set(
    (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name.toLowerCase()),
  );
  let name = stem + SUFFIX;
  for (let count = 2; taken.has(name.toLowerCase()); count++) {
    name = `${stem}-${count}${SUFFIX}`;
  }
  const uri = vscode.Uri.joinPath(folder, name);
  const text = textFor(name.slice(0, -SUFFIX.length));
  if (uri.scheme === 'file') {
    await writeFiles([{ path: uri.fsPath, content: text }], { sidecar: false });
  } else {
    await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
  }
  return uri;
}

async function openWithPreview(host: Host, uri: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(uri, { preview: false });
  showPreview(host, subjectOf(uri), { toSide: true });
}

/** With no folder open, a given experiment runs unsaved, and a new one asks where to go. */
export async function createExperiment(host: Host, file?: ExperimentFile): Promise<void> {
  const textFor = file ? (): string => experimentText(file) : newExperiment;
  const folder = vscode.workspace.workspaceFolders?.[0].uri;
  if (file && !folder) {
    showPreview(host, { name: 'experiment', text: experimentText(file) }, {});
    return;
  }
  const uri = folder
    ? await createFile(folder, 'experiment', textFor)
    : await saveText(textFor('experiment'), { name: `experiment${SUFFIX}` });
  if (uri) {
    await openWithPreview(host, uri);
  }
}

/** A file with the choices last made for it in the Dataset view. */
function rememberedSource({ choices }: Host, { fsPath }: vscode.Uri): DataSource {
  return { ...(choices.recall(fsPath).options as DataOptions), path: fsPath };
}

/** A response that stayed among the predictors would be a column like no other. */
async function askResponse(columns: string[]): Promise<string | undefined> {
  const items: (vscode.QuickPickItem & { column?: string })[] = [
    { label: 'None', description: 'Every column is a predictor' },
    ...columns.map((column) => ({ label: column, column })),
  ];
  const placeHolder = 'Which column is the response? It is left out of the design.';
  const options = { title: 'Plant Signals', placeHolder, ignoreFocusOut: true };
  return answered(await vscode.window.showQuickPick(items, options)).column;
}

/** Writes an experiment on the user's design next to it, or runs it unsaved outside a workspace. */
export async function plantSignals(host: Host, from?: vscode.Uri | DataSource): Promise<void> {
  const chosen =
    !from || from instanceof vscode.Uri
      ? rememberedSource(host, answered(await chooseTable(host, from)))
      : from;
  const reading = await withProgress('Reading the design', (supervision) => {
    const options = { ...supervision, affinity: chosen.path };
    return summariseSettingAside(chosen, (source) =>
      host.runner.run('data.summariseDataset', { source }, options),
    );
  });
  const { value: summary, applied: source, setAside } = reading;
  setAside.forEach((notice) => void vscode.window.showWarningMessage(withControls(notice)));
  const mayHoldResponse = summary.response === null && !source.response;
  const response = mayHoldResponse ? await askResponse(summary.responseChoices) : source.response;

  const uri = vscode.Uri.file(source.path);
  const { name, dir } = path.parse(source.path);
  const isOwn = vscode.workspace.getWorkspaceFolder(uri) !== undefined;
  const design = mapFiles(
    { path: source.path, ...tableOptionsSchema.strip().parse({ ...source, response }) },
    (file) => (isOwn ? path.relative(dir, file).replaceAll(path.sep, '/') : file),
  );
  const text = experimentText(plantedExperiment(design, summary));
  if (isOwn) {
    await openWithPreview(host, await createFile(vscode.Uri.joinPath(uri, '..'), name, () => text));
  } else {
    showPreview(host, { name, text }, {});
  }
}
