/** Independent readers of our output. Where one is not installed, the run says what it left out. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { findProgram } from '../../../scripts/tools/programs.mts';

function announce(present: boolean, absence: string) {
  if (!present) {
    process.stderr.write(`\nLEFT OUT: ${absence}\n`);
  }
  return present;
}

export const hasPdflatex = () =>
  announce(
    spawnSync('kpsewhich', ['pgfplots.sty']).status === 0 && !!findProgram('pdflatex'),
    'the tests that compile LaTeX, which need pdflatex and pgfplots (Debian: texlive-pictures).',
  );

export const hasPoppler = () =>
  announce(
    !!findProgram('pdftotext'),
    'the tests that read PDF files back, which need pdftotext (Debian: poppler-utils).',
  );

/** Compiles `name`.tex, and gives the errors and the complaints about lost or protruding text. */
export function latexComplaints(folder: string, name: string): string[] {
  const flags = ['-interaction=nonstopmode', '-halt-on-error', '-no-shell-escape'];
  const { status } = spawnSync('pdflatex', [...flags, `${name}.tex`], { cwd: folder });
  const log = readFileSync(path.join(folder, `${name}.log`), 'latin1');
  const complaints = log.match(/^(!.*\n.*\n.*|Missing character.*|Overfull.*)$/gm) ?? [];
  return status === 0 ? complaints : [`exit ${status}`, ...complaints];
}

export function poppler(tool: string, ...args: string[]): Buffer {
  const { stdout, stderr, status } = spawnSync(tool, args, { maxBuffer: 2 ** 26 });
  if (status !== 0 || stderr.length > 0) {
    throw new Error(`${tool} objects: ${stderr}`);
  }
  return stdout;
}

/** The first page in shades of grey, at 144 dpi. */
export function rasterise(file: string) {
  const image = poppler('pdftoppm', '-gray', '-r', '144', '-l', '1', file);
  const [width, height] = image.toString('latin1', 3, 20).split(/\s/).map(Number);
  const pixels = image.subarray(image.length - width * height);
  /** The darkest pixel within half a point of a position in points. */
  return (x: number, y: number) =>
    Math.min(
      ...[-1, 0, 1].flatMap((down) =>
        [-1, 0, 1].map(
          (across) => pixels[(Math.round(2 * y) + down) * width + Math.round(2 * x) + across],
        ),
      ),
    );
}
