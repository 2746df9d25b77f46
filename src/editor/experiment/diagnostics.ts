/** Underlines, in every open experiment file, the faults that its JSON schema cannot express. */
import * as vscode from 'vscode';
import { showError } from '../errors';
import type { Host } from '../host';
import { PAUSE_MS } from './follow-files';
import { isExperiment } from './subject';

async function diagnose(
  { runner }: Host,
  document: vscode.TextDocument,
): Promise<vscode.Diagnostic[]> {
  const source = { text: document.getText(), file: document.uri.fsPath };
  const faults = await runner.run('experiment.faultsBeyondSchema', source);
  return faults.map(({ message, offset, length }) => {
    const range = new vscode.Range(
      document.positionAt(offset),
      document.positionAt(offset + length),
    );
    return Object.assign(new vscode.Diagnostic(range, message), { source: 'Lasso Lens' });
  });
}

export function markFaults(host: Host): void {
  const { workspace } = vscode;
  const marks = vscode.languages.createDiagnosticCollection('Lasso Lens experiments');
  const timers = new Map<vscode.TextDocument, NodeJS.Timeout>();

  const mark = async (document: vscode.TextDocument): Promise<void> => {
    const { version } = document;
    const diagnostics = await diagnose(host, document);
    if (!document.isClosed && document.version === version) {
      marks.set(document.uri, diagnostics);
    }
  };
  const markSoon = (document: vscode.TextDocument): void => {
    // An old revision in a comparison is not the user's to mend.
    if (isExperiment(document.uri) && document.uri.scheme === 'file') {
      clearTimeout(timers.get(document));
      timers.set(
        document,
        setTimeout(() => void mark(document).catch(showError), PAUSE_MS),
      );
    }
  };
  const forget = (document: vscode.TextDocument): void => {
    clearTimeout(timers.get(document));
    timers.delete(document);
    marks.delete(document.uri);
  };

  workspace.textDocuments.forEach(markSoon);
  host.context.subscriptions.push(
    workspace.onDidOpenTextDocument(markSoon),
    workspace.onDidChangeTextDocument(({ document }) => markSoon(document)),
    workspace.onDidCloseTextDocument(forget),
    new vscode.Disposable(() => timers.forEach((timer) => clearTimeout(timer))),
    marks,
  );
}
