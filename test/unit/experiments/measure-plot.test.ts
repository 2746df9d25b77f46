import { describe, expect, it } from 'vitest';
import { legendsOf } from '../../../src/chart/legend';
import { checkExperiment } from '../../../src/experiments/spec/parse';
import { renderCsv } from '../../../src/export/formats/figure-csv';
import { plotFigure } from '../../../src/figures/experiment';
import { plainText } from '../../../src/model/figure/label';
import { layoutFaults } from '../chart/layout-faults';
import { simulate } from './support';

const BASE = {
  design: { n: 30, p: 20 },
  signal: { k: 2, effects: [{ value: 4 }] },
  methods: ['lasso', 'marginal'],
  replicates: 5,
  sweep: { 'signal.k': [6, 2, 4], sigma: [0, 1] },
};
const MEASURE = 'fdpAtTpp:0.8';
const PLOT = { kind: 'measure', measure: MEASURE, facet: ['sigma'] };

async function drawn(plot, keys = {}) {
  const { plan, findings, report } = await simulate({ ...BASE, ...keys, plots: [plot] });
  const runOf = (name, k, sigma) =>
    findings.find(
      ({ method, swept }) =>
        method.name === name && swept['signal.k'] === k && swept.sigma === sigma,
    ).run;
  const redraw = () => plotFigure(plan.experiment.plots[0], plan.experiment, findings);
  return { figure: (await report()).figures[0], runOf, redraw };
}

const pointsOf = ({ series }, name) =>
  series.find((one) => one.kind === 'points' && one.name === name);

function expectMean(points, at, values) {
  const mean = values.reduce((a, b) => a + b) / values.length;
  const variance =
    values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
  const error = Math.sqrt(variance / values.length);
  expect([points.low[at], points.y[at], points.high[at]]).toEqual(
    [mean - error, mean, mean + error].map((value) => expect.closeTo(value, 12)),
  );
}

describe('a measure plot', () => {
  it('has each mean and standard error at its swept value, once in the CSV', async () => {
    const { figure, runOf } = await drawn(PLOT);
    const points = pointsOf(figure.panels[1], 'Marginal regression');
    expect(points.x).toEqual([2, 4, 6]);
    points.x.forEach((k, at) => expectMean(points, at, runOf('marginal', k, 1).records[MEASURE]));
    const [header, ...rows] = renderCsv(figure).trim().split(/\r?\n/);
    expect(header).toBe('sigma,panel,series,signal.k,fdpAtTpp:0.8,low,high');
    expect(rows).toHaveLength(12);
    expect(layoutFaults(figure)).toEqual([]);
  });

  it('pairs differences by replicate, and draws the reference at 0', async () => {
    const { figure, runOf } = await drawn({ ...PLOT, reference: 'lasso' });
    const [own, lasso] = ['marginal', 'lasso'].map((name) => runOf(name, 6, 1).records[MEASURE]);
    const differences = own.map((value, at) => value - lasso[at]);
    expectMean(pointsOf(figure.panels[1], 'Marginal regression'), 2, differences);
    expect(figure.panels[1].rules).toMatchObject([{ axis: 'y', value: 0, colour: 0 }]);
  });

  it('keeps bounds and conditional means off a method’s line and out of its markers', async () => {
    const { runOf, redraw } = await drawn(PLOT);
    const [cut, short] = [runOf('lasso', 4, 1), runOf('lasso', 6, 1)];
    cut.records[MEASURE] = [null, 0.5, 0.5, 0.5, 0.5];
    cut.cuts = [{ replicate: 0, reason: 'min-lambda', bounds: { [MEASURE]: [0, 1] } }];
    short.records[MEASURE] = [null, null, 0.25, 0.25, 0.25];
    const { panels } = redraw();
    const own = panels[1].series.filter(({ name }) => name === 'Lasso');
    expect(new Set(own.flatMap(({ x }) => x))).toEqual(new Set([2]));
    expect(pointsOf(panels[1], 'Lasso, at least')).toMatchObject({
      x: [4],
      low: [0.4],
      high: [0.6],
      marker: 'cap',
    });
    expect(pointsOf(panels[1], 'Lasso, only the 3 of 5 replicates that get there')).toMatchObject({
      x: [6],
      y: [0.25],
      marker: 'cross',
    });
    const legend = legendsOf(panels).shared.map(({ label }) => plainText(label));
    expect(legend.join()).toMatch(/only the replicates that get there.*Bounds on the mean/);
  });

  it('rescales its axis, and drops no mean of 0 from a logarithmic one', async () => {
    const plot = { ...PLOT, rescale: 'k-log-p-over-n', log: 'both' };
    const { figure } = await drawn(plot, { sweep: { 'signal.k': [1, 2], sigma: [0, 1] } });
    const [panel] = figure.panels;
    expect(pointsOf(panel, 'Lasso').x).toEqual([1, 2].map((k) => (k * Math.log(20)) / 30));
    expect(pointsOf(panel, 'Lasso').y[0]).toBe(0);
    expect([panel.x.scale, panel.y.scale]).toEqual(['log', undefined]);
    expect(figure.description).toContain('The vertical axis is linear');
  });

  it('goes by case where nothing is swept', async () => {
    const cases = [{ label: 'quiet' }, { label: 'loud', sigma: 3 }];
    const { figure } = await drawn(
      { kind: 'measure', measure: MEASURE },
      { sweep: undefined, cases },
    );
    expect(figure.panels[0].x.categories).toEqual(['quiet', 'loud']);
    expect(figure.panels[0].series.map(({ kind, x }) => [kind, x])).toEqual(
      Array(2).fill(['points', [0, 1]]),
    );
  });

  it('makes a row of facets of each of its panels, with that row’s own scale', async () => {
    const panels = [MEASURE, 'trueAtFdp:0.2'].map((measure) => ({ kind: 'measure', measure }));
    const { figure } = await drawn({ panels, facet: ['sigma'] });
    const [a, b, c, d] = figure.panels.map(({ y }) => y.max);
    expect([figure.columns, a === b, c === d, a < c]).toEqual([2, true, true, true]);
    expect(layoutFaults(figure)).toEqual([]);
  });

  it.each([
    [{ measure: undefined }, /needs a "measure"/],
    [{ measure: 'fdpAtTp:0.8' }, /Did you mean "fdpAtTpp"/],
    [{ measure: 'bicFdp' }, /needs a method that is "l0"/],
    [{ against: 'k' }, /Did you mean "signal.k"/],
    [{ against: 'sigma' }, /both the axis and a facet/],
    [{ facet: ['sigma', 'signal.k'] }, /needs an axis/],
    [{ facet: undefined, against: 'sigma', log: 'x' }, /no place for sigma 0/],
    [{ rescale: 'delta' }, /does not change with "signal.k"/],
    [{ log: 'y', yRange: [0, 1] }, /must start above 0/],
    [{ reference: 'mcp' }, /must be among the methods/],
    [{ reference: 'lasso', methods: ['marginal'] }, /must be among the plot’s "methods"/],
  ])('refuses %j', (keys, message) => {
    const text = JSON.stringify({ ...BASE, plots: [{ ...PLOT, ...keys }] });
    expect(checkExperiment({ text }).problems[0].message).toMatch(message);
  });
});
