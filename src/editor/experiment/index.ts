import type * as vscode from 'vscode';
import type { ExperimentSubject } from '../../model/protocol/experiment';
import type { Commands, Host } from '../host';
import { chooseExperiment, presetSubject } from './choose';
import { createExperiment, plantSignals } from './create';
import { announce, exportOutputs } from './outputs';
import { activeSubject, Preview, previewOf, showPreview } from './preview';
import { experimentUri, subjectOf } from './subject';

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
    const subject = (!uri && activeSubject()) || subjectOf(experimentUri(uri));
    announce(await exportOutputs(host, subject));
    previewOf(subject)?.refresh(false);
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
