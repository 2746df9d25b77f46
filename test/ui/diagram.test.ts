import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { openTestEditor } from '../support/test-editor';
import { scratchFolder } from '../support/files';

describe('the trade-off diagram', () => {
  let folder;
  let editor;
  const find = (selector) => editor.view().locator(selector);
  const control = (label) => editor.view().getByLabel(label, { exact: true });
  const click = (text) => editor.view().getByText(text, { exact: true }).click();
  const shows = (selector, text) => find(selector).filter({ hasText: text }).waitFor();

  async function enter(label, text) {
    await control(label).fill(text);
    await control(label).press('Enter');
  }

  /** The point of the plot that lies these shares of its width and height from the top left. */
  async function placeInPlot(across, down) {
    const { width, height } = await find('.picture .figure-plot').boundingBox();
    return { position: { x: across * width, y: down * height } };
  }

  async function openedExperiment(name) {
    await editor.page.locator('.tab', { hasText: name }).first().waitFor();
    return JSON.parse(readFileSync(join(folder, name), 'utf8'));
  }

  /** n = p = 1,000, with 200 noiseless effects of 50. */
  async function choosePrior() {
    await control('Given as').selectOption('counts');
    await enter('n, rows', '1000');
    await enter('p, columns', '1000');
    await enter('k, signals', '200');
    await enter('TPP of at least', '0.5');
    await click('Draw the path of my own effects');
    await enter('Values, or value:weight pairs', '50');
    await enter('σ, noise', '0');
    await shows('.readout', /Lowest FDP\s*2\.1%\s*Your effects\s*7\.8%/);
  }

  beforeEach(async () => {
    folder = scratchFolder();
    editor = await openTestEditor({ folder });
    await editor.command('Show Trade-off Diagram');
  });

  it('answers for the δ and ε that are typed, follows a slider, and refuses a bad value', async () => {
    await enter('δ = n/p, rows per column', '1');
    await enter('ε = k/p, share of signals', '0.2');
    await enter('TPP of at least', '0.9');
    await shows('header', /90% of the signals .* at least 12\.8%/);
    await shows('.picture .figure-legend', 'δ = 1, ε = 0.2');

    await click('Pin This Curve');
    await control('δ = n/p, rows per column slider').press('End');
    await shows('.picture .figure-legend', /Pin 1.*δ = 1, ε = 0\.2.*δ = 10, ε = 0\.2/);

    // A value out of range is refused, and the last answer stays.
    await enter('ε = k/p, share of signals', '1');
    await shows('.objection', 'strictly between 0 and 1');
    expect(await find('.picture .figure-legend').last().innerText()).toContain('δ = 10, ε = 0.2');
  });

  it('takes counts, and stops at the Donoho–Tanner limit', async () => {
    await control('Given as').selectOption('counts');
    await enter('n, rows', '300');
    await enter('p, columns', '1000');
    await enter('k, signals', '150');
    await shows('header', 'stops at 67.9%');
    await shows('.picture .figure-legend', 'Donoho–Tanner limit, TPP = 0.6791');
    await shows('.answers', 'above the Donoho–Tanner transition');
  });

  it('draws a prior and plans for it, after saying what is wrong with bad effects', async () => {
    await choosePrior();
    await enter('Values, or value:weight pairs', 'big');
    await shows('[role=alert]', 'Cannot read the effects');

    await enter('Values, or value:weight pairs', '50');
    await shows('.readout', /Lowest FDP\s*2\.1%\s*Your effects\s*7\.8%/);
    await shows('.plan[aria-busy=false]', /Your effects.*n = \d+\s*n = \d+/);
    await shows('.prior-facts', 'First false discovery');
  });

  it('reads the curves under the pointer, and takes a click as the target', async () => {
    await choosePrior();
    const place = await placeInPlot(0.9, 0.3);
    await find('.picture .figure-plot').hover(place);
    await shows('.readout', /TPP\s*(8\d|9\d)(\.\d)?%/);
    await find('.picture .figure-plot').click(place);
    await shows('.answers', /TPP of (8\d|9\d)% with an FDP of at most 6\d.* is possible/);
  });

  it('exports the curves on show, without the target once that is hidden', async () => {
    await choosePrior();
    await click('Mark it on the plot');
    await find('.picture .figure-legend').getByText('Target').waitFor({ state: 'detached' });
    await find('.picture').getByText('Export…').click();
    await control('Format').selectOption('csv');
    await find('.figure-export').getByText(/^Save/).click();
    await editor.input(join(folder, 'curves.csv'));
    await shows('.action-answer', 'curves.csv');

    const table = readFileSync(join(folder, 'curves.csv'), 'utf8');
    expect(table).toContain('0.157711064286');
    expect(table).not.toContain('Target');
  });

  it('comes back as it was after a reload', async () => {
    await click('Pin This Curve');
    await choosePrior();
    await shows('.plan[aria-busy=false]', 'Your effects');
    const headline = await find('header').innerText();
    await editor.reload();
    await shows('.picture .figure-legend', /Pin 1.*n = 1,000, p = 1,000, k = 200.*effects of 50/);
    await expect.poll(() => find('header').innerText()).toBe(headline);
  });

  it('opens the prior that attains q* as an experiment', async () => {
    await choosePrior();
    await click('Simulate the Best Case');
    expect(await openedExperiment('experiment.lasso.json')).toMatchObject({
      design: { n: 1000, p: 1000 },
      signal: { k: 200, effects: [{ value: 100 }, { value: 0.01 }] },
      sigma: 0,
    });
  });

  it('saves its curves as an experiment', async () => {
    await choosePrior();
    await click('Draw the path of my own effects');
    await click('Pin This Curve');
    await click('Draw the path of my own effects');
    await shows('.picture .figure-legend', /Pin 1.*effects of 50/);
    await click('Save as Experiment');
    expect(await openedExperiment('experiment.lasso.json')).toMatchObject({
      theory: [{ delta: 1 }, { delta: 1, epsilon: 0.2, effects: [{ value: 50 }], sigma: 0 }],
    });
  });
});
