import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { layOutPage } from '../../../src/chart/page';
import { textWidth } from '../../../src/export/formats/fonts';
import { figureEnvironment } from '../../../src/export/latex';
import { render } from '../../../src/export/render';
import { texLabel } from '../../../src/export/formats/tex-text';
import { measureTex } from '../../../src/export/formats/tikz';
import { parseLabel } from '../../../src/model/figure/label';
import { ACCENTS, ALIASES, SYMBOLS, WORDS } from '../../../src/model/figure/math-symbols';
import { scratchFolder } from '../../support/files';
import { hasPdflatex, hasPoppler, latexComplaints, poppler, rasterise } from './programs';
import { AWKWARD_NAMES, coefficientPaths, everyKind, figureOf, line, manyPaths } from './samples';

/** The page's top left corner is the first figure's. */
async function compile(body: string, figures = {}) {
  const files = {
    'paper.tex': `\\documentclass{article}\\usepackage{pgfplots}\\pagestyle{empty}
      \\hoffset=-1in\\voffset=-1in\\oddsidemargin=0pt\\topmargin=0pt\\headheight=0pt\\headsep=0pt
      \\textwidth=200mm\\parindent=0pt\\begin{document}${body}\\end{document}`,
  };
  for (const [name, figure] of Object.entries(figures)) {
    files[`${name}.tex`] = new Uint8Array((await render(figure, 'tex')).content);
  }
  const folder = scratchFolder(files);
  expect(latexComplaints(folder, 'paper')).toEqual([]);
  return path.join(folder, 'paper.pdf');
}

describe('LaTeX text', () => {
  it('has real mathematics, and names that only typeset', () => {
    expect(texLabel(parseLabel('IL_6 at $λ \\le 50%$'))).toBe('IL\\_6 at $\\lambda\\le50\\%$');
    expect(texLabel('\\input{x} --é')).toBe("\\textbackslash{}input\\{x\\} -{}-\\'{e}");
    expect(texLabel([{ math: '\\input{x}' }])).toBe('\\textbackslash{}input\\{x\\}');
  });

  it('makes a figure environment that suits the file and its width', () => {
    const figure = figureOf({}, { id: 'early', caption: parseLabel('100% of $n = 5$.') });
    expect(figureEnvironment(figure, 'figures/early.pdf')).toMatch(
      /^\\begin\{figure\}.*\n.*\n {2}\\includegraphics\{figures\/early\.pdf\}.*\n {2}\\caption\{100\\% of \$n=5\$\.\}\n {2}\\label\{fig:early\}/,
    );
    const wide = figureEnvironment({ ...figure, size: { width: 'two-column' } }, 'a.tex');
    expect(wide).toMatch(/^\\begin\{figure\*\}[^]*\\input\{a\.tex\}/);
    expect(() => figureEnvironment(figure, 'a}\\input{b.tex')).toThrow(/Rename/);
  });

  it('refuses a figure that pdflatex has no room for', async () => {
    const figure = { ...manyPaths(700, 400), size: { width: 'two-column' } };
    await expect(render(figure, 'tex')).rejects.toThrow(/pdflatex has room for.*PDF/);
  });
});

describe.runIf(hasPdflatex())('pdflatex', () => {
  it('compiles every kind of mark, and 100 long paths, in the environments that we copy', async () => {
    const figures = {
      kinds: { ...everyKind(), caption: AWKWARD_NAMES.join(' ') },
      paths: { ...manyPaths(100, 400), size: { width: 'two-column' } },
      names: coefficientPaths(AWKWARD_NAMES),
      empty: figureOf({ x: { label: '', integer: true, min: 0.2, max: 0.8 } }),
    };
    const environments = Object.keys(figures).map((id) =>
      figureEnvironment({ ...figures[id], id }, `${id}.tex`),
    );
    await compile(environments.join(''), figures);
  });

  it('compiles any name and any formula', async () => {
    const commands = [SYMBOLS, WORDS, ACCENTS, ALIASES].flatMap((table) => [...table.keys()]);
    const tokens = fc.constantFrom(...commands, ..."_^{}{}_^ax2'-", '\\sqrt', '\\mathbf');
    const formulas = fc.sample(fc.array(tokens, { maxLength: 5 }), { seed: 1, numRuns: 3000 });
    const characters = Array.from({ length: 0x2300 }, (_, code) => String.fromCodePoint(code));
    const labels = [
      ...characters,
      ...fc.sample(fc.string({ unit: 'binary-ascii' }), { seed: 1, numRuns: 300 }),
      ...commands.map((command) => [{ math: `${command} x` }]),
      ...formulas.map((list) => [{ math: list.join(' ') }]),
    ];
    await compile(labels.map((label) => `x${texLabel(label)}\\par\n`).join(''));
  });

  describe.runIf(hasPoppler())('output read back', () => {
    it('shows names as typed, in outline fonts', async () => {
      const series = AWKWARD_NAMES.map((name) => line(name, [0], [0], { legend: name }));
      const file = await compile('\\input{a}', { a: figureOf({ series }) });
      const words = poppler('pdftotext', file, '-').toString();
      for (const name of ['50%', '\\input{x}', '<b>&"a"', 'a--b']) {
        expect(words).toContain(name);
      }
      expect(poppler('pdffonts', file).toString()).not.toContain('Type 3');
    });

    it('puts points where the axes say, in any units, as the PDF does', async () => {
      const axes = [
        { min: 0, max: 3e-12 },
        { min: -7e12, max: 1e11, reversed: true },
        { min: 1e9, max: 1e9 + 1 },
        { min: 1e-9, max: 45.2, scale: 'log', reversed: true },
        { min: 3e-15, max: 3.1e-15, scale: 'log' },
      ];
      const at = ({ min, max, scale }, share) =>
        scale ? min * (max / min) ** share : min + share * (max - min);
      const panels = axes.map((axis) => ({
        x: { label: 'x', ...axis },
        y: { label: 'y', ...axis },
        series: [
          {
            kind: 'points',
            name: 'p',
            colour: 'ink',
            size: 'small',
            x: [at(axis, 0.3)],
            y: [at(axis, 0.8)],
          },
        ],
      }));
      const figure = figureOf({}, { panels, columns: 3 });
      const pdf = path.join(
        scratchFolder({ 'a.pdf': new Uint8Array((await render(figure, 'pdf')).content) }),
        'a.pdf',
      );
      const files = [
        [await compile('\\input{a}', { a: figure }), measureTex],
        [pdf, textWidth],
      ];

      for (const [file, measure] of files) {
        const shade = rasterise(file);
        layOutPage(figure, measure).panels.forEach(({ frame: { box } }, i) => {
          const [across, up] = axes[i].reversed ? [0.7, 0.2] : [0.3, 0.8];
          const x = box.left + across * (box.right - box.left);
          const y = box.bottom - up * (box.bottom - box.top);
          expect([shade(x, y), shade(box.left, y)].map((grey) => grey < 140)).toEqual([true, true]);
          expect([shade(x + 4, y), shade(x, y + 4)]).toEqual([255, 255]);
        });
      }
    });
  });
});
