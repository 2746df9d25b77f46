/** Saves what the Discoveries tab shows, in the files that the command line would write. */
import path from 'node:path';
import * as vscode from 'vscode';
import { declareOutputs, type Output } from '../../export/outputs';
import { reportOutputs } from '../../export/report-files';
import { listOf } from '../../model/core/format';
import type { Report } from '../../model/core/report';
import { withControls } from '../../model/data/view-terms';
import type { DiscoveryList } from '../../model/discoveries/list';
import { variablesCsv } from '../../reports/discoveries/csv';
import type { DatasetSession } from '../dataset/session';
import { chooseFile, editorOptions } from '../export/save';

interface Saving<Content> {
  /** Follows the data's name in the name that the dialog suggests. */
  ending: string;
  content: Content;
  /** The first is the file that was chosen. */
  outputsAt(file: string): Output<Content>[];
}

async function save<Content>(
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
  suffix: 'md' | 'tex',
  signal: AbortSignal,
): Promise<string> {
  const outputsAt = (file: string): Output<Report>[] => reportOutputs(file, withControls);
  return save(session, { ending: `discoveries.${suffix}`, content: report, outputsAt }, signal);
}

export function saveVariables(
  session: DatasetSession,
  list: DiscoveryList,
  signal: AbortSignal,
): Promise<string> {
  const outputsAt = (file: string): Output<DiscoveryList>[] => [{ path: file, text: variablesCsv }];
  return save(session, { ending: 'variables.csv', content: list, outputsAt }, signal);
}
