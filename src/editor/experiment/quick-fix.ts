/** Writes a remedy's key into an experiment file, as a quick fix. */
import * as vscode from 'vscode';
import { applyRemedy } from '../../experiments/spec/remedies';
import type { Remedy } from '../../model/core/remedy';

export function remedyEdit(document: vscode.TextDocument, remedy: Remedy): vscode.WorkspaceEdit {
  const text = document.getText();
  const whole = new vscode.Range(document.positionAt(0), document.positionAt(text.length));
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, whole, applyRemedy(text, remedy));
  return edit;
}

/** Offers the remedies at our underlines in that file. */
export function offerQuickFixes(uri: vscode.Uri, remedies: readonly Remedy[]): vscode.Disposable {
  return vscode.languages.registerCodeActionsProvider(
    { scheme: uri.scheme },
    {
      provideCodeActions(document, _range, { diagnostics }) {
        const isMarked = diagnostics.some(({ source }) => source === 'Lasso Lens');
        const offered = isMarked && document.uri.toString() === uri.toString() ? remedies : [];
        return offered.map((remedy) => ({
          title: remedy.label,
          kind: vscode.CodeActionKind.QuickFix,
          edit: remedyEdit(document, remedy),
        }));
      },
    },
  );
}
