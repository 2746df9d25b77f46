/** Where an experiment's text comes from. */
import path from 'node:path';
import * as vscode from 'vscode';
import type { ExperimentSource } from '../../experiments/spec/parse';
import { InputError } from '../../model/core/errors';
import type { ExperimentSubject } from '../../model/protocol/experiment';

export const SUFFIX = '.lasso.json';

export function isExperiment(uri: vscode.Uri): boolean {
  return uri.path.toLowerCase().endsWith(SUFFIX);
}

export function subjectOf(uri: vscode.Uri): ExperimentSubject {
  return { uri: uri.toString() };
}

export function uriOf(subject: ExperimentSubject): vscode.Uri | undefined {
  return 'uri' in subject ? vscode.Uri.parse(subject.uri) : undefined;
}

export function titleOf(subject: ExperimentSubject): string {
  return 'uri' in subject ? path.basename(vscode.Uri.parse(subject.uri).fsPath) : subject.name;
}

/** The title without its suffix, to name files after. */
export function stemOf(subject: ExperimentSubject): string {
  return titleOf(subject).replace(/\.lasso\.json$/i, '');
}

/** The given file, or else the one in the active editor. */
export function experimentUri(given?: vscode.Uri): vscode.Uri {
  const uri = given ?? vscode.window.activeTextEditor?.document.uri;
  if (!uri || !isExperiment(uri)) {
    throw new InputError(`Open a ${SUFFIX} file first, or make one with "New Experiment".`);
  }
  return uri;
}

/** The editor's text where it is unsaved. Otherwise the disk's, which an editor's copy may lag. */
async function textOf(uri: vscode.Uri): Promise<string> {
  const { workspace } = vscode;
  const edited = workspace.textDocuments.find(
    (document) => document.isDirty && document.uri.toString() === uri.toString(),
  );
  return edited?.getText() ?? workspace.decode(await workspace.fs.readFile(uri), { uri });
}

export async function sourceOf(subject: ExperimentSubject): Promise<ExperimentSource> {
  if (!('uri' in subject)) {
    return subject;
  }
  const uri = vscode.Uri.parse(subject.uri);
  const text = await textOf(uri).catch(() => {
    throw new InputError(`${titleOf(subject)} cannot be read. Has it been moved or deleted?`, {
      code: 'unreadable-file',
    });
  });
  return { text, file: uri.fsPath };
}
