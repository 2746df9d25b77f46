import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Commands } from './host';

const SECOND_ASKING_MS = 1000;

/** The extension's page in the editor follows only web links. A Markdown preview follows ours. */
export const commands: Commands = {
  /** Opens the front page, or the page of docs/ that a link in the walkthrough names. */
  open({ context }, page?: unknown) {
    const file = typeof page === 'string' ? `docs/${page}.md` : 'dist/manual.md';
    const uri = vscode.Uri.joinPath(context.extensionUri, file);
    return vscode.commands.executeCommand('markdown.showPreview', uri);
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
