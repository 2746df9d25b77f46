/** The questions of "Run Experiment…". */
import path from 'node:path';
import * as vscode from 'vscode';
import { PRESETS } from '../../experiments/spec/presets';
import { MOST_REPLICATES } from '../../experiments/spec/schema';
import { experimentText } from '../../experiments/spec/template';
import { InputError } from '../../model/core/errors';
import type { ExperimentSubject } from '../../model/protocol/experiment';
import { suggestion } from '../../experiments/spec/issue';
import { answered, askNumber, wholeUpTo } from './ask';
import { SUFFIX, subjectOf } from './subject';

const MOST_FILES = 200;
const CUSTOM_STEPS = 7;

interface Choice extends vscode.QuickPickItem {
  subject?: ExperimentSubject;
}

export function presetSubject(name: string): ExperimentSubject {
  const preset = PRESETS.find((each) => each.name === name);
  if (!preset) {
    const names = PRESETS.map((each) => each.name);
    throw new InputError(`There is no preset "${name}".${suggestion(name, names)}`);
  }
  return { name, text: preset.text };
}

async function choices(): Promise<Choice[]> {
  const heading = (label: string): Choice => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const files = await vscode.workspace.findFiles(`**/*${SUFFIX}`, '**/node_modules/**', MOST_FILES);
  return [
    { label: 'Custom…', detail: 'Your own n, p, k, effect size and noise' },
    heading('This workspace'),
    ...files
      .sort((a, b) => a.path.localeCompare(b.path))
      .map((uri) => ({
        label: path.basename(uri.fsPath),
        description: path.dirname(vscode.workspace.asRelativePath(uri)).replace(/^\.$/, ''),
        subject: subjectOf(uri),
      })),
    heading('Presets'),
    ...PRESETS.map(({ name, title, description }) => ({
      label: title,
      description: name,
      detail: description,
      subject: presetSubject(name),
    })),
  ];
}

export async function chooseExperiment(): Promise<ExperimentSubject> {
  const options = { title: 'Run Experiment', matchOnDescription: true };
  return answered(await vscode.window.showQuickPick(choices(), options)).subject ?? askCustom();
}

function titleAt(step: number): string {
  return `Custom Experiment (${step}/${CUSTOM_STEPS})`;
}

async function askVariance(step: number): Promise<number | undefined> {
  const scales = [
    { label: 'Columns of unit norm', detail: 'Entries N(0, 1/n), as in the paper’s theory' },
    {
      label: 'Entries of unit variance',
      detail: 'Entries N(0, 1), as in its Figure 1: the same effect is √n times stronger',
      variance: 1,
    },
  ];
  const options = { title: titleAt(step), placeHolder: 'Column scale', ignoreFocusOut: true };
  return answered(await vscode.window.showQuickPick(scales, options)).variance;
}

async function askCustom(): Promise<ExperimentSubject> {
  const n = await askNumber(titleAt(1), 'Rows, n', 250, wholeUpTo());
  const p = await askNumber(titleAt(2), 'Columns, p', 1000, wholeUpTo());
  const k = await askNumber(
    titleAt(3),
    'True signals, k',
    Math.ceil(Math.min(n, p) / 10),
    wholeUpTo(p),
  );
  const variance = await askVariance(4);
  const effect = await askNumber(titleAt(5), 'Size of each effect', variance ? 1 : 10, {
    allows: (value) => value !== 0,
    wanted: 'a number other than 0',
  });
  const sigma = await askNumber(titleAt(6), 'Noise level, σ', 1, {
    allows: (value) => value >= 0,
    wanted: '0 or a positive number',
  });
  const replicates = await askNumber(titleAt(7), 'Replicates', 100, wholeUpTo(MOST_REPLICATES));
  const text = experimentText({
    version: 1,
    design: { kind: 'gaussian', n, p, variance, sampling: 'gram' },
    signal: { k, effects: [{ value: effect, weight: 1 }] },
    sigma,
    replicates,
    seed: 1,
  });
  return { name: 'custom', text };
}
