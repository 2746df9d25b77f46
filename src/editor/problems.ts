import * as vscode from 'vscode';
import type { InputProblem, Place } from '../model/errors';

/** The editor clips a range to its line. */
const LINE_END = 2 ** 30;

type Located = [vscode.Uri, vscode.Diagnostic[]];

/**
 * The Problems panel. An owner, such as an open dataset, has at most one problem at a time, whose
 * places may lie in other files.
 */
export class Problems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('Lasso Lens');
  private readonly byOwner = new Map<string, Located[]>();

  show(owner: vscode.Uri, { message, code, places }: InputProblem): void {
    const located = (places.length > 0 ? places : [{ file: owner.fsPath }]).map(
      (place): Located => {
        const diagnostic = new vscode.Diagnostic(rangeOf(place), message);
        diagnostic.source = 'Lasso Lens';
        diagnostic.code = code;
        return [place.file === owner.fsPath ? owner : vscode.Uri.file(place.file), [diagnostic]];
      },
    );
    this.byOwner.set(owner.toString(), located);
    this.publish();
  }

  clear(owner: vscode.Uri): void {
    if (this.byOwner.delete(owner.toString())) {
      this.publish();
    }
  }

  dispose(): void {
    this.collection.dispose();
  }

  private publish(): void {
    this.collection.clear();
    this.collection.set([...this.byOwner.values()].flat());
  }
}

function rangeOf({ line = 1, column = 1 }: Place): vscode.Range {
  return new vscode.Range(line - 1, column - 1, line - 1, LINE_END);
}
