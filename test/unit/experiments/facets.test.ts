import { describe, expect, it } from 'vitest';
import { legendsOf, lookOf } from '../../../src/chart/legend';
import { layOutPage } from '../../../src/chart/page';
import { sweptKeysAt } from '../../../src/experiments/spec/completion';
import { checkExperiment } from '../../../src/experiments/spec/parse';
import { renderCsv } from '../../../src/export/formats/figure-csv';
import { textWidth } from '../../../src/export/formats/fonts';
import { arrange } from '../../../src/model/figure/facets';
import { plainText } from '../../../src/model/figure/label';
import { layoutFaults } from '../chart/layout-faults';
import { simulate } from './support';

const BASE = {
  design: { kind: 'ar1', n: 20, p: 16, rho: 0 },
  signal: { k: 2, effects: [{ value: 8 }] },
  methods: ['lasso', 'marginal', 'elastic-net'],
  replicates: 3,
};
const SWEEP = { 'signal.k': [2, 4], 'design.rho': [0, 0.4, 0.8] };
const BOTH = Object.keys(SWEEP);
const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

const reportOf = async (keys) => (await simulate({ ...BASE, ...keys })).report();
const figuresOf = async (keys) => (await reportOf(keys)).figures;
const checked = (keys) => checkExperiment({ text: JSON.stringify({ ...BASE, ...keys }) });
const text = (label) => plainText(label ?? '');
const numbersOf = ({ series }) =>
  series.map(({ name, x, y, low, high }) => [
    name,
    ...[x, y, low, high].map((v) => [...(v ?? [])]),
  ]);
const linesOf = ({ series }) =>
  series.filter(
    ({ kind, legend, colour }) => kind === 'line' && legend && typeof colour === 'number',
  );

