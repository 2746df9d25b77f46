/** A line above every open experiment file that says whether its outputs are up to date. */
import path from 'node:path';
import * as vscode from 'vscode';
import { planExperiment } from '../../jobs/experiment/run';
import { outdatedAmong, outputSentence, outputsSummary } from '../../model/experiment/outputs';
import type { Host } from '../host';
import { type FileFollower, followFiles } from './follow-files';
import { OutputWatch } from './output-watch';
import { isExperiment, sourceOf, subjectOf } from './subject';

/** The editor drops an ordinary space after an icon. */
const GAP = '\u00a0';

class OutputLens {
  private readonly outputs: OutputWatch;
  private readonly files: FileFollower;
  private reading = new AbortController();
  private hasError = false;

  constructor(
    private readonly host: Host,
    private readonly uri: vscode.Uri,
    onChange: () => void,
  ) {
    this.outputs = new OutputWatch(onChange);
    this.files = followFiles(() => uri, { onChange: () => void this.read() });
    void this.read();
  }

  command(): vscode.Command | undefined {
    const { statuses } = this.outputs;
    const preview = { command: 'lassoLens.experiment.preview', arguments: [this.uri] };
    if (statuses.length === 0) {
      const title = `$(warning)${GAP}The outputs cannot be checked: Show the Error`;
      return this.hasError ? { ...preview, title } : undefined;
    }
    const summary = outputsSummary(statuses);
    const tooltip = statuses.map(outputSentence).join('\n');
    if (outdatedAmong(statuses).length === 0) {
      return { ...preview, title: `$(check)${GAP}${summary}`, tooltip };
    }
    const command = 'lassoLens.experiment.exportFigures';
    return { command, arguments: [this.uri], title: `$(warning)${GAP}${summary}: Update`, tooltip };
  }

  dispose(): void {
    this.reading.abort();
    this.files.dispose();
    void this.outputs.follow(undefined);
  }

  /** A design is read only if there are outputs to judge by it. */
  private async read(): Promise<void> {
    this.reading.abort();
    this.reading = new AbortController();
    const { signal } = this.reading;
    const { runner } = this.host;
    let namesOutputs = false;
    let plan;
    try {
      const source = await sourceOf(subjectOf(this.uri));
      const files = await runner.run('experiment.filesOf', source, { signal });
      signal.throwIfAborted();
      this.files.watchInputs(files?.inputs ?? []);
      namesOutputs = files ? files.outputs.length > 0 : source.text.includes('"outputs"');
      plan = namesOutputs ? await planExperiment(runner, source, { signal }) : undefined;
    } catch {
      // The line then leads to the preview, which shows the error with its remedies.
    }
    if (!signal.aborted) {
      this.hasError = namesOutputs && !plan;
      await this.outputs.follow(plan, path.dirname(this.uri.fsPath));
    }
  }
}

export function markOutputs(host: Host): void {
  const lenses = new Map<vscode.TextDocument, OutputLens>();
  const changed = new vscode.EventEmitter<void>();

  const provideCodeLenses = (document: vscode.TextDocument): vscode.CodeLens[] => {
    if (!isExperiment(document.uri)) {
      return [];
    }
    const lens = lenses.get(document) ?? new OutputLens(host, document.uri, () => changed.fire());
    lenses.set(document, lens);
    const command = lens.command();
    return command ? [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)] : [];
  };

  host.context.subscriptions.push(
    vscode.languages.registerCodeLensProvider(
      { scheme: 'file', pattern: '**/*.[jJ][sS][oO][nN]' },
      { provideCodeLenses, onDidChangeCodeLenses: changed.event },
    ),
    vscode.workspace.onDidCloseTextDocument((document) => {
      lenses.get(document)?.dispose();
      lenses.delete(document);
    }),
    new vscode.Disposable(() => lenses.forEach((lens) => lens.dispose())),
    changed,
  );
}
