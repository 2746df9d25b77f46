/** Figures to the contents of named files, wherever the rendering is done. */
import { InputError } from '../model/errors';
import { formatOf, type FileFormat } from '../model/export';
import type { Figure } from '../model/figure';
import type { Notice } from '../model/notice';
import type { Rendering } from './rendering';
import type { OutputFile } from './write';

export interface FigureOutput {
  figure: Figure;
  path: string;
}

export function requireFormat(path: string): FileFormat {
  const format = formatOf(path);
  if (!format) {
    const png = /\.png$/i.test(path) ? ' PNG comes from the Export button in the editor.' : '';
    throw new InputError(
      `The name ${path} must end in .pdf, .svg, .tex or .csv, which picks its format.${png}`,
    );
  }
  return format;
}

export async function renderOutputs(
  outputs: readonly FigureOutput[],
  render: (figure: Figure, format: FileFormat) => Promise<Rendering>,
): Promise<{ files: OutputFile[]; notices: Notice[] }> {
  const files: OutputFile[] = [];
  const notices = new Map<string, Notice>();
  for (const { figure, path } of outputs) {
    const rendering = await render(figure, requireFormat(path));
    files.push({ path, content: rendering.content });
    rendering.notices.forEach((notice) => notices.set(notice.message, notice));
  }
  return { files, notices: [...notices.values()] };
}
