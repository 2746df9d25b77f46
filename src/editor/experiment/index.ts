import type * as vscode from 'vscode';
import type { DataSource } from '../../model/data-options';
import type { ExperimentFile } from '../../model/experiment';
import type { ExperimentSubject } from '../../model/experiment-protocol';
import type { Commands, Host } from '../host';
import { chooseExperiment, presetSubject } from './choose';
import { createExperiment, plantSignals } from './create';
import { exportOutputs } from './outputs';
import { activeSubject, Preview, showPreview } from './preview';
import { experimentUri, subjectOf } from './subject';

export const commands = {
  /** Given a preset's name or a file, it asks nothing. */
  async run(host: Host, what?: string | vscode.Uri): Promise<void> {
    const given = typeof what === 'string' ? presetSubject(what) : what && subjectOf(what);
    const subject = given ?? (await chooseExperiment());
    if (subject) {
      showPreview(host, subject, { asked: true });
    }
  },

  create: (host: Host, file?: ExperimentFile) => createExperiment(host, file),

  preview(host: Host, uri?: vscode.Uri): void {
    showPreview(host, subjectOf(experimentUri(uri)), { beside: true });
  },

  async exportFigures(host: Host, uri?: vscode.Uri): Promise<void> {
    await exportOutputs(host, (!uri && activeSubject()) || subjectOf(experimentUri(uri)));
  },

  plantSignals: (host: Host, from?: vscode.Uri | DataSource) => plantSignals(host, from),
} satisfies Commands;

export function restore(host: Host, panel: vscode.WebviewPanel, state: unknown): void {
  if (state) {
    new Preview(host, panel, state as ExperimentSubject).refresh(false);
  } else {
    panel.dispose();
  }
}
