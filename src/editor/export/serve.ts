/** Answers the Export control of every figure in a view. */
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { figureEnvironment, safeName } from '../../export/latex';
import { declareOutputs, type Output } from '../../export/outputs';
import { InputError } from '../../model/core/errors';
import { type ExportFormat, type ExportProtocol, FORMAT_NAMES } from '../../model/figure/export';
import type { Figure } from '../../model/figure/figure';
import type { Host } from '../host';
import type { View } from '../view';
import { chooseFile, editorOptions, folderOf, savedMessage, type SavePlace } from './save';

export interface ExportPlace extends SavePlace {
  /** The absolute paths that an experiment file gives a figure, for Copy LaTeX to name. */
  outputsOf?(figureId: string): readonly string[];
  /** Whether one of those files holds what the experiment now says. */
  isUpToDate?(output: string): boolean;
}

/** A file, and the figure as it was when it was saved there. */
interface Saved {
  file: string;
  figure: Figure;
}

export function serveExports(host: Host, view: View, place: () => ExportPlace = () => ({})): void {
  /** Newest first. */
  let saved: Saved[] = [];

  /** Asks where, writes the output that `outputFor` gives, and says what was done. */
  async function save(
    figure: Figure,
    format: ExportFormat,
    outputFor: (file: string) => Output<void>,
    signal: AbortSignal,
  ): Promise<string> {
    const earlier = saved.find((each) => each.figure.id === figure.id);
    const name = earlier?.file.replace(/\w+$/, format) ?? `${safeName(figure.id)}.${format}`;
    const file = await chooseFile(name, place().near);
    if (file === undefined) {
      return '';
    }
    const options = { ...editorOptions(host, place().inputs, signal), sidecar: false };
    const write = await declareOutputs([{ ...outputFor(file), chosen: true }], options);
    const notes = (await write()).notices.map(({ message }) => message);
    saved = [{ file, figure }, ...saved.filter((other) => other.file !== file)];
    return [savedMessage(file), ...notes].join(' ');
  }

  /** The file that holds this very figure, if one does. An older one must not get its caption. */
  function fileOf(figure: Figure, suffix: string): Saved | undefined {
    const own = saved.find((each) => each.figure.id === figure.id && hasSuffix(each.file, suffix));
    if (own && isDeepStrictEqual({ ...own.figure, size: null }, { ...figure, size: null })) {
      return own;
    }
    const file = place()
      .outputsOf?.(figure.id)
      .find((output) => hasSuffix(output, suffix));
    if (own && !file) {
      throw new InputError(
        `Nothing was copied: ${path.basename(own.file)} holds an earlier version of this figure. Save it again first.`,
        { code: 'not-current' },
      );
    }
    return file === undefined ? undefined : { file, figure };
  }

  view.serve<ExportProtocol>({
    exportFigure: ({ figure, format }, { signal }) =>
      save(figure, format, (file) => ({ path: file, figure: () => figure }), signal),

    exportImage: ({ figure, png }, { signal }) =>
      save(figure, 'png', (file) => pngOutput(file, png), signal),

    async copyLatex({ figure, format }) {
      // LaTeX cannot include SVG or CSV.
      const suffix = format === 'tex' || format === 'png' ? format : 'pdf';
      const known = fileOf(figure, suffix);
      const name = known
        ? nameInLatex(known.file, place().near)
        : `${safeName(figure.id)}.${suffix}`;
      await vscode.env.clipboard.writeText(figureEnvironment(known?.figure ?? figure, name));
      const copied = `Copied a figure environment for ${name}.`;
      if (!known) {
        return `${copied} Now save the figure as ${FORMAT_NAMES[suffix]} under that name.`;
      }
      const isBehind = !saved.includes(known) && place().isUpToDate?.(known.file) === false;
      return isBehind ? `${copied} That file does not hold this figure yet: press Update.` : copied;
    },
  });
}

function nameInLatex(file: string, near: vscode.Uri | undefined): string {
  const folder = folderOf(near)?.fsPath ?? path.dirname(file);
  return path.relative(folder, file).replaceAll(path.sep, '/');
}

function pngOutput(file: string, png: Uint8Array): Output<void> {
  if (!hasSuffix(file, 'png')) {
    throw new InputError(`The name ${file} must end in .png, or choose another format.`);
  }
  return { path: file, text: () => png };
}

function hasSuffix(file: string, suffix: string): boolean {
  return path.extname(file).toLowerCase() === `.${suffix}`;
}
