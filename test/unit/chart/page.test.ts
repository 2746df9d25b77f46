import { describe, expect, it } from 'vitest';
import { withDistinctDashes } from '../../../src/chart/greyscale';
import { legendsOf } from '../../../src/chart/legend';
import { layOutPage } from '../../../src/chart/page';
import { textWidth } from '../../../src/export/formats/fonts';
import { plainText } from '../../../src/model/figure/label';
import { coefficientPaths, everyKind, figureOf, line, manyPaths } from '../export/samples';
import { layoutFaults } from './layout-faults';

const names = (count: number, stem: string) => Array.from({ length: count }, (_, i) => stem + i);
const named = (legend: string, colour: number, rest = {}) =>
  line(legend, [0, 1], [0, colour], { legend, colour, ...rest });

const LONG = 'A label that goes on for so long that no single line of a column could hold it';
const FIGURES = {
  'every kind of mark': everyKind(),
  'many paths': manyPaths(5),
  'crowded end labels': coefficientPaths(names(200, 'a_very_long_name_of_a_probe_set_')),
  'long labels': figureOf(
    { x: { label: LONG }, y: { label: LONG }, series: [named(LONG, 0), named('x'.repeat(300), 1)] },
    { title: LONG },
  ),
  'many categories': figureOf({
    x: { label: 'x', categories: names(300, 'variable ') },
    y: { label: 'y', categories: names(300, LONG) },
  }),
  'huge numbers': figureOf({ series: [line('a', [-3e12, -1e12], [1e9, 1e9 + 1])] }),
};

describe.each(['one-column', '120mm', 'two-column'])('a page of width %s', (width) => {
  it.each(Object.keys(FIGURES))('has no clipped, colliding or tiny text with %s', (name) => {
    expect(layoutFaults({ ...FIGURES[name], size: { width } })).toEqual([]);
  });
});

describe('a page', () => {
  it('has the stated size, and frames of one size', () => {
    const page = layOutPage({ ...everyKind(), size: { width: '7in', height: '6in' } }, textWidth);
    expect([page.width, page.height]).toEqual([504, expect.closeTo(432, 9)]);
    const sizes = page.panels.map(({ frame: { box } }) =>
      [box.right - box.left, box.bottom - box.top].map((length) => length.toFixed(6)).join(),
    );
    expect(new Set(sizes).size).toBe(1);
  });

  it('says so when it is too small for its panels', () => {
    const size = { width: '175mm', height: '40mm' };
    expect(() => layOutPage({ ...everyKind(), size }, textWidth)).toThrow(/too small.*taller/);
  });
});

describe('legends', () => {
  const panelsOf = (...lists) => lists.map((series) => figureOf({ series }).panels[0]);
  const texts = (entries) => entries.map(({ label }) => plainText(label));

  it('are shared when the panels agree, and separate when they differ', () => {
    const agreeing = legendsOf(panelsOf([named('a', 0)], [named('a', 0), named('b', 1)]));
    expect(texts(agreeing.shared)).toEqual(['a', 'b']);
    const clashing = legendsOf(panelsOf([named('a', 0)], [named('b', 0)]));
    expect([clashing.shared, ...clashing.own].map(texts)).toEqual([[], ['a'], ['b']]);
  });

  it('tell lines apart without colour', () => {
    const series = [named('a', 0), named('b', 1), named('c', 2, { dash: 'dashed' }), named('d', 3)];
    const { panels } = withDistinctDashes(figureOf({ series }));
    expect(new Set(panels[0].series.map((one) => one.dash)).size).toBe(4);
    expect(panels[0].series[2].dash).toBe('dashed');
  });
});
