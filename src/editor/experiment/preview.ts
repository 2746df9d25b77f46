import path from 'node:path';
import * as vscode from 'vscode';
import { CancelledError } from '../../model/core/errors';
import type { Remedy } from '../../model/core/remedy';
import type {
  ExperimentProtocol,
  ExperimentSubject,
  ShownReport,
} from '../../model/protocol/experiment';
import type { Standing } from '../../model/view/standing';
import { showError } from '../errors';
import { saveText } from '../export/save';
import { serveExports } from '../export/serve';
import type { Host } from '../host';
import { attachView, createPanel, type Send } from '../view';
import { answered } from './ask';
import { exportAllData, openStarter } from './external';
import { type FileFollower, followFiles } from './follow-files';
import { LiveExperiment, type Shown } from './live/live-experiment';
import { StoreWatch } from './live/store-watch';
import { OutputWatch } from './output-watch';
import { announce, writeOutputs } from './outputs';
import { offerQuickFixes, remedyEdit } from './quick-fix';
import { drawnSettings, saveMatrices, saveReplicates } from './save-data';
import { simulationsOf } from './simulations';
import { chooseStore, writeSlurmScript } from './store';
import { sourceOf, stemOf, SUFFIX, subjectOf, titleOf, uriOf } from './subject';

const open = new Set<Preview>();

export function activeSubject(): ExperimentSubject | undefined {
  return [...open].find(({ panel }) => panel.active)?.subject;
}

export function previewOf(subject: ExperimentSubject): Preview | undefined {
  return [...open].find((preview) => JSON.stringify(preview.subject) === JSON.stringify(subject));
}

/** Shows the subject's view, making one if need be. A slow run starts only when `asked`. */
export function showPreview(
  host: Host,
  subject: ExperimentSubject,
  { asked = false, toSide = false }: { asked?: boolean; toSide?: boolean },
): void {
  const viewColumn = toSide ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
  const existing = previewOf(subject);
  existing?.panel.reveal(toSide ? viewColumn : undefined, toSide);
  const preview =
    existing ??
    new Preview(
      host,
      createPanel('experiment', '', { viewColumn, preserveFocus: toSide }),
      subject,
    );
  preview.refresh(asked);
}

