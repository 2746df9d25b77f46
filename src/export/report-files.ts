/** A report as files: the document, and its first figure beside it. */
import path from 'node:path';
import type { Notice } from '../model/core/notice';
import { type Report, reportMarkdown } from '../model/core/report';
import { safeName } from './latex';
import type { Output } from './outputs';

export function isReportFile(file: string): boolean {
  return /\.(md|tex)$/i.test(file);
}

/** LaTeX with a PDF for a .tex file, else Markdown with an SVG. `inWords` words a notice. */
export function reportOutputs(file: string, inWords: (notice: Notice) => string): Output<Report>[] {
  const { dir, name, ext } = path.parse(file);
  const isLatex = ext.toLowerCase() === '.tex';
  const figureFile = `${safeName(name)}-figure.${isLatex ? 'pdf' : 'svg'}`;

  async function text(report: Report): Promise<string> {
    const write = isLatex ? (await import('./formats/report-latex')).reportLatex : reportMarkdown;
    return write(report, inWords, figureFile);
  }
  return [
    { path: file, text },
    { path: path.join(dir, figureFile), figure: ({ figures }) => figures[0] },
  ];
}
