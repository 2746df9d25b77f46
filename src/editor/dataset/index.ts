import type * as vscode from 'vscode';
import { serveChecks } from '../checks/serve';
import { serveChoices } from '../choices/serve';
import { serveDiscoveries } from '../discoveries/serve';
import { showError } from '../errors';
import { serveExports } from '../export/serve';
import { serveGraph } from '../graph/serve';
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
  openExample: (host: Host, tab?: unknown) =>
    openDataset(
      host,
      exampleUri(host),
      tab === 'discoveries' ? { tab, section: 'list' } : { tab: 'path' },
    ),
} satisfies Commands;

export function resolveEditor(host: Host, panel: vscode.WebviewPanel, uri: vscode.Uri): void {
  const session = new DatasetSession(host, attachView(host, panel, 'dataset'), uri);
  // A worker starts while the page loads. With the file's affinity, it would pass for holding it.
  host.runner.run('path.ready', null).catch(showError);
  register(session, serveDataset(session));
  serveChoices(host, session.view, () => uri.fsPath);
  servePath(session);
  serveDiscoveries(session);
  serveGraph(session);
  serveChecks(session);
  serveExports(host, session.view, () => ({ near: uri, inputs: session.inputs }));
}