/** One Experiment view. It follows its file's text, and writes its outputs when that is saved. */
export class Preview {
  private readonly live: LiveExperiment;
  private readonly send: Send<ExperimentProtocol>;
  private readonly files: FileFollower;
  private readonly outputs = new OutputWatch((statuses) => this.tell('outputs', statuses));
  private readonly store = new StoreWatch({
    onStatus: () => this.showStore(),
    onLook: (status) => this.live.storeHolds(status),
  });
  private quickFixes?: vscode.Disposable;
  /** Writes take turns, so that the last to be asked for is the last to land. */
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    readonly panel: vscode.WebviewPanel,
    public subject: ExperimentSubject,
  ) {
    const view = attachView(host, panel, 'experiment');
    this.live = new LiveExperiment(host.runner, simulationsOf(host), {
      onStanding: (standing) => this.showStanding(standing),
      onShown: (shown) => this.tell('report', reportOf(shown)),
      onDue: (shown) => void this.write(shown).then(announce, showError),
      onPlan: (plan) => {
        const file = uriOf(this.subject)?.fsPath;
        void this.outputs.follow(file ? plan : undefined, file && path.dirname(file));
        this.store.follow(plan);
      },
    });
    this.send = view.serve<ExperimentProtocol>({
      run: () => this.refresh(true),
      cancel: () => this.live.cancel(),
      edit: () => this.edit(),
      applyRemedy: (remedy) => this.applyRemedy(remedy),
      chooseStore: async () => chooseStore(await this.file()),
      writeSlurmScript: async () => writeSlurmScript(host, await this.file()),
      writeOutputs: () => this.updateOutputs(),
      saveReplicates: async () => saveReplicates(host, this.subject, await this.live.current()),
      exportData: () => exportAllData(host, this.subject),
      openStarter: () => openStarter(this.subject),
      saveMatrices: async () => saveMatrices(host, this.subject, await this.live.current()),
    });
    serveExports(host, view, () => ({
      near: uriOf(this.subject),
      inputs: this.live.shown?.plan.inputs,
      outputsOf: (id) => this.outputsOf(id),
      isUpToDate: (output) => this.outputs.isUpToDate(output),
    }));
    this.files = followFiles(() => uriOf(this.subject), {
      onChange: () => this.refresh(false),
      onSave: () =>
        void sourceOf(this.subject).then((source) => this.live.saved(source), showError),
      onRename: (uri) => this.adopt(subjectOf(uri)),
    });

    view.onReady(() => this.repeat());
    panel.title = `Experiment: ${stemOf(subject)}`;
    panel.onDidDispose(() => this.dispose());
    open.add(this);
  }

  refresh(asked: boolean): void {
    if (!open.has(this)) {
      return;
    }
    const source = sourceOf(this.subject);
    void this.live.update(source, asked);
    // A design is watched even if it cannot be read, so that mending it clears the error.
    source
      .then((each) => this.host.runner.run('experiment.filesOf', each))
      .then((files) => files && open.has(this) && this.files.watchInputs(files.inputs))
      .catch(() => undefined); // The view shows why the file cannot be read.
  }

  private readonly tell: Send<ExperimentProtocol> = (name, value) => {
    if (open.has(this)) {
      this.send(name, value);
    }
  };

  /** Tells a page that has just loaded all that it missed. */
  private repeat(): void {
    const { shown, standing } = this.live;
    this.tell('subject', { subject: this.subject, title: titleOf(this.subject) });
    if (shown) {
      this.tell('report', reportOf(shown));
    }
    this.tell('standing', { ...standing, isSimulating: this.live.runs > 0 });
    this.tell('outputs', this.outputs.statuses);
    this.showStore();
  }

  private showStore(): void {
    const { folder, status } = this.store;
    this.tell('store', folder && status ? { name: path.basename(folder), status } : null);
  }

  private showStanding(standing: Standing): void {
    this.tell('standing', { ...standing, isSimulating: this.live.runs > 0 });
    const uri = open.has(this) && uriOf(this.subject);
    this.clearProblems();
    const failure = standing.phase === 'failed' ? standing.failure : undefined;
    // Faults in the text alone are marked with or without a preview.
    if (uri && failure?.kind === 'input' && failure.code !== 'bad-experiment') {
      this.host.problems.show(uri, failure);
      this.quickFixes = offerQuickFixes(uri, failure.remedies ?? []);
    }
  }

  /** A partial result is never written to the outputs, so its caption must not name them. */
  private outputsOf(id: string): string[] {
    const { shown, standing } = this.live;
    const plots = standing.shown === 'current' ? shown?.plan.experiment.plots : [];
    return plots?.find((plot) => plot.id === id)?.outputs ?? [];
  }

  private async updateOutputs(): Promise<string> {
    this.refresh(true);
    const shown = await this.live.current();
    if (shown.result.done < shown.result.total) {
      throw new CancelledError();
    }
    return this.write(shown);
  }

  private write({ plan, report }: Shown): Promise<string> {
    const { host, subject } = this;
    const written = this.writing
      .then(() => writeOutputs(host, { subject, plan }, async () => report))
      .finally(() => this.outputs.check());
    this.writing = Promise.allSettled([written]);
    return written;
  }

  /** The edit is left unsaved, in sight, where Undo takes it back. */
  private async applyRemedy(remedy: Remedy): Promise<void> {
    await this.edit();
    const uri = uriOf(this.subject);
    if (uri) {
      const document = await vscode.workspace.openTextDocument(uri);
      await vscode.workspace.applyEdit(remedyEdit(document, remedy));
    }
  }

  /** Shows the file that a command is about to change. A preset is saved as one first. */
  async file(): Promise<vscode.Uri> {
    await this.edit();
    return answered(uriOf(this.subject));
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
      if ('text' in subject) {
        this.adopt(subjectOf(uri));
      }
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
    this.quickFixes?.dispose();
    const uri = uriOf(this.subject);
    if (uri) {
      this.host.problems.clear(uri);
    }
  }

  private dispose(): void {
    open.delete(this);
    this.files.dispose();
    this.live.cancel();
    void this.outputs.follow(undefined);
    this.store.follow(undefined);
    this.clearProblems();
  }
}

function reportOf({ plan, result, report }: Shown): ShownReport {
  return {
    ...report,
    title: plan.experiment.title,
    simulated: result.done > 0,
    hasMatrices: drawnSettings(plan.experiment).length > 0,
  };
}
