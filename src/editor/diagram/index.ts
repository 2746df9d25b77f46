import * as vscode from 'vscode';
import type { DiagramProtocol } from '../../model/protocol/diagram';
import { serveChoices } from '../choices/serve';
import { showError } from '../errors';
import { serveExports } from '../export/serve';
import type { Commands, Host } from '../host';
import { attachView, createPanel } from '../view';

/** Pins compare settings within one diagram, so the command shows the one that is open. */
let openPanel: vscode.WebviewPanel | undefined;

export const commands = {
  async show(host: Host): Promise<void> {
    if (openPanel) {
      return openPanel.reveal();
    }
    // After a reload, a tab in the background has no panel yet, and nothing can bring it forward.
    const dormant = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isDiagram));
    restore(host, createPanel('diagram', 'Trade-off Diagram', dormant.at(0)?.group.viewColumn));
    await vscode.window.tabGroups.close(dormant, true);
  },
} satisfies Commands;

function isDiagram({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputWebview && input.viewType.endsWith('lassoLens.diagram');
}

/** Each workspace has one diagram, so a restored panel needs no more than a new one does. */
export function restore(host: Host, panel: vscode.WebviewPanel): void {
  const { runner } = host;
  const view = attachView(host, panel, 'diagram');
  // A worker starts while the page loads.
  runner.run('theory.ready', null).catch(showError);
  serveChoices(host, view, () => `diagram:${vscode.workspace.workspaceFolders?.[0]?.uri ?? ''}`);
  serveExports(host, view);
  view.serve<DiagramProtocol>({
    diagram: (question, { signal }) => runner.run('theory.diagram', question, { signal }),
    plan: (question, { signal }) => runner.run('theory.plan', question, { signal }),
    reading: (params, { signal }) => runner.run('theory.reading', params, { signal }),
    async openExperiment(params, { signal }) {
      const { file, note } = await runner.run('experiment.fromDiagram', params, { signal });
      await vscode.commands.executeCommand('lassoLens.experiment.create', file);
      return note;
    },
  });

  openPanel = panel;
  panel.onDidDispose(() => {
    if (openPanel === panel) {
      openPanel = undefined;
    }
  });
}
