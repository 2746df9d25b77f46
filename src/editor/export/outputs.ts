/** Writes the `outputs` of an experiment file's plots. */
import path from 'node:path';
import * as vscode from 'vscode';
import { renderOutputs, type FigureOutput } from '../../export/outputs';
import { writeFiles } from '../../export/write';
import { CancelledError, InputError } from '../../model/errors';
import { listOf } from '../../model/format';
import type { Host } from '../host';

export interface OutputSource {
  /** The experiment file. */
  source: vscode.Uri;
  inputs?: readonly string[];
  signal?: AbortSignal;
}

/** Gives the paths that are now up to date: none in Restricted Mode, or if the user declines. */
export async function writeOutputs(
  host: Host,
  outputs: readonly FigureOutput[],
  { source, inputs = [], signal }: OutputSource,
): Promise<string[]> {
  if (outputs.length === 0) {
    return [];
  }
  if (!vscode.workspace.isTrusted) {
    void vscode.window.showWarningMessage(
      'Figures are not written in Restricted Mode. Trust this folder, or use Export… on a plot.',
    );
    return [];
  }
  const root = vscode.workspace.getWorkspaceFolder(source)?.uri.fsPath;
  if (root === undefined) {
    throw new InputError(
      `Figures are written only inside a workspace folder. Open the folder that holds ${path.basename(source.fsPath)}, or use Export… on a plot.`,
      { code: 'output-outside' },
    );
  }

  const { files, notices } = await renderOutputs(outputs, (figure, format) =>
    host.runner.run('export.render', { figure, format }, { signal }),
  );
  const write = async (force: boolean): Promise<string[]> => {
    if (signal?.aborted) {
      throw new CancelledError();
    }
    const written = await writeFiles(files, { root, inputs: [source.fsPath, ...inputs], force });
    if (written.some((file) => file.changed)) {
      notices.forEach(({ message }) => void vscode.window.showWarningMessage(message));
    }
    return written.map((file) => file.path);
  };
  try {
    return await write(false);
  } catch (error) {
    if (error instanceof InputError && error.code === 'output-exists') {
      return (await mayReplace(error.places.map(({ file }) => file))) ? write(true) : [];
    }
    throw error;
  }
}

async function mayReplace(files: string[]): Promise<boolean> {
  const names = listOf(
    files.map((file) => vscode.workspace.asRelativePath(file)),
    Infinity,
  );
  const [it, has] = files.length === 1 ? ['it', 'it has'] : ['them', 'they have'];
  const detail = `Lasso Lens did not write ${it}, or ${has} been changed since.`;
  const options = { modal: true, detail };
  return (
    (await vscode.window.showWarningMessage(`Replace ${names}?`, options, 'Replace')) !== undefined
  );
}
