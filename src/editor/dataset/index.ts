import type * as vscode from 'vscode';
import { serveChecks } from '../checks/serve';
import { showError } from '../errors';
import { serveExports } from '../export/serve';
import type { Commands, Host } from '../host';
import { attachView } from '../view';
import { openDataset, register } from './open';
import { exampleUri } from './pick';
import { serveDataset } from './serve-dataset';
import { servePath } from './serve-path';
import { DatasetSession } from './session';

export const commands = {
  inspect: (host: Host, uri?: unknown) => openDataset(host, uri, { tab: 'overview' }),
  computePath: (host: Host, uri?: unknown) => openDataset(host, uri, { tab: 'path' }),
  openExample: (host: Host) => openDataset(host, exampleUri(host), { tab: 'path' }),
} satisfies Commands;

export function resolveEditor(host: Host, panel: vscode.WebviewPanel, uri: vscode.Uri): void {
  const session = new DatasetSession(host, attachView(host, panel, 'dataset'), uri);
  // A worker starts while the page loads.
  host.runner.run('path.ready', null, { affinity: uri.fsPath }).catch(showError);
  register(session, serveDataset(session));
  servePath(session);
  serveChecks(session);
  serveExports(host, session.view, () => ({ near: uri, inputs: session.inputs }));
}
