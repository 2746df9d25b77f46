import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

/** A file of the open folder, which is a copy of examples/. */
export const workspaceFile = (name: string) =>
  vscode.Uri.joinPath(vscode.workspace.workspaceFolders?.[0].uri ?? assert.fail(), name);

export const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;

export const closeEditors = () =>
  vscode.commands.executeCommand('workbench.action.closeAllEditors');

/** Polls until `probe` gives something truthy, and returns it. */
export async function eventually<T>(probe: () => T | PromiseLike<T>) {
  for (let attempt = 0; attempt < 800; attempt++) {
    const value = await probe();
    if (value) {
      return value;
    }
    await sleep(50);
  }
  return assert.fail(`This never came true: ${probe}`);
}
