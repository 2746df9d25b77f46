import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import manifest from '../../package.json';
import { activeTab, closeEditors, eventually, workspaceFile } from './helpers';

const viewType = () => (activeTab()?.input as { viewType?: string } | undefined)?.viewType;

describe('the extension', () => {
  afterEach(closeEditors);

  it('opens the diagram from its command', async () => {
    await vscode.commands.executeCommand('lassoLens.diagram.show');
    await eventually(() => viewType()?.endsWith('lassoLens.diagram'));
  });

  it('registers the commands that it declares, and no others', async () => {
    await vscode.extensions.getExtension(`${manifest.publisher}.${manifest.name}`)?.activate();
    const registered = await vscode.commands.getCommands(true);
    assert.deepEqual(
      registered.filter((id) => id.startsWith('lassoLens.')).sort(),
      manifest.contributes.commands.map(({ command }) => command).sort(),
    );
  });

  it('leaves a CSV to the text editor unless asked', async () => {
    const file = workspaceFile('diabetes.csv');
    await vscode.commands.executeCommand('vscode.open', file);
    await eventually(() => activeTab()?.input instanceof vscode.TabInputText);

    await vscode.commands.executeCommand('lassoLens.dataset.inspect', file);
    await eventually(() => viewType() === 'lassoLens.dataset');
  });

  it('reads an experiment file as JSON with comments, and completes its keys', async () => {
    const file = workspaceFile('blank.lasso.json');
    await vscode.workspace.fs.writeFile(file, Buffer.from('{  }'));
    const { document } = await vscode.window.showTextDocument(file);
    assert.equal(document.languageId, 'jsonc');

    await eventually(async () => {
      const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
        'vscode.executeCompletionItemProvider',
        file,
        new vscode.Position(0, 2),
      );
      return items.some(({ label }) => label === 'replicates');
    });
  });
});
