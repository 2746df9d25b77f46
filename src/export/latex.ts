import { InputError } from '../model/core/errors';
import type { Figure } from '../model/figure/figure';
import { lengthOf, POINTS_PER_INCH, widthOf } from '../model/figure/size';
import { texLabel } from './formats/tex-text';

/** Anything wider spans both columns of a two-column paper. */
const WIDEST_COLUMN = 3.6 * POINTS_PER_INCH;

/**
 * A figure environment for the file at `file`, a path with forward slashes. The figure is not
 * scaled, so that its text keeps its size.
 */
export function figureEnvironment(figure: Figure, file: string): string {
  const environment = lengthOf(widthOf(figure)) > WIDEST_COLUMN ? 'figure*' : 'figure';
  if (/[\\{}%#^"\p{Cc}]/u.test(file)) {
    throw new InputError(`LaTeX cannot include ${file}. Rename it without any of \\ { } % # ^ ".`);
  }
  const [command, needs] = /\.tex$/i.test(file)
    ? ['input', 'pgfplots']
    : ['includegraphics', 'graphicx'];
  return [
    `\\begin{${environment}}[tbp]`,
    '  \\centering',
    `  \\${command}{${file}}% needs \\usepackage{${needs}}`,
    `  \\caption{${texLabel(figure.caption ?? figure.description)}}`,
    `  \\label{fig:${safeName(figure.id)}}`,
    `\\end{${environment}}\n`,
  ].join('\n');
}

/** A figure's id as it may stand in a file name or a LaTeX label. */
export function safeName(id: string): string {
  return id.replace(/[^\w-]+/g, '-');
}
