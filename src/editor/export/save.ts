import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { isInside, statOf } from '../../export/files/disk';
import type { OutputOptions } from '../../export/outputs';
import { writeFiles } from '../../export/write';
import { CancelledError, InputError } from '../../model/core/errors';
import { listOf } from '../../model/core/format';
import { SUFFIX } from '../experiment/subject';
import type { Host } from '../host';

export interface SavePlace {
  /** The dialog opens beside this file. */
  near?: vscode.Uri;
  /** Files that must not be replaced. */
  inputs?: readonly string[];
}

/** The folder beside `near`, or else the workspace's first. Never an extension's, which an update deletes. */
export function folderOf(near: vscode.Uri | undefined): vscode.Uri | undefined {
  const isInstalled = (file: vscode.Uri): boolean =>
    !vscode.workspace.getWorkspaceFolder(file) &&
    vscode.extensions.all.some(({ extensionPath }) => isInside(extensionPath, file.fsPath));
  return near?.scheme === 'file' && !isInstalled(near)
    ? vscode.Uri.joinPath(near, '..')
    : vscode.workspace.workspaceFolders?.[0]?.uri;
}

/**
 * Asks where to save, suggesting a name or a whole path. The user has agreed to replace the file
 * that it gives. The dialog gets no filter: with one, Linux's adds the suffix only after it has
 * asked about the name as typed.
 */
export async function chooseFile(name: string, near?: vscode.Uri): Promise<string | undefined> {
  const uri = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.file(path.resolve(folderOf(near)?.fsPath ?? homedir(), name)),
  });
  if (!uri) {
    return undefined;
  }
  if (uri.scheme !== 'file') {
    throw new InputError('Choose a folder on the machine that holds the workspace.');
  }
  const file = withSuffixOf(name, uri.fsPath);
  const isAgreed =
    file === uri.fsPath ||
    !(await statOf(file)) ||
    (await mayReplace([path.basename(file)], 'A file of that name is there already.'));
  return isAgreed ? file : undefined;
}

/** A suffix that was typed stays, except that an experiment is known by its own alone. */
function withSuffixOf(suggested: string, typed: string): string {
  if (suggested.endsWith(SUFFIX)) {
    const isWhole = typed.toLowerCase().endsWith(SUFFIX);
    return isWhole ? typed : typed.replace(/\.(lasso|json)$/i, '') + SUFFIX;
  }
  return /^\.[a-z]+$/i.test(path.extname(typed)) ? typed : typed + path.extname(suggested);
}

async function mayReplace(names: string[], detail: string): Promise<boolean> {
  const question = `Replace ${listOf(names, Infinity)}?`;
  return Boolean(
    await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Replace'),
  );
}

async function confirm(names: string[]): Promise<void> {
  const [it, has] = names.length === 1 ? ['it', 'it has'] : ['them', 'they have'];
  const detail = `Lasso Lens did not write ${it}, or ${has} been changed since.`;
  if (!(await mayReplace(names, detail))) {
    throw new CancelledError();
  }
}

/** The editor renders in a worker, and asks before it replaces somebody's file. */
export function editorOptions(
  { runner }: Host,
  inputs?: readonly string[],
  signal?: AbortSignal,
): OutputOptions {
  const render: OutputOptions['render'] = (figure, format) =>
    runner.run('export.render', { figure, format }, { signal });
  return { inputs, signal, confirm, render, throws: true };
}

/** Asks where, and writes there. Undefined if the user declines. */
export async function saveText(
  content: string,
  { name, near, inputs }: SavePlace & { name: string },
): Promise<vscode.Uri | undefined> {
  const file = await chooseFile(name, near);
  if (file === undefined) {
    return undefined;
  }
  await writeFiles([{ path: file, format: path.extname(name).slice(1), content, chosen: true }], {
    inputs,
    sidecar: false,
  });
  return vscode.Uri.file(file);
}

/** A Save button's answer. It is empty if the user declined. */
export function savedMessage(file: vscode.Uri | string | undefined): string {
  return file === undefined ? '' : `Saved ${vscode.workspace.asRelativePath(file)}.`;
}
