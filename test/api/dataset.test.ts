import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeEditors, eventually, workspaceFile } from './helpers';

const write = (file: vscode.Uri, text: string) =>
  vscode.workspace.fs.writeFile(file, Buffer.from(text));

describe('the Dataset view', () => {
  afterEach(closeEditors);

  it('marks a bad cell until the file is mended or the view is closed', async () => {
    const file = workspaceFile('gap.csv');
    const marks = () => vscode.languages.getDiagnostics(file);
    const withCell = (cell: string) => `a,b,y\n1,2,3\n40,${cell},6\n7,1,2\n3,3,8\n`;

    await write(file, withCell('NA'));
    await vscode.commands.executeCommand('lassoLens.dataset.inspect', file);
    await eventually(() => marks()[0]?.range.isEqual(new vscode.Range(2, 3, 2, 5)));
    assert.equal(marks()[0].code, 'missing-values');

    await write(file, withCell('5'));
    await eventually(() => marks().length === 0);
    await write(file, withCell('Inf'));
    await eventually(() => marks().length === 1);
    await closeEditors();
    await eventually(() => marks().length === 0);
  });

  it('opens one view for a file, however many commands ask', async () => {
    await vscode.commands.executeCommand(
      'lassoLens.dataset.inspect',
      workspaceFile('diabetes.csv'),
    );
    await vscode.commands.executeCommand(
      'lassoLens.dataset.computePath',
      workspaceFile('diabetes.csv'),
    );
    await vscode.commands.executeCommand('lassoLens.dataset.inspect');
    assert.equal(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).length, 1);
  });
});
