/** The editor's part in running the user's own method: its data, and a script to start from. */
import path from 'node:path';
import * as vscode from 'vscode';
import { listDraws } from '../../experiments/external/listing';
import { dataFolderOf, externalFiles, starterFor } from '../../experiments/external/starter';
import { type ExperimentSource, parseExperiment } from '../../experiments/spec/parse';
import { statOf } from '../../export/files/disk';
import { checkRoom, listingText, writeDraws, writeStarter } from '../../jobs/experiment/external';
import { InputError } from '../../model/core/errors';
import { STARTER_LANGUAGES, type StarterLanguage } from '../../model/experiment/external';
import type { ExperimentSubject } from '../../model/protocol/experiment';
import { withProgress } from '../errors';
import { editorOptions } from '../export/save';
import type { Host } from '../host';
import { answered } from './ask';
import { sourceOf, uriOf } from './subject';

async function savedSource(
  subject: ExperimentSubject,
): Promise<ExperimentSource & { file: string }> {
  const uri = uriOf(subject);
  if (uri?.scheme !== 'file') {
    throw new InputError('Save the experiment as a file first. Its data and scripts go beside it.');
  }
  return { ...(await sourceOf(subject)), file: uri.fsPath };
}

/** Writes every draw into the folder where a starter script looks, once the user has seen the size. */
export async function exportAllData(host: Host, subject: ExperimentSubject): Promise<string> {
  const title = 'Export All Data';
  const source = await savedSource(subject);
  const plan = await withProgress(title, (supervision) =>
    host.runner.run('experiment.planData', source, supervision),
  );
  const listing = listDraws(plan.preparedSettings, { setting: 'all', replicate: 'all' });
  const folder = dataFolderOf(source.file);
  await checkRoom(listing, folder);

  const what = `${listingText(listing)} into ${path.basename(folder)}`;
  const detail = [
    'Its draws.csv will list each one’s X, y and β, for your own method to read.',
    ...listing.notices.map(({ message }) => message),
  ].join(' ');
  answered(
    await vscode.window.showInformationMessage(`Write ${what}?`, { modal: true, detail }, 'Write'),
  );
  const { notices } = await withProgress(title, ({ signal, onProgress }) =>
    writeDraws(host.runner, listing, folder, {
      ...editorOptions(host, [source.file, ...plan.inputs], signal),
      onProgress,
    }),
  );
  return [`Wrote ${what}.`, ...notices.map(({ message }) => message)].join(' ');
}

async function chooseLanguage(): Promise<StarterLanguage> {
  const items = Object.entries(STARTER_LANGUAGES).map(([language, label]) => ({ label, language }));
  const item = await vscode.window.showQuickPick(items, { title: 'In which language?' });
  return answered(item).language as StarterLanguage;
}

/** Opens the script, and writes it first unless it is there. */
export async function openStarter(subject: ExperimentSubject): Promise<string> {
  const source = await savedSource(subject);
  const experiment = parseExperiment(source);
  const labels = [...externalFiles(experiment).keys()];
  const label =
    labels.length > 1
      ? answered(await vscode.window.showQuickPick(labels, { title: 'For which method?' }))
      : undefined;
  const starter = starterFor(experiment, { ...source, language: await chooseLanguage(), label });
  const isNew = !(await statOf(starter.path));
  if (isNew) {
    await writeStarter(starter);
  }
  const viewColumn = vscode.ViewColumn.One;
  await vscode.window.showTextDocument(vscode.Uri.file(starter.path), {
    viewColumn,
    preview: false,
  });

  const name = path.basename(starter.path);
  const adding = starter.methodToAdd ? ` Then add ${starter.methodToAdd} to "methods".` : '';
  return isNew
    ? `Wrote ${name}. Export all the data, put your method in the script, and run it with ${starter.program}.${adding}`
    : `${name} is there already, and was left as it is.`;
}
