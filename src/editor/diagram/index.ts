import type * as vscode from 'vscode';
import type { Commands, Host } from '../host';
import { attachView } from '../view';

export const commands = {} satisfies Commands;

export const restore: (host: Host, panel: vscode.WebviewPanel, state: unknown) => void = (
  host,
  panel,
) => {
  attachView(host, panel, 'diagram');
};
