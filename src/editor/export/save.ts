import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { writeFiles } from '../../export/write';
import { InputError } from '../../model/errors';

export interface SavePlace {
  /** The dialog opens beside this file. */
  near?: vscode.Uri;
  /** Files that must not be replaced. */
  inputs?: readonly string[];
}

/** The folder beside `near`, or else the workspace's first. */
export function folderOf(near: vscode.Uri | undefined): vscode.Uri | undefined {
  return near?.scheme === 'file'
    ? vscode.Uri.joinPath(near, '..')
    : vscode.workspace.workspaceFolders?.[0]?.uri;
}

/** Asks where to save. The dialog itself asks before it gives a file that exists. */
export async function chooseFile(
  suggestion: vscode.Uri,
  kind: string,
): Promise<string | undefined> {
  const suffix = path.extname(suggestion.path).slice(1);
  const uri = await vscode.window.showSaveDialog({
    defaultUri: suggestion,
    filters: { [kind]: [suffix] },
  });
  if (uri && uri.scheme !== 'file') {
    throw new InputError('Choose a folder on the machine that holds the workspace.');
  }
  return uri?.fsPath;
}

export function suggest(name: string, near: vscode.Uri | undefined): vscode.Uri {
  return vscode.Uri.joinPath(folderOf(near) ?? vscode.Uri.file(homedir()), name);
}

/** For a file that the user has just picked in the dialog. */
export async function writeChosen(
  file: string,
  content: string | Uint8Array,
  { inputs }: SavePlace,
): Promise<void> {
  await writeFiles([{ path: file, content }], { inputs, force: true, sidecar: false });
}

/** Asks where, and writes there. Undefined if the user declines. */
export async function saveText(
  text: string,
  { name, ...place }: SavePlace & { name: string },
): Promise<vscode.Uri | undefined> {
  const file = await chooseFile(
    suggest(name, place.near),
    path.extname(name).slice(1).toUpperCase(),
  );
  if (file === undefined) {
    return undefined;
  }
  await writeChosen(file, text, place);
  return vscode.Uri.file(file);
}
