import type * as vscode from 'vscode';
import type { ExperimentSubject } from '../../model/protocol/experiment';
import { showMessage } from '../errors';
import type { Commands, Host } from '../host';
import { chooseExperiment, presetSubject } from './choose';
import { createExperiment, plantSignals } from './create';
import { exportAllData, openStarter } from './external';
import { announce, exportOutputs } from './outputs';
import { activeSubject, Preview, previewOf, showPreview } from './preview';
import { chooseStore, writeSlurmScript } from './store';
import { experimentUri, subjectOf } from './subject';

/** The given file, or else the experiment in the active view or editor. */
function subjectAt(uri?: vscode.Uri): ExperimentSubject {
  return (!uri && activeSubject()) || subjectOf(experimentUri(uri));
}

/** Likewise, for a command that needs a file. */
async function fileAt(uri?: vscode.Uri): Promise<vscode.Uri> {
  const subject = subjectAt(uri);
  return previewOf(subject)?.file() ?? experimentUri(uri);
}

export const commands = {
  /** Given a preset's name or a file, it asks nothing. */
  async run(host: Host, what?: string | vscode.Uri): Promise<void> {
    const given = typeof what === 'string' ? presetSubject(what) : what && subjectOf(what);
    showPreview(host, given ?? (await chooseExperiment()), { asked: true });
  },

  create: createExperiment,

  preview(host: Host, uri?: vscode.Uri): void {
    showPreview(host, subjectOf(experimentUri(uri)), { toSide: true });
  },

  async exportFigures(host: Host, uri?: vscode.Uri): Promise<void> {
    const subject = subjectAt(uri);
    announce(await exportOutputs(host, subject));
    previewOf(subject)?.refresh(false);
  },

  async exportData(host: Host, uri?: vscode.Uri): Promise<void> {
    announce(await exportAllData(host, subjectAt(uri)));
  },

  async starter(_host: Host, uri?: vscode.Uri): Promise<void> {
    showMessage(await openStarter(subjectAt(uri)));
  },

  async chooseStore(_host: Host, uri?: vscode.Uri): Promise<void> {
    await chooseStore(await fileAt(uri));
  },

  async slurm(host: Host, uri?: vscode.Uri): Promise<void> {
    await writeSlurmScript(host, await fileAt(uri));
  },

  plantSignals,
} satisfies Commands;

export function restore(host: Host, panel: vscode.WebviewPanel, state: unknown): void {
  if (state) {
    new Preview(host, panel, state as ExperimentSubject).refresh(false);
  } else {
    panel.dispose();
  }
}
