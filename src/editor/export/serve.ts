/** Answers the Export control of every figure in a view. */
import path from 'node:path';
import * as vscode from 'vscode';
import { figureEnvironment, safeName } from '../../export/latex';
import { requireFormat } from '../../export/outputs';
import { InputError } from '../../model/errors';
import { FORMAT_NAMES, type ExportFormat, type ExportProtocol } from '../../model/export';
import type { Host } from '../host';
import type { View } from '../view';
import { chooseFile, folderOf, suggest, writeChosen, type SavePlace } from './save';

export interface ExportPlace extends SavePlace {
  /** The absolute paths that an experiment file gives a figure, for Copy LaTeX to name. */
  outputsOf?(figureId: string): readonly string[];
}

export function serveExports(host: Host, view: View, place: () => ExportPlace = () => ({})): void {
  /** Where each figure was saved, newest first. */
  const saved = new Map<string, string[]>();

  function knownFile(id: string, formats: string[]): string | undefined {
    const files = [...(saved.get(id) ?? []), ...(place().outputsOf?.(id) ?? [])];
    return formats.flatMap((format) => files.filter((file) => hasSuffix(file, format))).at(0);
  }

  async function choose(id: string, format: ExportFormat): Promise<string | undefined> {
    const previous = saved.get(id)?.[0]?.replace(/\w+$/, format);
    const suggestion = previous
      ? vscode.Uri.file(previous)
      : suggest(`${safeName(id)}.${format}`, place().near);
    return chooseFile(suggestion, FORMAT_NAMES[format]);
  }

  async function save(id: string, file: string, content: Uint8Array): Promise<string> {
    await writeChosen(file, content, place());
    saved.set(id, [file, ...(saved.get(id) ?? []).filter((other) => other !== file)]);
    return `Saved ${vscode.workspace.asRelativePath(file)}.`;
  }

  view.serve<ExportProtocol>({
    async exportFigure({ figure, format }, { signal }) {
      const file = await choose(figure.id, format);
      if (file === undefined) {
        return '';
      }
      const request = { figure, format: requireFormat(file) };
      const { content, notices } = await host.runner.run('export.render', request, { signal });
      return [await save(figure.id, file, content), ...notices.map(({ message }) => message)].join(
        ' ',
      );
    },

    async exportImage({ id, png }) {
      const file = await choose(id, 'png');
      if (file !== undefined && !hasSuffix(file, 'png')) {
        throw new InputError(`The name ${file} must end in .png, or choose another format.`);
      }
      return file === undefined ? '' : save(id, file, png);
    },

    async copyLatex({ figure, format }) {
      const wanted = format === 'tex' || format === 'png' ? format : 'pdf';
      const known = knownFile(figure.id, [wanted, 'pdf', 'tex']);
      const folder = folderOf(place().near)?.fsPath;
      const file = known
        ? path.relative(folder ?? path.dirname(known), known).replaceAll(path.sep, '/')
        : `${safeName(figure.id)}.${wanted}`;
      await vscode.env.clipboard.writeText(figureEnvironment(figure, file));
      return `Copied a figure environment for ${file}.`;
    },
  });
}

function hasSuffix(file: string, suffix: string): boolean {
  return path.extname(file).toLowerCase() === `.${suffix}`;
}
