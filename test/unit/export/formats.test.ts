import { createHash } from 'node:crypto';
import path from 'node:path';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { toCsv } from '../../../src/export/csv';
import { render } from '../../../src/export/render';
import { FILE_FORMATS } from '../../../src/model/figure/export';
import { scratchFolder } from '../../support/files';
import { hasPoppler, poppler } from './programs';
import { AWKWARD_NAMES, coefficientPaths, everyKind, figureOf, line } from './samples';

const text = async (figure, format) =>
  Buffer.from((await render(figure, format)).content).toString();

describe.each(FILE_FORMATS)('%s', (format) => {
  it('has bytes that depend on the figure alone', async () => {
    const first = await render(everyKind(), format);
    await render(coefficientPaths(AWKWARD_NAMES), format);
    const typed = everyKind();
    typed.panels.forEach((panel) =>
      panel.series.forEach((one) => (one.x = Float64Array.from(one.x))),
    );
    expect(Buffer.compare((await render(typed, format)).content, first.content)).toBe(0);
  });

  it('copes with an empty panel, an empty line and a single point', async () => {
    const series = [
      line('none', [], [], { endLabel: 'none' }),
      line('one', [1], [1], { legend: '' }),
    ];
    for (const figure of [figureOf({}), figureOf({ series, x: { label: '', scale: 'log' } })]) {
      expect(await text(figure, format)).not.toMatch(/NaN|Infinity|undefined/);
    }
  });
});

it('gives one PDF on every machine and version of Node', async () => {
  const { content } = await render(everyKind(), 'pdf');
  expect(createHash('sha256').update(content).digest('hex')).toMatchInlineSnapshot(
    `"eb61f7c0da612ec20d53c5c72523e52f2ab09522077974d29c490b9fc6140cee"`,
  );
});

describe.runIf(hasPoppler())('a PDF read back', () => {
  async function saved(figure) {
    const { content, notices } = await render(figure, 'pdf');
    return {
      file: path.join(scratchFolder({ 'a.pdf': new Uint8Array(content) }), 'a.pdf'),
      notices,
    };
  }

  it('has its size, embedded fonts, no bitmaps and real Greek', async () => {
    const { file } = await saved({ ...everyKind(), size: { width: '7in', height: '6in' } });
    expect(poppler('pdfinfo', file).toString()).toMatch(/Pages: +1\n[^]*504 x 432 pts/);
    const fonts = poppler('pdffonts', file).toString().trim().split('\n').slice(2);
    expect(fonts).toEqual(Array(2).fill(expect.stringMatching(/Arimo.*TrueType.*yes yes yes/)));
    expect(poppler('pdfimages', '-list', file).toString().trim().split('\n')).toHaveLength(2);
    expect(poppler('pdftotext', file, '-').toString()).toMatch(/δ\s*=\s*0\.5,\s*ε\s*=\s*0\.15/);
  });

  it('shows names as they are, and codes, with a notice, for what the font lacks', async () => {
    const series = AWKWARD_NAMES.map((name, colour) =>
      line(name, [0], [0], { legend: name, colour }),
    );
    const { file, notices } = await saved(figureOf({ series }));
    const words = poppler('pdftotext', file, '-').toString();
    for (const name of [
      'IL_6',
      '50%',
      '\\input{x}',
      'größe',
      'Жук',
      '__proto__',
      '<U+57FA><U+56E0>',
    ]) {
      expect(words).toContain(name);
    }
    expect(notices).toEqual([
      { code: 'missing-characters', message: expect.stringContaining('基 and 因') },
    ]);
  });
});

describe('SVG', () => {
  it('keeps names as text, and has no markup but its own', async () => {
    const hostile = '</desc><script>\0\ud800';
    const figure = {
      ...coefficientPaths([...AWKWARD_NAMES, hostile]),
      description: hostile,
      title: hostile,
    };
    const svg = await text({ ...figure, size: { width: '175mm' } }, 'svg');
    const tags = new Set([...svg.matchAll(/<(\w+)/g)].map(([, tag]) => tag));
    expect([...tags].sort()).toEqual([
      'desc',
      'polygon',
      'polyline',
      'svg',
      'text',
      'title',
      'tspan',
    ]);
    expect(svg).toContain('>&lt;b&gt;&amp;&quot;a&quot;</text>');
    expect(svg).toContain('>基因</text>');
    expect(svg).not.toMatch(/[\0\ufffd]|&(?!lt;|gt;|amp;|quot;)/);
  });
});

describe('CSV', () => {
  it('keeps every digit and name, and guards what a spreadsheet would run', () => {
    const rows = [
      ['a,"b"\nc', 0.1 + 0.2],
      ['=1+1\n', -1e-300],
      ['@x', null],
      ['e', -Infinity],
      ['f', NaN],
    ];
    expect(Papa.parse(toCsv(['name', '-value'], rows).trimEnd()).data).toEqual([
      ['name', "'-value"],
      ['a,"b"\nc', '0.30000000000000004'],
      ["'=1+1\n", '-1e-300'],
      ["'@x", ''],
      ['e', '-Inf'],
      ['f', ''],
    ]);
  });

  it('has every point of a figure, even those that thinning or the range would drop', async () => {
    const figure = figureOf({
      x: { label: [{ math: '\\lambda' }], max: 2 },
      y: { label: 'False discoveries', name: 'fdp' },
      series: [
        line('a', [1, 2, 3], [1, 2, 3]),
        { kind: 'band', name: 'a', colour: 0, x: [1], low: [0], high: [5] },
      ],
      rules: [{ axis: 'x', value: 1.5, legend: 'chosen' }],
    });
    expect(await text(figure, 'csv')).toBe(
      'series,λ,fdp,low,high\na,1,1,,\na,2,2,,\na,3,3,,\na (2),1,,0,5\nchosen,1.5,,,\n',
    );
  });

  it('names the panel and the axes in each row when panels differ', async () => {
    const { data } = Papa.parse(await text(everyKind(), 'csv'), { header: true });
    expect(data.find((row) => row.series === 'theta')).toMatchObject({
      panel: '(d) Categories',
      'x axis': 'Variable',
      x: 'IL_6',
      y: '10',
    });
  });
});
