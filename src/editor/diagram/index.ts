import * as vscode from 'vscode';
import type { DiagramProtocol } from '../../model/diagram-protocol';
import { showError } from '../errors';
import { serveExports } from '../export/serve';
import type { Commands, Host } from '../host';
import { attachView, createPanel } from '../view';

/** Pins compare settings within one diagram, so the command shows the one that is open. */
let openPanel: vscode.WebviewPanel | undefined;

export const commands = {
  show(host: Host): void {
    if (openPanel) {
      openPanel.reveal();
    } else {
      restore(host, createPanel('diagram', 'Trade-off Diagram'));
    }
  },
} satisfies Commands;

/** The page keeps its own state, so a restored panel needs no more than a new one does. */
export function restore(host: Host, panel: vscode.WebviewPanel): void {
  const { runner } = host;
  const view = attachView(host, panel, 'diagram');
  // A worker starts while the page loads.
  runner.run('theory.ready', null).catch(showError);
  serveExports(host, view);
  view.serve<DiagramProtocol>({
    diagram: (question, { signal }) => runner.run('theory.diagram', question, { signal }),
    plan: (question, { signal }) => runner.run('theory.plan', question, { signal }),
    reading: (params, { signal }) => runner.run('theory.reading', params, { signal }),
    async openExperiment(params, { signal }) {
      const experiment = await runner.run('theory.experiment', params, { signal });
      await vscode.commands.executeCommand('lassoLens.experiment.create', experiment);
    },
  });

  openPanel = panel;
  panel.onDidDispose(() => {
    if (openPanel === panel) {
      openPanel = undefined;
    }
  });
}
