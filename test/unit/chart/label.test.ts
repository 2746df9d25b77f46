import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { applyLooks, looksShape } from '../../../src/model/figure/looks';
import { parseLength } from '../../../src/model/figure/size';
import { labelRuns, parseLabel, plainText } from '../../../src/model/figure/label';
import { parseMath } from '../../../src/model/figure/math';
import { figureOf } from '../export/samples';

describe('mathematics in labels', () => {
  it.each([
    ['\\delta=0.5', 'δ = 0.5'],
    ['q^\\star(u)', 'q*(u)'],
    ['\\|\\hat\\beta\\|_1', '‖β\u0302‖₁'],
    ['\\lambda_{\\mathrm{1se}}', 'λ_1se'],
    ['-\\log \\lambda', '−log λ'],
    ['10^{-12}', '10⁻¹²'],
    ['\\sqrt{2 n}/p', '√(2n)/p'],
    ['10{,}000', '10,000'],
    ['\\text{true } k', 'true k'],
  ])('reads %s as %s', (math, text) => {
    expect(plainText([{ math }])).toBe(text);
  });

  it('slants variables, and not digits, words or capital Greek', () => {
    const slanted = labelRuns([{ math: '2x\\Phi\\mathrm{TPP}\\beta' }]).filter((run) => run.italic);
    expect(slanted.map((run) => run.text)).toEqual(['x', 'β']);
  });

  it.each(['\\input{x}', 'a^b^c', '{a', 'a}', 'x_', 'a$b', 'a#', '\\text{a_b}', '{'.repeat(9999)])(
    'takes no formula that would not simply typeset (%#)',
    (math) => expect(parseMath(math)).toBeUndefined(),
  );

  it('finds formulas between dollar signs, and leaves prices and commands as text', () => {
    expect(parseLabel('FDP at $\\lambda$')).toEqual(['FDP at ', { math: '\\lambda' }]);
    for (const text of ['from $5 to $6', '$\\input{x}$', '50% of IL_6', '$']) {
      expect(parseLabel(text)).toEqual([text]);
    }
  });

  it('reads its own TeX back as the same formula', () => {
    const tokens = ['a', 'β', '\\le', '_', '^', '{', '}', '\\hat', '\\mathrm', '2', '%', '-', ' '];
    const formulas = fc.array(fc.constantFrom(...tokens)).map((list) => list.join(''));
    const stable = fc.property(formulas, (math) => {
      const first = parseMath(math);
      fc.pre(first !== undefined);
      expect(parseMath(first.tex)?.tex).toBe(first.tex);
    });
    fc.assert(stable, { seed: 1, numRuns: 500 });
  });
});

describe("a plot's looks", () => {
  it('converts lengths to points', () => {
    expect(['2in', '50.8mm', '5.08 cm', '144pt'].map(parseLength)).toEqual(
      Array(4).fill(expect.closeTo(144, 9)),
    );
    for (const bad of ['12', '39mm', '1001mm', '3 feet', 'constructor', '']) {
      expect(parseLength(bad)).toBeUndefined();
    }
  });

  it('sets titles, labels, ranges and size, and keeps the name that the CSV uses', () => {
    const looks = { title: '', xLabel: '$u$', yRange: [0, 2], width: '9cm' };
    const figure = applyLooks(figureOf({}, { title: 'Old' }), z.object(looksShape).parse(looks));
    expect(figure).toMatchObject({ title: undefined, size: { width: '9cm' } });
    expect(figure.panels[0]).toMatchObject({
      x: { label: [{ math: 'u' }], name: 'x' },
      y: { label: 'y', min: 0, max: 2 },
    });
  });

  it('refuses a backward range, and one that a logarithmic axis cannot show', () => {
    expect(looksShape.xRange.safeParse([1, 0]).success).toBe(false);
    const figure = figureOf({ x: { label: 'λ', scale: 'log' } });
    expect(() => applyLooks(figure, { xRange: [0, 1] })).toThrow(/logarithmic/);
  });
});
