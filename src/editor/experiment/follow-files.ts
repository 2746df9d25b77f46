import * as vscode from 'vscode';
import { movedPath } from '../choices/store';
import { FileWatch } from '../file-watch';

/** How long typing must pause before the text is looked at. */
export const PAUSE_MS = 200;

interface FileListener {
  /** The text was edited, or it or a file that it reads has changed on disk. */
  onChange(): void;
  /** The user saved it. Auto-save does not count. */
  onSave?(): void;
  /** It, or a folder that holds it, was renamed or moved. */
  onRename?(uri: vscode.Uri): void;
}

export interface FileFollower extends vscode.Disposable {
  watchInputs(files: readonly string[]): void;
}

/** Follows an experiment file, if there is one yet, and the files that it reads. */
export function followFiles(
  current: () => vscode.Uri | undefined,
  listener: FileListener,
): FileFollower {
  const { workspace } = vscode;
  const isOurs = (uri: vscode.Uri): boolean => uri.toString() === current()?.toString();
  let timer: NodeJS.Timeout | undefined;
  let savedByHand = false;

  const changed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => listener.onChange(), PAUSE_MS);
  };
  const subscriptions = [
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (isOurs(document.uri) && contentChanges.length > 0) {
        changed();
      }
    }),
    // Closing an editor without saving takes its edits back.
    workspace.onDidCloseTextDocument(({ uri }) => isOurs(uri) && changed()),
    workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (isOurs(document.uri)) {
        savedByHand = reason === vscode.TextDocumentSaveReason.Manual;
      }
    }),
    workspace.onDidSaveTextDocument(({ uri }) => isOurs(uri) && savedByHand && listener.onSave?.()),
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) {
        const file = current()?.fsPath;
        const moved = file && movedPath(file, oldUri.fsPath, newUri.fsPath);
        if (moved && moved !== file) {
          listener.onRename?.(newUri.with({ path: vscode.Uri.file(moved).path }));
        }
      }
    }),
  ];

  const disk = new FileWatch(changed);
  const watchInputs = (files: readonly string[]): void =>
    disk.watch([current()?.fsPath ?? [], files].flat());
  watchInputs([]);

  return {
    watchInputs,
    dispose() {
      clearTimeout(timer);
      disk.watch([]);
      subscriptions.forEach((subscription) => subscription.dispose());
    },
  };
}
