import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import * as vscode from 'vscode';
import manifest from '../../package.json';
import { activeTab, closeEditors, eventually, workspaceFile } from './helpers';

const DECLARED = manifest.contributes.commands.map(({ command }) => command).sort();

const viewType = () => (activeTab()?.input as { viewType?: string } | undefined)?.viewType;

describe('the extension', () => {
  afterEach(closeEditors);

  it('opens the diagram from its command', async () => {
    await vscode.commands.executeCommand('lassoLens.diagram.show');
    await eventually(() => viewType()?.endsWith('lassoLens.diagram'));
  });

  it('has a handler for each command that it declares, and declares each handler', async () => {
    const extension = vscode.extensions.getExtension(`${manifest.publisher}.${manifest.name}`);
    const { FEATURES } = createRequire(`${extension?.extensionPath}/`)(manifest.main);
    const handled = [];
    for (const feature of Object.keys(FEATURES)) {
      const { commands } = await FEATURES[feature]();
      handled.push(...Object.keys(commands).map((key) => `lassoLens.${feature}.${key}`));
    }
    assert.deepEqual(handled.sort(), DECLARED);
  });

  it('names only declared commands in its menus and walkthrough', () => {
    const { menus, walkthroughs } = manifest.contributes;
    const named = JSON.stringify([menus, walkthroughs]).match(
      /(?<=command(":"|:))lassoLens[\w.]+/g,
    );
    assert.ok(named);
    assert.deepEqual(
      named.filter((id) => !DECLARED.includes(id)),
      [],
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
