import * as vscode from 'vscode';
import { CancelledError, InputError, type Place } from '../model/core/errors';
import { formatPercent } from '../model/core/format';
import { isBinary } from '../model/data/file-kinds';
import { withControls } from '../model/data/view-terms';
import type { Supervision } from '../model/protocol/protocol';

/** Notifications turn `[label](command:…)` into a link, and messages quote users' files. */
function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

export function showMessage(message: string): void {
  void vscode.window.showInformationMessage(withoutLinks(message));
}

/** Tells the user what went wrong, and offers to open the file where it did. */
export function showError(error: unknown): void {
  if (error instanceof CancelledError) {
    return;
  }
  if (!(error instanceof InputError)) {
    console.error(error);
  }
  const message = withoutLinks(error instanceof Error ? withControls(error) : String(error));
  const place = error instanceof InputError ? error.places.at(0) : undefined;
  const actions = place?.line && !isBinary(place.file) ? [`Go to Line ${place.line}`] : [];
  void vscode.window
    .showErrorMessage(message, ...actions)
    .then((chosen) => (chosen && place ? showPlace(place) : undefined));
}

/** In the text editor, whichever editor the file opens in by default. */
export async function showPlace(
  { file, line = 1 }: Place,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  const options = { viewColumn, selection: new vscode.Range(line - 1, 0, line - 1, 0) };
  await vscode.commands.executeCommand(
    'vscode.openWith',
    vscode.Uri.file(file),
    'default',
    options,
  );
}

/** Runs `work` under a notification that shows its progress and can cancel it. */
export async function withProgress<T>(
  title: string,
  work: (supervision: Required<Supervision>) => Promise<T>,
): Promise<T> {
  const location = vscode.ProgressLocation.Notification;
  const options = { title: withoutLinks(title), location, cancellable: true };
  return vscode.window.withProgress(options, (notification, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return work({
      signal: controller.signal,
      onProgress({ stage, fraction }) {
        const share = fraction === undefined ? '' : ` ${formatPercent(fraction, 0)}`;
        notification.report({ message: withoutLinks(stage) + share });
      },
    });
  });
}
