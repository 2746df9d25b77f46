import * as vscode from 'vscode';
import type { InputProblem, Place } from '../model/core/errors';
import { isBinary } from '../model/data/file-kinds';
import { withControls } from '../model/data/view-terms';
import { fieldSpan } from './field-span';

/** The editor clips a range to its line. */
const LINE_END = 2 ** 30;
/** Opening a larger table as text, only to find a cell, would hold up the extension host. */
const LARGEST_OPENED = 4 * 2 ** 20;

type Located = [vscode.Uri, vscode.Diagnostic[]];

/**
 * The Problems panel. An owner, such as an open dataset, has at most one problem at a time, whose
 * places may lie in other files.
 */
export class Problems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('Lasso Lens');
  private readonly byOwner = new Map<string, Located[]>();

  /** A place in a table marks its line or, given the owner's `delimiter`, its cell. */
  show(owner: vscode.Uri, problem: InputProblem, delimiter?: string): void {
    const { code, places } = problem;
    const shown = places.length > 0 ? markable(places) : [{ file: owner.fsPath }];
    const located = shown.map((place): Located => {
      const diagnostic = new vscode.Diagnostic(rangeOf(place), withControls(problem));
      diagnostic.source = 'Lasso Lens';
      diagnostic.code = code;
      return [place.file === owner.fsPath ? owner : vscode.Uri.file(place.file), [diagnostic]];
    });
    this.byOwner.set(owner.toString(), located);
    this.publish();

    if (delimiter && !isBinary(owner.fsPath)) {
      narrowToCells(owner, shown, located, delimiter).then(
        () => this.publish(),
        () => undefined, // The file has gone or changed, and its lines stay marked.
      );
    }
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

/** A binary file has no lines to mark, so it gets one entry, whose message names the cells. */
function markable(places: Place[]): Place[] {
  return places.flatMap((place, k) => {
    const { file } = place;
    if (!isBinary(file)) {
      return [place];
    }
    return places.findIndex((other) => other.file === file) === k ? [{ file }] : [];
  });
}

function rangeOf({ file, line = 1, column = 1 }: Place): vscode.Range {
  const countsCharacters = /\.json$/i.test(file);
  return new vscode.Range(line - 1, countsCharacters ? column - 1 : 0, line - 1, LINE_END);
}

async function narrowToCells(
  table: vscode.Uri,
  places: Place[],
  located: Located[],
  delimiter: string,
): Promise<void> {
  if ((await vscode.workspace.fs.stat(table)).size > LARGEST_OPENED) {
    return;
  }
  const document = await vscode.workspace.openTextDocument(table);
  places.forEach(({ line, column }, k) => {
    const [file, [diagnostic]] = located[k];
    if (file === table && line && column) {
      const span = fieldSpan(document.lineAt(line - 1).text, column, delimiter);
      diagnostic.range = span
        ? new vscode.Range(line - 1, span[0], line - 1, span[1])
        : diagnostic.range;
    }
  });
}
