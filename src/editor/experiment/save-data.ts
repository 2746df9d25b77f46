/** Saves an experiment's numbers as CSV. */
import path from 'node:path';
import * as vscode from 'vscode';
import { writeFiles } from '../../export/write';
import type { Shown } from './live/live-experiment';
import type { ExperimentSubject } from '../../model/protocol/experiment';
import {
  type Experiment,
  type Setting,
  settingName,
  usesGramSampler,
} from '../../experiments/spec/setting';
import { listOf } from '../../model/core/format';
import { partialSentence } from '../../model/experiment/result';
import { withProgress } from '../errors';
import { chooseFile, editorOptions, savedMessage, saveText } from '../export/save';
import type { Host } from '../host';
import { answered, askNumber, wholeUpTo } from './ask';
import { stemOf, uriOf } from './subject';

/** Those in which X exists, and so can be saved. */
export function drawnSettings({ settings }: Experiment): Setting[] {
  return settings.filter((setting) => !usesGramSampler(setting));
}

export async function saveReplicates(
  host: Host,
  subject: ExperimentSubject,
  { plan, result }: Shown,
): Promise<string> {
  const { experiment, inputs } = plan;
  const text = await host.runner.run('experiment.replicatesCsv', { experiment, result });
  const { done, total } = result;
  const share = done < total ? `-${done}-of-${total}` : '';
  const name = `${stemOf(subject)}-replicates${share}.csv`;
  const file = await saveText(text, { name, near: uriOf(subject), inputs });
  return file && done < total
    ? `${savedMessage(file)} ${partialSentence(result)}`
    : savedMessage(file);
}

async function chooseSetting(experiment: Experiment): Promise<Setting> {
  const items = drawnSettings(experiment).map((setting) => ({
    label: settingName(setting),
    setting,
  }));
  const options = { title: 'Which setting?' };
  const item = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, options);
  return answered(item).setting;
}

/** Asks for a replicate and where to put its X. Its y and β go next to that. */
export async function saveMatrices(
  host: Host,
  subject: ExperimentSubject,
  { plan }: Shown,
): Promise<string> {
  const setting = await chooseSetting(plan.experiment);
  const title = 'Save X, y and β';
  const replicate = await askNumber(title, 'Replicate', 1, wholeUpTo(setting.replicates));
  const name = `${stemOf(subject)}-${replicate}-X.csv`;
  const file = answered(await chooseFile(name, uriOf(subject)));

  const prepared = plan.preparedSettings[plan.experiment.settings.indexOf(setting)];
  const { X, ...rest } = await withProgress(title, (supervision) =>
    host.runner.run('experiment.replicateData', { prepared, replicate }, supervision),
  );
  const stem = file.replace(/(-X)?\.csv$/i, '');
  const files = [
    { path: file, content: X, chosen: true },
    ...Object.entries(rest).map(([part, content]) => ({ path: `${stem}-${part}.csv`, content })),
  ];
  await writeFiles(files, { ...editorOptions(host, plan.inputs), sidecar: false });
  const names = listOf(files.map((each) => path.basename(each.path)));
  return `Saved ${names}.`;
}
