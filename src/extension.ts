/** Activation only wires. Each feature is loaded when it is first used. */
import * as vscode from 'vscode';
import { ChoiceStore } from './editor/choices/store';
import { showError } from './editor/errors';
import { isExperiment } from './editor/experiment/subject';
import type { Commands, Host } from './editor/host';
import { Problems } from './editor/problems';
import { welcome } from './editor/welcome';
import { createRunner } from './editor/workers';

export const FEATURES = {
  diagram: () => import('./editor/diagram'),
  dataset: () => import('./editor/dataset'),
  discoveries: () => import('./editor/discoveries'),
  graph: () => import('./editor/graph'),
  checks: () => import('./editor/checks'),
  experiment: () => import('./editor/experiment'),
  manual: () => import('./editor/manual'),
};

export function activate(context: vscode.ExtensionContext): void {
  const host: Host = {
    context,
    runner: createRunner(context),
    problems: new Problems(),
    choices: new ChoiceStore(context.globalState),
  };
  const declared: { command: string }[] = context.extension.packageJSON.contributes.commands;

  context.subscriptions.push(
    host.problems,
    ...declared.map(({ command }) => registerCommand(host, command)),
    registerPanel(host, 'diagram'),
    registerPanel(host, 'experiment'),
    registerDatasetEditor(host),
    markExperimentFiles(host),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      files.forEach(({ oldUri, newUri }) => host.choices.rename(oldUri.fsPath, newUri.fsPath)),
    ),
  );
  welcome(context);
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
  const options = { webviewOptions: { retainContextWhenHidden: true } };
  return vscode.Disposable.from(
    ...['lassoLens.dataset', 'lassoLens.dataset.binary'].map((viewType) =>
      vscode.window.registerCustomEditorProvider(viewType, provider, options),
    ),
  );
}

/** Loads completion, and the marking of faults and outputs, when the first experiment file opens. */
function markExperimentFiles(host: Host): vscode.Disposable {
  const startIfNeeded = (): void => {
    if (vscode.workspace.textDocuments.some(({ uri }) => isExperiment(uri))) {
      waiting.dispose();
      import('./editor/experiment/diagnostics').then(
        ({ markFaults }) => markFaults(host),
        showError,
      );
      import('./editor/experiment/completion').then(
        ({ completeSweptKeys }) => host.context.subscriptions.push(completeSweptKeys()),
        showError,
      );
      import('./editor/experiment/output-lens').then(
        ({ markOutputs }) => markOutputs(host),
        showError,
      );
    }
  };
  const waiting = vscode.workspace.onDidOpenTextDocument(startIfNeeded);
  startIfNeeded();
  return waiting;
}
