import * as vscode from 'vscode';

const WELCOMED = 'welcomed';

/**
 * Leads to the walkthrough from the status bar, in the first window after installation. The editor
 * opens a walkthrough by itself only for an extension that was installed from within that window.
 */
export function welcome({ globalState, subscriptions }: vscode.ExtensionContext): void {
  if (globalState.get(WELCOMED)) {
    return;
  }
  void globalState.update(WELCOMED, true);
  const item = vscode.window.createStatusBarItem('welcome', vscode.StatusBarAlignment.Left);
  item.name = 'Lasso Lens';
  item.text = '$(rocket) Get Started with Lasso Lens';
  item.command = 'lassoLens.manual.getStarted';
  item.show();
  subscriptions.push(item);
}
