import * as vscode from 'vscode';
import { LiveExperiment, type Shown } from '../../jobs/experiment/live';
import type {
  ExperimentProtocol,
  ExperimentStatus,
  ExperimentSubject,
  ShownReport,
} from '../../model/experiment-protocol';
import { showError } from '../errors';
import { saveText } from '../export/save';
import { serveExports } from '../export/serve';
import type { Host } from '../host';
import { attachView, createPanel, type Send } from '../view';
import { type FileFollower, followFiles } from './follow-files';
import { exportOutputs, refreshOutputs } from './outputs';
import { drawnSettings, saveMatrices, saveReplicates } from './save-data';
import { simulationsOf } from './simulations';
import { sourceOf, stemOf, SUFFIX, subjectOf, titleOf, uriOf } from './subject';

const open = new Set<Preview>();

export function activeSubject(): ExperimentSubject | undefined {
  return [...open].find(({ panel }) => panel.active)?.subject;
}

/** Shows the subject's view, making one if need be. A slow run starts only when `asked`. */
export function showPreview(
  host: Host,
  subject: ExperimentSubject,
  { asked = false, beside = false }: { asked?: boolean; beside?: boolean },
): void {
  const viewColumn = beside ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
  const same = JSON.stringify(subject);
  const existing = [...open].find((preview) => JSON.stringify(preview.subject) === same);
  existing?.panel.reveal(beside ? viewColumn : undefined, beside);
  const preview =
    existing ??
    new Preview(
      host,
      createPanel('experiment', '', { viewColumn, preserveFocus: beside }),
      subject,
    );
  preview.refresh(asked);
}

/** One Experiment view. It follows its file's text, and writes its outputs when that is saved. */
export class Preview {
  private readonly live: LiveExperiment;
  private readonly send: Send<ExperimentProtocol>;
  private status?: ExperimentStatus;
  private shown?: Shown;
  private readings = 0;
  private writing = new AbortController();
  private readonly files: FileFollower;

  constructor(
    private readonly host: Host,
    readonly panel: vscode.WebviewPanel,
    public subject: ExperimentSubject,
  ) {
    const view = attachView(host, panel, 'experiment');
    this.live = new LiveExperiment(host.runner, simulationsOf(host), {
      onStatus: (status) => this.showStatus(status),
      onShown: (shown) => this.showResults(shown),
    });
    this.send = view.serve<ExperimentProtocol>({
      run: () => this.refresh(true),
      cancel: () => this.cancel(),
      edit: () => this.edit().catch(showError),
      writeOutputs: () => exportOutputs(host, this.subject).catch(showError),
      saveReplicates: () =>
        this.shown && saveReplicates(host, this.subject, this.shown).catch(showError),
      saveMatrices: () =>
        this.shown && saveMatrices(host, this.subject, this.shown).catch(showError),
    });
    serveExports(host, view, () => ({
      near: uriOf(this.subject),
      inputs: this.shown?.plan.inputs,
      outputsOf: (id) =>
        this.shown?.plan.experiment.plots.find((plot) => plot.id === id)?.outputs ?? [],
    }));
    this.files = followFiles(() => uriOf(this.subject), {
      onChange: () => this.refresh(false),
      onSave: () => this.writeOutputs(),
      onRename: (uri) => this.adopt(subjectOf(uri)),
    });

    view.onReady(() => this.repeat());
    panel.title = `Experiment: ${stemOf(subject)}`;
    panel.onDidDispose(() => this.dispose());
    open.add(this);
  }

  refresh(asked: boolean): void {
    const reading = ++this.readings;
    const isLatest = (): boolean => reading === this.readings && open.has(this);
    sourceOf(this.subject).then(
      (source) => (isLatest() ? this.live.update(source, asked) : undefined),
      (error) => (isLatest() ? this.live.fail(error) : undefined),
    );
  }

  /** Tells a page that has just loaded all that it missed. */
  private repeat(): void {
    this.send('subject', { subject: this.subject, title: titleOf(this.subject) });
    if (this.shown) {
      this.send('report', reportOf(this.shown));
    }
    if (this.status) {
      this.send('status', this.status);
    }
  }

  private showStatus(status: ExperimentStatus): void {
    this.status = status;
    this.send('status', status);
    const uri = uriOf(this.subject);
    const failure = status.phase === 'failed' ? status.failure : undefined;
    // Faults in the text alone are marked with or without a preview.
    if (uri && failure?.kind === 'input' && failure.code !== 'bad-experiment') {
      this.host.problems.show(uri, failure);
    } else {
      this.clearProblems();
    }
  }

  private showResults(shown: Shown): void {
    this.shown = shown;
    this.files.watchInputs(shown.plan.inputs);
    this.send('report', reportOf(shown));
  }

  private cancel(): void {
    this.writing.abort();
    this.live.stop();
    this.showStatus({ phase: 'cancelled' });
  }

  /** A slow run that was waiting to be asked starts now, if there are figures to keep up to date. */
  private writeOutputs(): void {
    const previous = this.writing;
    this.writing = new AbortController();
    const { signal } = this.writing;
    previous.abort();
    const hadOutputs = !this.shown || reportOf(this.shown).hasOutputs;
    const onProgress = (): void => {
      if (this.status?.phase === 'waiting' || this.status?.phase === 'cancelled') {
        this.refresh(false);
      }
    };
    refreshOutputs(this.host, this.subject, { signal, onProgress }).catch((error) => {
      if (
        !signal.aborted &&
        (hadOutputs || !['bad-experiment', 'bad-setting'].includes(error.code))
      ) {
        error.message = `The figures were not updated. ${error.message}`;
        showError(error);
      }
    });
  }

  private async edit(): Promise<void> {
    const { subject } = this;
    const uri =
      'text' in subject
        ? await saveText(subject.text, { name: subject.name + SUFFIX })
        : uriOf(subject);
    if (uri) {
      const shownIn = vscode.window.visibleTextEditors.find(
        ({ document }) => document.uri.toString() === uri.toString(),
      );
      const viewColumn = shownIn?.viewColumn ?? vscode.ViewColumn.Beside;
      await vscode.window.showTextDocument(uri, { viewColumn, preview: false });
      this.adopt(subjectOf(uri));
    }
  }

  private adopt(subject: ExperimentSubject): void {
    this.clearProblems();
    this.subject = subject;
    this.panel.title = `Experiment: ${stemOf(subject)}`;
    this.repeat();
    this.refresh(false);
  }

  private clearProblems(): void {
    const uri = uriOf(this.subject);
    if (uri) {
      this.host.problems.clear(uri);
    }
  }

  private dispose(): void {
    open.delete(this);
    this.files.dispose();
    this.writing.abort();
    this.live.stop();
    this.clearProblems();
  }
}

function reportOf({ plan, result, report }: Shown): ShownReport {
  return {
    ...report,
    title: plan.experiment.title,
    simulated: result.done > 0,
    hasOutputs: plan.experiment.plots.some(({ outputs }) => outputs.length > 0),
    hasMatrices: drawnSettings(plan.experiment).length > 0,
  };
}
