import path from 'node:path';
import * as vscode from 'vscode';

/** How long typing must pause before the text is looked at. */
const PAUSE_MS = 200;

interface FileListener {
  /** The text was edited, or a file that it reads has changed. */
  onChange(): void;
  /** The user saved it. Auto-save does not count. */
  onSave(): void;
  onRename(uri: vscode.Uri): void;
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
  const watchers = new Map<string, vscode.FileSystemWatcher>();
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
    workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (isOurs(document.uri)) {
        savedByHand = reason === vscode.TextDocumentSaveReason.Manual;
      }
    }),
    workspace.onDidSaveTextDocument(({ uri }) => isOurs(uri) && savedByHand && listener.onSave()),
    workspace.onDidRenameFiles(({ files }) =>
      files
        .filter(({ oldUri }) => isOurs(oldUri))
        .forEach(({ newUri }) => listener.onRename(newUri)),
    ),
  ];

  function watchInputs(files: readonly string[]): void {
    for (const [file, watcher] of watchers) {
      if (!files.includes(file)) {
        watcher.dispose();
        watchers.delete(file);
      }
    }
    for (const file of files.filter((each) => !watchers.has(each))) {
      const watcher = workspace.createFileSystemWatcher(
        new vscode.RelativePattern(path.dirname(file), '*'),
      );
      const notice = (uri: vscode.Uri): unknown => uri.fsPath === file && changed();
      watcher.onDidChange(notice);
      watcher.onDidCreate(notice);
      watcher.onDidDelete(notice);
      watchers.set(file, watcher);
    }
  }

  return {
    watchInputs,
    dispose() {
      clearTimeout(timer);
      watchInputs([]);
      subscriptions.forEach((subscription) => subscription.dispose());
    },
  };
}
