import path from 'node:path';
import { runFolds, validatePath } from '../../../src/jobs/path/cross-validate';
import { expect, it } from 'vitest';
import { inThreadRunner as runner } from '../../../src/jobs/in-thread';
import { parseMethod } from '../../../src/methods/spec';
import { example, fixture, scratchFolder } from '../../support/files';
import { gaussianTable } from '../../support/tables';

async function plot(file, { method = 'lasso', standardized = false, ...more } = {}) {
  const request = { source: { path: file }, method: parseMethod(method), store: true, ...more };
  const { stored, outline } = await runner.run('path.solve', request);
  const figure = await runner.run('pathPlot.coefficients', { path: stored, outline, standardized });
  const fitsAt = (positions) => runner.run('path.fitsAt', { path: stored, positions });
  return { outline, fitsAt, ...figure.panels[0] };
}

/** Where a line is drawn at λ, on a logarithmic axis. It is zero beyond its ends. */
function drawnAt({ x, y }, lambda) {
  const below = x.findIndex((each) => each <= lambda);
  if (below <= 0) {
    return below === 0 && x[0] === lambda ? y[0] : 0;
  }
  const share = Math.log(lambda / x[below]) / Math.log(x[below - 1] / x[below]);
  return y[below] + share * (y[below - 1] - y[below]);
}

/** The largest gap between a line and its exact coefficient, as a share of the plot's height. */
async function worstGap({ x, series, fitsAt }, key = 'value') {
  const lambdas = Array.from({ length: 97 }, (_, k) => x.max * (x.min / x.max) ** (k / 97));
  const tallest = Math.max(...series.map(({ y }) => Math.max(...y.map(Math.abs))));
  const gaps = (await fitsAt(lambdas)).map(({ lambda, coefficients }) => {
    const exact = new Map(coefficients.map((row) => [row.name, row[key]]));
    return Math.max(
      ...series.map((line) => Math.abs(drawnAt(line, lambda) - (exact.get(line.name) ?? 0))),
    );
  });
  return Math.max(...gaps) / tallest;
}

it('draws the curves between knots to well within a pixel, in both units', async () => {
  const file = example('diabetes.csv');
  expect(await worstGap(await plot(file))).toBeLessThan(3e-4);
  expect(await worstGap(await plot(file, { standardized: true }), 'standardized')).toBeLessThan(
    3e-4,
  );
  expect(await worstGap(await plot(file, { minRatio: 0.3 }))).toBeLessThan(3e-4);
});

it('puts every entry and exit at zero on its own knot', async () => {
  const { outline, series } = await plot(fixture('cases/drop_and_sign_flip.csv'));
  expect(outline.steps.some(({ left }) => left.length > 0)).toBe(true);
  for (const { lambda, entered, left } of outline.steps) {
    for (const name of [...entered, ...left]) {
      const { x, y } = series.find((line) => line.name === name);
      expect(y[x.indexOf(lambda)]).toBe(0);
    }
  }
});

it('thins a long path to a fixed budget, and names only the leading lines', async () => {
  const folder = scratchFolder({ 'wide.csv': gaussianTable(500, 900) });
  const plotted = await plot(path.join(folder, 'wide.csv'));
  const { outline, series } = plotted;

  expect(outline.steps.reduce((sum, { size }) => sum + size, 0)).toBeGreaterThan(200_000);
  expect(series.reduce((sum, { x }) => sum + x.length, 0)).toBeLessThan(30_100);
  expect(await worstGap(plotted)).toBeLessThan(2e-3);
  const named = series.filter(({ endLabel }) => endLabel).map(({ name }) => name);
  expect(named).toHaveLength(7);
  expect(named).toEqual(expect.arrayContaining(['x1', 'x2', 'x3', 'x4', 'x5']));
});

it('plots best subsets against their size, with the criteria marked', async () => {
  const { x, rules, outline } = await plot(example('diabetes.csv'), { method: 'l0' });
  expect(x).toMatchObject({ integer: true, min: 0, max: 10 });
  for (const { label, size } of outline.marks) {
    expect(rules.find(({ legend }) => legend?.includes(label)).value).toBe(size);
  }
  expect(outline.marks).toHaveLength(3);
});

it('has no lines when nothing enters', async () => {
  expect((await plot(fixture('cases/constant_y.csv'))).series).toEqual([]);
});

it('marks the λ of cross-validation, names their variables, and ends soon after them', async () => {
  const request = {
    source: { path: example('simulated.csv') },
    method: { name: 'lasso' },
    store: true,
  };
  const cv = await runFolds(runner, [runner], await runner.run('path.planFolds', request), {});
  const first = await runner.run('path.solve', request);
  const { solved, validation } = await validatePath(runner, request, first, cv, {});
  const plot = (whole) =>
    runner.run('pathPlot.coefficients', {
      path: solved.stored,
      outline: solved.outline,
      validation,
      whole,
    });

  const { panels, description } = await plot(false);
  const chosen = validation.fit1se.coefficients.map(({ name }) => name);
  const named = panels[0].series.flatMap(({ endLabel }) => endLabel ?? []);
  expect(panels[0].rules.map(({ value }) => value)).toEqual([0, cv.lambda1se, cv.lambdaMin]);
  expect(chosen).toEqual(expect.arrayContaining(named));
  expect(named).toHaveLength(Math.min(chosen.length, 14));
  chosen.forEach((name) => expect(description).toMatch(new RegExp(`\\b${name}\\b`)));
  expect(panels[0].x.min).toBeCloseTo(cv.lambdaMin / 3, 10);
  expect((await plot(true)).panels[0].x.min).toBeLessThan(solved.outline.steps.at(-1).lambda);

  const curves = await runner.run('pathPlot.curves', { outline: solved.outline, validation });
  const sizes = curves.panels[1].series[0].y;
  expect(sizes[cv.lambdas.indexOf(cv.lambdaMin)]).toBe(validation.fitMin.coefficients.length);
});
