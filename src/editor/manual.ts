import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Commands } from './host';

const SECOND_ASKING_MS = 1000;

/** The extension's page in the editor follows only web links. A Markdown preview follows ours. */
export const commands: Commands = {
  open({ context }) {
    const front = vscode.Uri.joinPath(context.extensionUri, 'dist', 'manual.md');
    return vscode.commands.executeCommand('markdown.showPreview', front);
  },

  /**
   * The editor learns of extensions' walkthroughs only after its Welcome page is first opened, and
   * until then shows its own. Asking again does nothing if the first time worked.
   */
  async getStarted({ context }) {
    const walkthrough = `${context.extension.id}#start`;
    await vscode.commands.executeCommand('workbench.action.openWalkthrough', walkthrough);
    await sleep(SECOND_ASKING_MS);
    await vscode.commands.executeCommand('workbench.action.openWalkthrough', walkthrough);
  },
};
