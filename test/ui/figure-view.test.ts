/** The figure component alone in a browser, given figures that no view would produce on demand. */
import path from 'node:path';
import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser } from '../../scripts/tools/browser.mts';
import { ROOT } from '../support/files';
import { coefficientPaths, everyKind, figureOf, line } from '../unit/export/samples';

const PAGE_SCRIPT = `
  import { FigureView } from './webview/chart';
  import { Chart } from 'chart.js';
  window.Chart = Chart;
  window.seen = {};
  window.view = new FigureView(document.body, {
    zoom: true,
    onPointer: (reading) => (seen.pointer = reading && { ...reading, series: reading.series?.name }),
    onCursor: (x) => (seen.cursor = x),
  });`;

const crossing = figureOf({
  x: { label: 'x', min: 0, max: 10 },
  y: { label: 'y', min: 0, max: 100 },
  series: [line('<b>rising</b>', [0, 10], [0, 100]), line('level', [0, 10], [20, 20])],
});

let browser: Browser;
let page: Page;
let bundle: string[];
const errors: Error[] = [];

beforeAll(async () => {
  const stdin = { contents: PAGE_SCRIPT, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, outdir: 'unused' });
  bundle = outputFiles.map((file) => file.text);
  browser = await launchBrowser();
}, 60_000);
afterEach(async () => {
  await page.close();
  expect(errors.splice(0)).toEqual([]);
});
afterAll(() => browser.close());

async function open(figure, width = 900) {
  page = await browser.newPage({ viewport: { width, height: 900 } });
  page.on('pageerror', (error) => errors.push(error));
  await page.setContent('<!doctype html><body class="vscode-light" style="font: 13px sans-serif">');
  await page.evaluate('window.acquireVsCodeApi = () => ({ postMessage() {} }), 0');
  await page.addStyleTag({ path: path.join(ROOT, 'media', 'style.css') });
  await page.addStyleTag({ content: bundle[1] });
  await page.addScriptTag({ content: bundle[0] });
  await show(figure);
}

const frames = () =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
const seen = () => page.evaluate(() => window.seen);
const canvases = () => page.locator('canvas[role=img]');

async function show(figure) {
  await page.evaluate((json) => window.view.show(JSON.parse(json)), JSON.stringify(figure));
  await frames();
}

/** Moves the pointer to shares of the first canvas, and gives the reading there. */
async function point(across: number, down: number) {
  const box = await canvases().first().boundingBox();
  await page.mouse.move(box.x + across * box.width, box.y + down * box.height);
  return (await seen()).pointer;
}

async function visibleSpan() {
  const left = await point(0.3, 0.5);
  return (await point(0.7, 0.5)).x - left.x;
}

