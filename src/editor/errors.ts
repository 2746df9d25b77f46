import * as vscode from 'vscode';
import { CancelledError, InputError, type Place } from '../model/errors';
import { formatPercent } from '../model/format';
import type { Supervision } from '../model/protocol';

/** Notifications turn `[label](command:…)` into a link, and messages quote users' files. */
function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** Tells the user what went wrong, and offers to open the file where it did. */
export function showError(error: unknown): void {
  if (error instanceof CancelledError) {
    return;
  }
  if (!(error instanceof InputError)) {
    console.error(error);
  }
  const message = withoutLinks(error instanceof Error ? error.message : String(error));
  const place = error instanceof InputError ? error.places.at(0) : undefined;
  const actions = place?.line ? [`Go to Line ${place.line}`] : [];
  void vscode.window
    .showErrorMessage(message, ...actions)
    .then((chosen) => chosen && place && reveal(place));
}

function reveal({ file, line = 1 }: Place): Thenable<unknown> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  return vscode.commands.executeCommand('vscode.open', vscode.Uri.file(file), { selection });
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
