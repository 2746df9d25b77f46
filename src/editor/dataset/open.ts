/** Opens the Dataset view of a file at the tab that a command asks for. */
import * as vscode from 'vscode';
import type { Destination } from '../../model/dataset-protocol';
import type { Host } from '../host';
import { isTable, pickDataset } from './pick';
import type { DatasetSession } from './session';

const VIEW_TYPE = 'lassoLens.dataset';

interface OpenView {
  panel: vscode.WebviewPanel;
  reveal(destination: Destination): void;
}

const openViews = new Map<string, OpenView>();
/** For views that a command is opening, whose pages have yet to ask. */
const destinations = new Map<string, Destination>();

/** The file that a command was given, or else the active table, or else one that the user picks. */
export async function chooseTable(host: Host, file?: unknown): Promise<vscode.Uri | undefined> {
  return file instanceof vscode.Uri ? file : (activeTable() ?? pickDataset(host));
}

export async function openDataset(
  host: Host,
  file: unknown,
  destination: Destination,
): Promise<void> {
  const uri = await chooseTable(host, file);
  if (!uri) {
    return;
  }
  const open = openViews.get(uri.fsPath);
  if (open) {
    open.panel.reveal();
    open.reveal(destination);
  } else {
    destinations.set(uri.fsPath, destination);
    await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, { preview: false });
  }
}

export function takeDestination(uri: vscode.Uri): Destination | undefined {
  const destination = destinations.get(uri.fsPath);
  destinations.delete(uri.fsPath);
  return destination;
}

export function register({ uri, view }: DatasetSession, reveal: OpenView['reveal']): void {
  openViews.set(uri.fsPath, { panel: view.panel, reveal });
  view.panel.onDidDispose(() => {
    if (openViews.get(uri.fsPath)?.panel === view.panel) {
      openViews.delete(uri.fsPath);
    }
  });
}

/** By the tab, since a very large file has no text document. */
function activeTable(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom && input.viewType === VIEW_TYPE) {
    return input.uri;
  }
  const showsFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return showsFile && input.uri.scheme === 'file' && isTable(input.uri) ? input.uri : undefined;
}
