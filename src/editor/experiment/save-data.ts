/** Saves an experiment's numbers as CSV. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { writeFiles } from '../../export/write';
import type { Shown } from '../../jobs/experiment/live';
import type { ExperimentSubject } from '../../model/experiment-protocol';
import { type Experiment, type Setting, usesGramSampler } from '../../model/experiment-setting';
import { listOf } from '../../model/format';
import { withProgress } from '../errors';
import { chooseFile, saveText, suggest } from '../export/save';
import type { Host } from '../host';
import { askNumber, wholeUpTo } from './ask';
import { stemOf, uriOf } from './subject';

/** Those in which X exists, and so can be saved. */
export function drawnSettings({ settings }: Experiment): Setting[] {
  return settings.filter((setting) => !usesGramSampler(setting));
}

export async function saveReplicates(
  host: Host,
  subject: ExperimentSubject,
  { plan, result }: Shown,
): Promise<void> {
  const { experiment, inputs } = plan;
  const text = await host.runner.run('experiment.replicatesCsv', { experiment, result });
  await saveText(text, { name: `${stemOf(subject)}-replicates.csv`, near: uriOf(subject), inputs });
}

async function chooseSetting(experiment: Experiment): Promise<Setting | undefined> {
  const items = drawnSettings(experiment).map((setting) => {
    const swept = Object.entries(setting.swept).map(([key, value]) => `${key} = ${value}`);
    return { label: [setting.case ?? [], swept].flat().join(', '), setting };
  });
  const options = { title: 'Which setting?' };
  return (items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, options))
    ?.setting;
}

/** Asks for a replicate and where to put its X. Its y and β go beside that. */
export async function saveMatrices(
  host: Host,
  subject: ExperimentSubject,
  { plan }: Shown,
): Promise<void> {
  const setting = await chooseSetting(plan.experiment);
  if (!setting) {
    return;
  }
  const title = 'Save X, y and β';
  const replicate = await askNumber(title, 'Replicate', 1, wholeUpTo(setting.replicates));
  const name = `${stemOf(subject)}-${replicate}-X.csv`;
  const file = await chooseFile(suggest(name, uriOf(subject)), 'CSV');
  if (file === undefined) {
    return;
  }

  const request = { plan, setting: plan.experiment.settings.indexOf(setting), replicate };
  const { x, y, beta } = await withProgress(title, (supervision) =>
    host.runner.run('experiment.replicateData', request, supervision),
  );
  const stem = file.replace(/(-X)?\.csv$/i, '');
  const others = [
    { path: `${stem}-y.csv`, content: y },
    { path: `${stem}-beta.csv`, content: beta },
  ];
  // The dialog has asked about replacing X, but not the other two.
  const taken = others.map((other) => other.path).filter((other) => existsSync(other));
  if (taken.length === 0 || (await mayReplace(taken))) {
    const files = [{ path: file, content: x }, ...others];
    await writeFiles(files, { inputs: plan.inputs, force: true, sidecar: false });
    const names = listOf(files.map((each) => path.basename(each.path)));
    vscode.window.setStatusBarMessage(`Saved ${names}`, 6000);
  }
}

async function mayReplace(files: string[]): Promise<boolean> {
  const question = `Replace ${listOf(files.map((file) => path.basename(file)))}?`;
  return (
    (await vscode.window.showWarningMessage(question, { modal: true }, 'Replace')) !== undefined
  );
}
