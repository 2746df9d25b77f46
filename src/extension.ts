/** Activation only wires. Each feature is loaded when it is first used. */
import * as vscode from 'vscode';
import { showError } from './editor/errors';
import { isExperiment } from './editor/experiment/subject';
import type { Commands, Host } from './editor/host';
import { Problems } from './editor/problems';
import { createRunner } from './editor/workers';

const FEATURES = {
  diagram: () => import('./editor/diagram'),
  dataset: () => import('./editor/dataset'),
  checks: () => import('./editor/checks'),
  experiment: () => import('./editor/experiment'),
};

export function activate(context: vscode.ExtensionContext): void {
  const host: Host = { context, runner: createRunner(context), problems: new Problems() };
  const declared: { command: string }[] = context.extension.packageJSON.contributes.commands;

  context.subscriptions.push(
    host.problems,
    ...declared.map(({ command }) => registerCommand(host, command)),
    registerPanel(host, 'diagram'),
    registerPanel(host, 'experiment'),
    registerDatasetEditor(host),
    markExperimentFiles(host),
  );
}

/** `lassoLens.diagram.show` runs `commands.show` of the feature `diagram`. */
function registerCommand(host: Host, id: string): vscode.Disposable {
  const [, feature, key] = id.split('.');
  return vscode.commands.registerCommand(id, (...args: never[]) =>
    FEATURES[feature as keyof typeof FEATURES]()
      .then(({ commands }) => (commands as Commands)[key](host, ...args))
      .catch(showError),
  );
}

/** Brings a panel back after a window reload. */
function registerPanel(host: Host, name: 'diagram' | 'experiment'): vscode.Disposable {
  return vscode.window.registerWebviewPanelSerializer(`lassoLens.${name}`, {
    async deserializeWebviewPanel(panel, state) {
      await (await FEATURES[name]()).restore(host, panel, state);
    },
  });
}

function registerDatasetEditor(host: Host): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    async resolveCustomEditor({ uri }, panel) {
      await (await FEATURES.dataset()).resolveEditor(host, panel, uri);
    },
  };
  return vscode.window.registerCustomEditorProvider('lassoLens.dataset', provider, {
    webviewOptions: { retainContextWhenHidden: true },
  });
}

/** Loads the marking of faults when the first experiment file opens. */
function markExperimentFiles(host: Host): vscode.Disposable {
  const startIfNeeded = (): void => {
    if (vscode.workspace.textDocuments.some(({ uri }) => isExperiment(uri))) {
      waiting.dispose();
      import('./editor/experiment/marks').then(({ markFaults }) => markFaults(host), showError);
    }
  };
  const waiting = vscode.workspace.onDidOpenTextDocument(startIfNeeded);
  startIfNeeded();
  return waiting;
}
