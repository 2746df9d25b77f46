import type * as vscode from 'vscode';
import type { Commands, Host } from '../host';
import { attachView } from '../view';

export const commands = {} satisfies Commands;

export const resolveEditor: (host: Host, panel: vscode.WebviewPanel, uri: vscode.Uri) => void = (
  host,
  panel,
) => {
  attachView(host, panel, 'dataset');
};
