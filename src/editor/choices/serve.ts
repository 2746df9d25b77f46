import * as vscode from 'vscode';
import type { ChoicesProtocol } from '../../model/protocol/choices';
import type { Host } from '../host';
import type { View } from '../view';

/** Answers `recallChoices` in a view's page. The subject is a file's path, or the view's name. */
export function serveChoices({ choices }: Host, view: View, subject: () => string): void {
  const send = view.serve<ChoicesProtocol>({
    choicesRecall: () => choices.recall(subject()),
    choicesRemember: ({ key, value }) => choices.remember(subject(), key, value),
  });

  // The store has listened since activation, so it has followed the rename by now.
  const listener = vscode.workspace.onDidRenameFiles(() =>
    send('choicesChanged', choices.recall(subject())),
  );
  view.panel.onDidDispose(() => listener.dispose());
}