describe('a figure on screen', () => {
  it('names the nearest line as text, with its own value there', async () => {
    await open(crossing);
    expect(await point(0.5, 0.72)).toMatchObject({ series: 'level' });
    expect(await page.getByRole('tooltip').innerText()).toMatch(/^level\nx: 4\.\d+\ny: 20$/);

    expect((await point(0.52, 0.46)).series).toBe('<b>rising</b>');
    expect(await page.getByRole('tooltip').innerText()).toContain('<b>rising</b>');

    expect((await point(0.2, 0.1)).series).toBeUndefined();
    expect(await point(0.01, 0.99)).toBeUndefined();
    expect(await canvases().getAttribute('aria-label')).toBe('y against x. A sample.');
  });

  it.each([
    { min: 1e-12, max: 3.3e-12 },
    { min: -7e12, max: 1e11, reversed: true },
    { min: 1e9, max: 1e9 + 1 },
    { min: 0.037, max: 45.2, scale: 'log', reversed: true },
    { min: 3e-15, max: 4e-15, scale: 'log' },
  ])('draws the series on the scale that the axes show, for %j', async (range) => {
    const axis = { label: 'v', ...range };
    await open(figureOf({ x: axis, y: axis }));
    const { x, y } = await point(0.4, 0.3);
    const shares = await canvases().evaluate(
      (canvas, at) => {
        const { scales, width, height } = window.Chart.getChart(canvas);
        return [scales.x.getPixelForValue(at.x) / width, scales.y.getPixelForValue(at.y) / height];
      },
      { x, y },
    );
    expect(shares).toEqual([expect.closeTo(0.4, 2), expect.closeTo(0.3, 2)]);
  });

  it('zooms and pans by keyboard, and keeps the zoom until the figure is another', async () => {
    await open(crossing);
    const whole = await visibleSpan();
    await canvases().press('+');
    await show({ ...crossing, description: 'Recomputed.' });
    expect((await visibleSpan()) / whole).toBeCloseTo(1 / 1.5, 1);

    const before = await point(0.5, 0.5);
    await canvases().press('Shift+ArrowRight');
    await frames();
    expect((await point(0.5, 0.51)).x).toBeGreaterThan(before.x + 0.2);

    await page.getByRole('button', { name: 'Reset Zoom' }).click();
    await frames();
    expect(await visibleSpan()).toBeCloseTo(whole, 6);

    await canvases().press('+');
    await show({ ...crossing, id: 'another' });
    expect(await visibleSpan()).toBeCloseTo(whole, 6);
  });

  it('resets the zoom at a double click, and takes only a single one as a click', async () => {
    await open(crossing);
    const whole = await visibleSpan();
    await canvases().press('+');
    await page.locator('.figure-plot').dblclick();
    await page.waitForTimeout(700);
    expect((await seen()).cursor).toBeUndefined();
    expect(await visibleSpan()).toBeCloseTo(whole, 6);

    await canvases().press('+');
    await page.locator('.figure-plot').click();
    await expect.poll(async () => (await seen()).cursor).toBeGreaterThan(0);
  });

  it('moves the cursor by dragging and by keys, and never off the axis', async () => {
    await open(crossing);
    const { x } = await point(0.5, 0.3);
    await page.mouse.down();
    await page.mouse.up();
    expect((await seen()).cursor).toBeCloseTo(x, 1);
    await page.keyboard.press('ArrowLeft');
    expect((await seen()).cursor).toBeLessThan(x - 0.02);

    await page.mouse.down();
    await point(0.999, 0.3);
    await page.mouse.up();
    expect((await seen()).cursor).toBe(10);
  });

  it('draws once for many updates, and not at all for the pointer, with 2,000 lines', async () => {
    await open(
      coefficientPaths(
        Array.from({ length: 2000 }, (_, i) => `gene ${i}`),
        12,
      ),
    );
    const draws = async () => Number(await page.locator('figure').getAttribute('data-drawn'));
    const before = await draws();
    expect((await point(0.7, 0.6)).series).toMatch(/^gene \d+$/);
    await page.evaluate((shown) => [1, 2, 3].forEach(() => window.view.show(shown)), crossing);
    await frames();
    expect(await draws()).toBe(before + 1);
  });

  it('stacks its panels when narrow, with the legend clear of them', async () => {
    await open(everyKind(), 1000);
    const boxes = async () => Promise.all((await canvases().all()).map((one) => one.boundingBox()));
    expect(new Set((await boxes()).map((box) => box.x)).size).toBe(2);
    await page.screenshot({ path: path.join(ROOT, 'out', 'screenshots', 'figure-wide.png') });

    await page.setViewportSize({ width: 480, height: 900 });
    await frames();
    await frames();
    expect(new Set((await boxes()).map((box) => box.x)).size).toBe(1);
    const last = (await boxes())[2];
    const legend = await page.getByRole('list', { name: 'Legend' }).last().boundingBox();
    expect(legend.y).toBeGreaterThanOrEqual(last.y + last.height);
    expect(last.x + last.width).toBeLessThanOrEqual(480);
  });

  it('changes its ink with the theme', async () => {
    await open(crossing);
    const picture = () => canvases().evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const pictures = new Set([await picture()]);
    for (const theme of ['vscode-dark', 'vscode-high-contrast']) {
      await page.evaluate((name) => (document.body.className = name), theme);
      await frames();
      pictures.add(await picture());
    }
    expect(pictures.size).toBe(3);
  });
});
