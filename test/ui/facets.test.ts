import { expect, it } from 'vitest';
import { scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';

const GRID = `{
  "design": { "kind": "ar1", "n": 50, "p": 60, "rho": 0 },
  "signal": { "k": 5, "effects": [{ "value": 8 }] },
  "methods": ["lasso", "elastic-net", "marginal"],
  "replicates": 8,
  "sweep": { "signal.k": [5, 10], "design.rho": [0, 0.4, 0.8] },
  "plots": [{ "kind": "mean-fdp", "facet": ["signal.k"
  ] }]
}`;

it('completes a facet, and draws a table of panels that zoom together and fit their column', async () => {
  const editor = await openTestEditor({ folder: scratchFolder({ 'grid.lasso.json': GRID }) });
  const { page } = editor;
  await editor.openFile('grid.lasso.json');
  await editor.command('Open Preview');
  const figure = editor.view().locator('figure.faceted');
  const shown = async (selector) =>
    (await figure.locator(`${selector}:visible`).allInnerTexts()).map((text) =>
      text.replace(/\s/g, ' '),
    );
  await expect.poll(() => shown('.figure-panel-title')).toEqual(['k = 5', 'k = 10']);

  await page.locator('.view-line', { hasText: '"facet"' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type(', "des');
  await page.locator('.suggest-widget .monaco-list-row', { hasText: '"design.rho"' }).click();
  await expect.poll(() => shown('.figure-panel-title')).toEqual(['ρ = 0', 'ρ = 0.4', 'ρ = 0.8']);
  await editor.view().locator('main[data-phase=done]').waitFor();
  expect(await shown('.figure-side-title')).toEqual(['k = 5', 'k = 10']);
  expect((await shown('.figure-panel-letter')).join('')).toBe('(a)(b)(c)(d)(e)(f)');
  expect(await shown('.figure-legend')).toHaveLength(1);
  expect(await figure.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);

  const canvases = figure.locator('canvas[role=img]');
  const lastPicture = () => canvases.last().evaluate((canvas) => canvas.toDataURL());
  const whole = await lastPicture();
  await canvases.first().press('+');
  await expect.poll(async () => (await lastPicture()) === whole).toBe(false);
});
