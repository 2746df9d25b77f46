/** Answers the frame of the Dataset view, and its Overview and Table tabs. */
import * as vscode from 'vscode';
import { delimiterOf } from '../../data/formats/text/delimiters';
import { correlationFigure } from '../../figures/overview-correlations';
import type { DatasetProtocol, Destination } from '../../model/protocol/dataset';
import { InputError } from '../../model/core/errors';
import { showError, showPlace } from '../errors';
import { copyCommand } from './copy-command';
import { takeDestination } from './open';
import { pickColumns, pickSideFile } from './pick';
import type { DatasetSession } from './session';

const LONG_READ_MS = 100;

/** Gives the function that turns the view to one of its tabs. */
export function serveDataset(session: DatasetSession): (destination: Destination) => void {
  const { host, view, uri } = session;
  const { runner } = host;
  const affinity = uri.fsPath;
  const isUnsaved = (): boolean =>
    vscode.workspace.textDocuments.some(
      (document) => document.isDirty && session.inputs.includes(document.uri.fsPath),
    );

  const send = view.serve<DatasetProtocol>({
    datasetOpen() {
      requireOnDisk(uri);
      return { path: uri.fsPath, unsaved: isUnsaved(), destination: takeDestination(uri) };
    },
    datasetPickFile: async (title) => (await pickSideFile(title, uri))?.fsPath,
    datasetPickColumns: pickColumns,
    datasetShowText: (place) => showPlace(place, vscode.ViewColumn.Beside),
    datasetCopyCommand: copyCommand,
    async datasetShowCell(request) {
      const cell = await runner.run('data.locateCell', request, { affinity });
      send('datasetReveal', { tab: 'table', cell });
    },
    async datasetPlantSignals(source) {
      await vscode.commands.executeCommand('lassoLens.experiment.plantSignals', source);
    },

    async datasetSummary(source, supervision) {
      session.forgetProblems();
      // While a long read keeps one worker busy, another gets ready to draw beside it.
      const warming = setTimeout(
        () => runner.run('pathPlot.ready', null).catch(showError),
        LONG_READ_MS,
      );
      const summary = await session
        .track('data', [source.responseFile, source.penaltyFactors, source.groups], () =>
          runner.run('data.digestDataset', { source }, { ...supervision, affinity }),
        )
        .finally(() => clearTimeout(warming));
      session.delimiter = delimiterOf(summary.report.delimiter);
      // A design alone is a sound file: the checks and planted signals need no response.
      session.report('data', summary.problem?.code === 'no-response' ? null : summary.problem);
      return summary.whole;
    },
    async datasetCorrelations(source, supervision) {
      const options = { ...supervision, affinity, priority: 'batch' } as const;
      const summary = await runner.run('data.correlateDataset', { source }, options);
      return { summary, figure: correlationFigure(summary) };
    },
    datasetRank: (source, supervision) =>
      runner.run('data.rankDataset', { source }, { ...supervision, affinity, priority: 'batch' }),
    datasetCells: (request, { signal }) =>
      runner.run('data.tableWindow', request, { signal, affinity }),
  });

  session.onChange = () => send('datasetChanged', null);
  followUnsaved(view.panel, isUnsaved, (unsaved) => send('datasetUnsaved', unsaved));
  return (destination) => send('datasetReveal', destination);
}

/** An old revision, say, has the path of a file on disk but not its contents. */
function requireOnDisk(uri: vscode.Uri): void {
  if (uri.scheme !== 'file') {
    throw new InputError(
      `Lasso Lens reads files on disk, and this one is "${uri.scheme}:". Save a copy and open that.`,
    );
  }
}

function followUnsaved(
  panel: vscode.WebviewPanel,
  isUnsaved: () => boolean,
  onChange: (unsaved: boolean) => void,
): void {
  let known = isUnsaved();
  const check = (): void => {
    if (isUnsaved() !== known) {
      known = !known;
      onChange(known);
    }
  };
  const listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(check),
    vscode.workspace.onDidSaveTextDocument(check),
    vscode.workspace.onDidOpenTextDocument(check),
    vscode.workspace.onDidCloseTextDocument(check),
  );
  panel.onDidDispose(() => listeners.dispose());
}
