/** Offers an experiment file's own swept keys where a plot names one. */
import * as vscode from 'vscode';
import { sweptKeysAt } from '../../experiments/spec/completion';
import { isExperiment } from './subject';

function provideCompletionItems(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.CompletionItem[] {
  const found =
    isExperiment(document.uri) && sweptKeysAt(document.getText(), document.offsetAt(position));
  if (!found) {
    return [];
  }
  const { keys, offset, length } = found;
  const range = new vscode.Range(document.positionAt(offset), document.positionAt(offset + length));
  const kind = vscode.CompletionItemKind.Value;
  return keys.map((key) => ({ label: JSON.stringify(key), kind, detail: 'Swept', range }));
}

export function completeSweptKeys(): vscode.Disposable {
  const languages = ['json', 'jsonc'];
  return vscode.languages.registerCompletionItemProvider(
    languages,
    { provideCompletionItems },
    '"',
  );
}