describe('facets', () => {
  const grid = figuresOf({ sweep: SWEEP, plots: [{ kind: 'mean-fdp', facet: BOTH }] });

  it('hold what each setting gives when run alone, its theory included', async () => {
    const [{ panels }] = await grid;
    const settings = SWEEP['signal.k'].flatMap((k) =>
      SWEEP['design.rho'].map((rho) => ({ k, rho })),
    );
    expect(panels).toHaveLength(settings.length);
    for (const [at, { k, rho }] of settings.entries()) {
      const [alone] = await figuresOf({
        design: { ...BASE.design, rho },
        signal: { ...BASE.signal, k },
        plots: [{ kind: 'mean-fdp' }],
      });
      expect(numbersOf(panels[at])).toEqual(numbersOf(alone.panels[0]));
      expect(panels[at].y.max).toBeGreaterThanOrEqual(alone.panels[0].y.max);
    }
  });

  it('share their limits and a legend, and say each heading and number once', async () => {
    const [{ panels, columns }] = await grid;
    expect(new Set(panels.map(({ x, y }) => [x.min, x.max, y.min, y.max].join())).size).toBe(1);
    const legends = legendsOf(panels);
    expect(legends.own.flat()).toEqual([]);
    expect(legends.shared.slice(0, 3).map(({ label }) => text(label))).toEqual([
      'Lasso',
      'Marginal regression',
      'Elastic net',
    ]);
    const table = arrange(panels, columns);
    const each = (read) => table.panels.map(read).join('|');
    expect(each(({ letter }) => letter)).toBe('a|b|c|d|e|f');
    expect(each(({ title }) => text(title))).toBe('ρ = 0|ρ = 0.4|ρ = 0.8|||');
    expect(each(({ sideTitle }) => text(sideTitle))).toBe('||k = 2|||k = 4');
    expect(each(({ x, y }) => (x.isBare ? '' : 'x') + (y.isBare ? '' : 'y'))).toBe('y|||xy|x|x');
    expect(text(table.yLabel)).toBe('Mean FDP');
  });

  it('have whole titles where their rows wrap', async () => {
    const [{ panels }] = await grid;
    const wrapped = arrange(panels, 4).panels;
    expect(text(wrapped[4].title)).toBe('k = 4, ρ = 0.4');
    expect(wrapped.map(({ x }) => x.isBare)).toEqual([true, true, false, false, false, false]);
  });

  it('are columns of the CSV', async () => {
    const rows = renderCsv((await grid)[0])
      .trim()
      .split(/\r?\n/);
    expect(rows[0]).toMatch(/^signal\.k,design\.rho,panel,series,TPP,FDP/);
    expect(rows.at(-1)).toMatch(/^4,0\.8,f,/);
  });

  const long = 'Strong signals among columns that are correlated in long blocks';
  it.each([
    [3, { sweep: { sigma: upTo(3) } }, ['sigma']],
    [3, { sweep: { sigma: upTo(7) } }, ['sigma']],
    [4, { sweep: { sigma: upTo(2), 'signal.k': upTo(8) } }, ['sigma', 'signal.k']],
    [2, { sweep: { sigma: upTo(6), 'signal.k': upTo(2) } }, ['sigma', 'signal.k']],
    [5, { sweep: { sigma: upTo(5), 'signal.k': upTo(5) } }, ['sigma', 'signal.k']],
    [3, { cases: [{ label: long }, { label: 'b', sigma: 2 }] }, ['case', 'method']],
    [2, { cases: [{ label: long }, { label: 'b', sigma: 2 }] }, ['method', 'case']],
  ])('fit a journal’s page in %i columns: %j', async (columns, keys, facet) => {
    const [figure] = await figuresOf({ ...keys, plots: [{ kind: 'paths', theory: false, facet }] });
    expect(figure.columns).toBe(columns);
    expect(layoutFaults(figure)).toEqual([]);
    expect((layOutPage(figure, textWidth).height * 25.4) / 72).toBeLessThan(215);
  });

  it('by one method’s option show the other methods in every panel', async () => {
    const [{ panels }] = await figuresOf({
      sweep: { 'methods.2.ridge': [0.1, 1] },
      plots: [{ kind: 'mean-fdp', facet: ['methods.2.ridge'] }],
    });
    for (const panel of panels) {
      expect(
        linesOf(panel)
          .map(({ name }) => name)
          .sort(),
      ).toEqual(['Elastic net', 'Lasso', 'Marginal regression']);
    }
    expect(panels).toHaveLength(2);
  });

  it('leave out a combination that a case is not swept through', async () => {
    const [{ panels }] = await figuresOf({
      cases: [{ label: 'usual' }, { label: 'noiseless', sigma: 0 }],
      sweep: { sigma: [1, 2] },
      plots: [{ kind: 'full-power', facet: ['case', 'sigma'] }],
    });
    expect(arrange(panels, 3).panels.map(({ title }) => text(title))).toEqual([
      'usual, σ = 1',
      'usual, σ = 2',
      'noiseless, σ = 0',
    ]);
  });

  it.each([
    [{ facet: ['rho'] }, /"rho" is not a key of the "sweep". Did you mean "design.rho"/],
    [{ facet: ['case'] }, /has no "cases"/],
    [{ facet: ['signal.k', 'signal.k'] }, /listed twice/],
    [{ facet: [...BOTH, 'sigma'] }, /make 30 panels, and a page has room for 25/],
    [{ kind: undefined, panels: [{ kind: 'paths', facet: BOTH }] }, /Move it up/],
  ])('refuse %j', (plot, message) => {
    const sweep = { ...SWEEP, sigma: upTo(5) };
    const { problems } = checked({ sweep, plots: [{ kind: 'paths', ...plot }] });
    expect(problems).toMatchObject([
      { message: expect.stringMatching(message), beyondSchema: true },
    ]);
  });

  it('are suggested for a plot with too many curves', async () => {
    const { notices } = await reportOf({ sweep: SWEEP, plots: [{ kind: 'mean-fdp' }] });
    expect(notices.find(({ code }) => code === 'crowded-plot').message).toContain(
      '18 curves on one axis. "facet": ["signal.k", "design.rho"]',
    );
  });

  it.each([
    ['"facet": [|]', BOTH],
    ['"facet": ["signal.k", "de|"]', ['design.rho']],
    ['"facet": ["design.rho"], "against": |', ['signal.k']],
    ['"title": "|"', undefined],
  ])('are completed at %s', (typed, keys) => {
    const file = `{ "sweep": ${JSON.stringify(SWEEP)}, "plots": [{ ${typed} }] }`;
    expect(sweptKeysAt(file.replace('|', ''), file.indexOf('|'))?.keys).toEqual(keys);
  });
});

it('keeps a method’s colour and dash in every figure of a file', async () => {
  const figures = await figuresOf({
    cases: [{ label: 'all' }, { label: 'some', sigma: 2, methods: ['elastic-net', 'lasso'] }],
    plots: [
      { id: 'whole', kind: 'mean-fdp', cases: ['all'] },
      { id: 'picked', kind: 'paths', cases: ['all'], methods: ['elastic-net'] },
      { id: 'case', kind: 'mean-fdp', cases: ['some'] },
      { id: 'facets', kind: 'mean-fdp', facet: ['case'] },
      { id: 'together', kind: 'mean-fdp' },
    ],
  });
  const looks = figures
    .flatMap(({ panels }) => panels.flatMap(linesOf))
    .map(({ name, colour, dash }) => `${name.split(',')[0]}: ${colour} ${dash}`);
  expect([...new Set(looks)]).toEqual([
    'Lasso: 0 solid',
    'Marginal regression: 1 dash-dot',
    'Elastic net: 2 long-dash',
  ]);
  const withoutColour = linesOf(figures[4].panels[0]).map(
    ({ dash, marker }) => `${dash} ${marker}`,
  );
  expect(new Set(withoutColour).size).toBe(5);
});

