/** Opens the Dataset view of a file at the tab that a command asks for. */
import * as vscode from 'vscode';
import { isBinary } from '../../model/data/file-kinds';
import type { Destination } from '../../model/protocol/dataset';
import type { Host } from '../host';
import { isTable, pickDataset } from './pick';
import type { DatasetSession } from './session';

const VIEW_TYPE = 'lassoLens.dataset';
/** The same view, as the default for files that a text editor cannot show, so that a problem leads to it. */
const BINARY_VIEW_TYPE = `${VIEW_TYPE}.binary`;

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
    const viewType = isTable(uri) && isBinary(uri.path) ? BINARY_VIEW_TYPE : VIEW_TYPE;
    await vscode.commands.executeCommand('vscode.openWith', uri, viewType, { preview: false });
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
  if (input instanceof vscode.TabInputCustom && input.viewType.startsWith(VIEW_TYPE)) {
    return input.uri;
  }
  const showsFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return showsFile && input.uri.scheme === 'file' && isTable(input.uri) ? input.uri : undefined;
}
