/** Saves what a tab shows, in the files that the command line would write. */
import path from 'node:path';
import * as vscode from 'vscode';
import { declareOutputs, type Output } from '../../export/outputs';
import { reportOutputs } from '../../export/report-files';
import { listOf } from '../../model/core/format';
import type { Report } from '../../model/core/report';
import { withControls } from '../../model/data/view-terms';
import type { DatasetSession } from './session';
import { chooseFile, editorOptions } from '../export/save';

interface Saving<Content> {
  /** Follows the data's name in the name that the dialog suggests. */
  ending: string;
  content: Content;
  /** The first is the file that was chosen. */
  outputsAt(file: string): Output<Content>[];
}

export async function saveBesideData<Content>(
  { host, uri, inputs }: DatasetSession,
  { ending, content, outputsAt }: Saving<Content>,
  signal: AbortSignal,
): Promise<string> {
  const file = await chooseFile(`${path.parse(uri.fsPath).name}-${ending}`, uri);
  if (file === undefined) {
    return '';
  }

  const [first, ...others] = outputsAt(file);
  const outputs = [{ ...first, format: path.extname(ending).slice(1), chosen: true }, ...others];
  const options = { ...editorOptions(host, inputs, signal), sidecar: false };
  const { notices } = await (await declareOutputs(outputs, options))(content);
  const names = outputs.map((output) => vscode.workspace.asRelativePath(output.path));
  return [`Saved ${listOf(names)}.`, ...notices.map(withControls)].join(' ');
}

export function saveReport(
  session: DatasetSession,
  report: Report,
  ending: string,
  signal: AbortSignal,
): Promise<string> {
  const outputsAt = (file: string): Output<Report>[] => reportOutputs(file, withControls);
  return saveBesideData(session, { ending, content: report, outputsAt }, signal);
}
