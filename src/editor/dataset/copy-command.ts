/** Copy as Command: the terminal line for the Dataset view's choices. */
import { isAbsolute, relative } from 'node:path';
import * as vscode from 'vscode';
import { commandLine } from '../../cli/command-line';
import type { CommandChoices } from '../../model/data/data-options';

/** The options, of any command, whose value is a file. */
const FILE_OPTIONS = [
  'responseFile',
  'penaltyFactors',
  'groups',
  'truth',
  'folds',
  'predict',
  'coefficients',
  'lambdaFile',
];

export async function copyCommand(choices: CommandChoices): Promise<string> {
  // The editor's terminal opens in the workspace's folder.
  const root = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(choices.path))?.uri.fsPath;
  const shorten = (path: string): string => {
    const inside = root === undefined ? path : relative(root, path);
    return inside.startsWith('..') || isAbsolute(inside) ? path : inside;
  };
  const options = Object.entries(choices.options).map(([key, value]) => [
    key,
    FILE_OPTIONS.includes(key) && typeof value === 'string' ? shorten(value) : value,
  ]);
  const shell = /pwsh|powershell|cmd\.exe/i.test(vscode.env.shell) ? 'powershell' : 'posix';
  const line = commandLine(
    { name: choices.name, path: shorten(choices.path), options: Object.fromEntries(options) },
    shell,
  );
  await vscode.env.clipboard.writeText(line);
  return line;
}