describe('a method in two settings', () => {
  const sweep = { 'signal.k': [2, 4], 'design.rho': [0.2, 0.4] };
  const methods = ['lasso', 'elastic-net'];
  const colourOf = (name) => (name.startsWith('Lasso') ? 0 : 1);

  it.each(['first-false', 'full-power', 'first-false-rank', 'cross-validation'])(
    'keeps its colour in a %s plot, and each series has its own look',
    async (kind) => {
      const plots = [{ kind, facet: ['design.rho'], theory: false }];
      const swept = kind === 'first-false-rank' ? { ...sweep, sigma: [1, 2] } : sweep;
      const [{ panels }] = await figuresOf({ methods, sweep: swept, plots });
      const { shared } = legendsOf(panels);
      expect(shared).toHaveLength(kind === 'cross-validation' ? 8 : 4);
      expect(shared.map(({ marks }) => marks[0].colour)).toEqual(
        shared.map(({ label }) => colourOf(text(label))),
      );
      expect(new Set(shared.map(lookOf)).size).toBe(shared.length);
    },
  );

  it('keeps it in a panel of its own, where the legend names each setting once', async () => {
    const plots = [{ kind: 'mean-fdp', facet: ['method'], theory: false }];
    const [{ panels }] = await figuresOf({ methods, sweep: { sigma: [0.1, 0.2] }, plots });
    const curves = panels.map(({ series }) =>
      series
        .filter(({ kind, x }) => kind === 'line' && x.length > 0)
        .map(({ colour, dash, marker }) => `${colour} ${dash} ${marker}`),
    );
    expect(curves).toEqual([
      ['0 solid circle', '0 solid triangle'],
      ['1 dash-dot circle', '1 dash-dot triangle'],
    ]);
    const keys = legendsOf(panels).shared.map(({ label, marks }) => [text(label), marks[0].colour]);
    expect(keys).toEqual([
      ['σ = 0.1', 'ink'],
      ['σ = 0.2', 'ink'],
    ]);
  });

  it('keeps it as the only method of its case', async () => {
    const cases = methods.map((method) => ({ label: method, methods: [method] }));
    const plots = [{ kind: 'mean-fdp', cases: ['elastic-net'] }];
    const [{ panels }] = await figuresOf({ cases, sweep: { sigma: [1, 2] }, plots });
    expect(linesOf(panels[0]).map(({ colour }) => colour)).toEqual([1, 1]);
  });
});

it('says when even facets leave a panel crowded', async () => {
  const plots = [{ kind: 'mean-fdp', facet: ['method'], theory: false }];
  const noticeFor = async (count) => {
    const keys = { methods: ['lasso'], sweep: { sigma: upTo(count) }, replicates: 1, plots };
    return (await reportOf(keys)).notices.find(({ code }) => code === 'crowded-plot')?.message;
  };
  expect(await noticeFor(10)).toBeUndefined();
  expect(await noticeFor(11)).toContain('11 curves on one axis. "facet": ["sigma"]');
  expect(await noticeFor(26)).toContain('26 curves on one axis. No facets');
});

it('labels the predicted path where the noise is not Gaussian', async () => {
  const keys = { methods: ['lasso'], noise: { kind: 't', df: 3 }, plots: [{ kind: 'mean-fdp' }] };
  const [{ panels }] = await figuresOf(keys);
  expect(panels[0].series.map(({ legend }) => text(legend)).join()).toContain('for Gaussian noise');
});

describe('a sweep that lists no plots', () => {
  const plotsOf = (keys) =>
    Object.fromEntries(
      checked(keys).experiment.plots.map(({ id, panels }) => [id, panels[0].facet]),
    );

  it('gets a panel for each setting, with the methods together', () => {
    expect(plotsOf({ sweep: SWEEP })).toEqual({
      'mean-fdp': BOTH,
      'first-false-rank': ['design.rho'],
    });
  });

  it('keeps a few curves on one axis', () => {
    const plots = plotsOf({ methods: ['lasso'], sweep: { 'signal.k': upTo(4) } });
    expect(Object.keys(plots)).toEqual([
      'mean-fdp',
      'paths',
      'first-false',
      'full-power',
      'first-false-rank',
    ]);
    expect(Object.values(plots).filter(Boolean)).toEqual([]);
  });

  it('goes without a plot that no page could hold', () => {
    expect(plotsOf({ sweep: { sigma: upTo(40) } })).toEqual({ 'first-false-rank': undefined });
  });
});
