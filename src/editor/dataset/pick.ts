/** Quick picks of files and of columns. */
import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { TABLE_EXTENSIONS } from '../../model/data/file-kinds';
import type { ColumnQuestion } from '../../model/protocol/dataset';
import type { Host } from '../host';

/** A dialog's filter takes only a name's last extension. */
const DIALOG_EXTENSIONS = [...new Set(TABLE_EXTENSIONS.map((end) => end.replace(/.*\./, '')))];
const PASSED_OVER = '**/{node_modules,.git,.venv,venv,renv,site-packages}/**';
const MOST_FILES = 500;

interface FileItem extends vscode.QuickPickItem {
  uri?: vscode.Uri;
}

function extensionRank(uri: vscode.Uri): number {
  return TABLE_EXTENSIONS.findIndex((extension) =>
    uri.path.toLowerCase().endsWith(`.${extension}`),
  );
}

export function isTable(uri: vscode.Uri): boolean {
  return extensionRank(uri) >= 0;
}

export function exampleUri({ context }: Host): vscode.Uri {
  return vscode.Uri.file(context.asAbsolutePath('examples/diabetes.csv'));
}

/** A quick pick draws `$(name)` as an icon. */
function literal(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

export function pickDataset(host: Host): Promise<vscode.Uri | undefined> {
  const example = {
    label: '$(beaker) Diabetes example',
    description: '442 patients, 10 predictors (Efron and others, 2004)',
    uri: exampleUri(host),
  };
  return pickFile('Choose a data file', [example]);
}

/** A file that goes with the data in `near`, such as its true coefficients. */
export function pickSideFile(title: string, near: vscode.Uri): Promise<vscode.Uri | undefined> {
  return pickFile(title, [], near);
}

async function pickFile(
  title: string,
  extras: FileItem[],
  near?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  const items = workspaceTables(near).then((tables): FileItem[] => [
    ...tables,
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...extras,
    { label: '$(folder-opened) Browse…', alwaysShow: true },
  ]);
  const chosen = await vscode.window.showQuickPick(items, {
    title,
    placeHolder: 'Type to filter by name',
    matchOnDescription: true,
  });
  if (!chosen || chosen.uri) {
    return chosen?.uri;
  }
  const browsed = await vscode.window.showOpenDialog({
    title,
    defaultUri: near && vscode.Uri.joinPath(near, '..'),
    filters: { Tables: DIALOG_EXTENSIONS, 'All files': ['*'] },
  });
  return browsed?.[0];
}

/** Those in the folder of `near` come first. */
async function workspaceTables(near?: vscode.Uri): Promise<FileItem[]> {
  const searches = TABLE_EXTENSIONS.map((extension) => {
    const anyCase = extension.replace(/\w/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
    return vscode.workspace.findFiles(`**/*.${anyCase}`, PASSED_OVER, MOST_FILES);
  });
  const isFar = (uri: vscode.Uri): number =>
    Number(dirname(uri.fsPath) !== dirname(near?.fsPath ?? ''));
  return (await Promise.all(searches))
    .flat()
    .filter((uri) => uri.fsPath !== near?.fsPath)
    .sort(
      (a, b) =>
        isFar(a) - isFar(b) || extensionRank(a) - extensionRank(b) || (a.path < b.path ? -1 : 1),
    )
    .map((uri) => {
      const folder = dirname(vscode.workspace.asRelativePath(uri));
      return {
        label: literal(basename(uri.fsPath)),
        description: folder === '.' ? '' : literal(folder),
        uri,
      };
    });
}

export async function pickColumns({
  title,
  names,
  picked,
}: ColumnQuestion): Promise<string[] | undefined> {
  const ticked = new Set(picked);
  const items = [...new Set([...picked, ...names])].map((name) => ({
    label: literal(name),
    picked: ticked.has(name),
    name,
  }));
  const options = { title, placeHolder: 'Type to filter by name', canPickMany: true } as const;
  return (await vscode.window.showQuickPick(items, options))?.map(({ name }) => name);
}
