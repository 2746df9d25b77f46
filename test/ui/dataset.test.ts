import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { runJson } from '../support/cli';
import { END_OF_FILE } from '../support/editor';
import { openTestEditor } from '../support/test-editor';
import { example, fixture, scratchFolder } from '../support/files';
import { gaussianTable } from '../support/tables';
import { viewActions } from '../support/view';

const FILES = {
  'diabetes.csv': { copy: example('diabetes.csv') },
  'simulated.csv': { copy: example('simulated.csv') },
  'simulated-truth.csv': { copy: example('simulated-truth.csv') },
  'gaps.CSV': { copy: fixture('cases/missing_values.csv') },
  'design.csv': { copy: fixture('exports/r_write_csv_X.csv') },
  'response.csv': { copy: fixture('exports/r_write_csv_y.csv') },
  'live.csv': gaussianTable(30, 3).replace('x1,x2,x3', '<img onerror=x>,__proto__,=1+1'),
  'wide.csv': gaussianTable(6, 20_000),
  'tall.csv': `i,y\n${Array.from({ length: 1_000_000 }, (_, i) => `${i % 9973},${i % 7}`).join('\n')}`,
  'slow.csv': gaussianTable(300, 600),
};
const inFolder = (name) => path.join(folder, name);
let folder;
let editor;

const { view, see, press, field } = viewActions(() => editor);
const tab = (name) => view().getByRole('tab', { name, exact: true });
const cursorRows = () => field('Coefficients at the cursor').locator('tbody tr td:first-child');

async function enter(label, text) {
  await field(label).fill(text);
  await field(label).press('Enter');
}

async function open(command, name) {
  await editor.command(command);
  await editor.pick(name);
}

beforeEach(async () => {
  folder = scratchFolder(FILES);
  editor = await openTestEditor({ folder, settings: { 'files.autoSave': 'off' } });
});

it('gives the command line’s path, folds and coefficients, and keeps them over a reload', async () => {
  const expected = runJson(['path', inFolder('diabetes.csv'), '--cv', '10', '--lambda', '1']);
  await open('Compute Lasso Path', 'diabetes.csv');
  await see('Lasso selects bmi, s5 and bp first');
  await see(`λ1se = ${expected.cv.lambda1se.toPrecision(4)}`);
  await expect.poll(() => cursorRows().allInnerTexts()).toEqual(['bmi', 's5', 'bp', 's3']);

  const plot = view().locator('.path-plot canvas[role=img]');
  const { width } = await plot.boundingBox();
  await plot.hover({ position: { x: 0.85 * width, y: 30 } });
  await expect.poll(() => view().locator('.path-plot .figure-tip').innerText()).toContain('s5');
  await plot.click({ position: { x: 420, y: 30 } });
  await expect.poll(() => cursorRows().count()).toBeGreaterThan(6);
  await enter('λ (mean scale)', '1');
  await see('46.8014');
  await press('Save Coefficients…');
  await editor.input(inFolder('saved.csv'));
  await expect
    .poll(() => readFileSync(inFolder('saved.csv'), 'utf8'))
    .toContain(`s5,${expected.fits[0].coefficients.s5}`);

  await view().locator('.path-plot').getByText('Export…').click();
  await view().locator('.path-plot').getByText('Save…', { exact: true }).click();
  await editor.input(inFolder('plot.pdf'));
  await see('Saved plot.pdf');

  await editor.reload();
  await see('46.8014');
  await field('Response').selectOption('bmi');
  await tab('Overview').click();
  await see('and the response bmi');
  await see('Condition number');
  await see('The largest absolute correlation is 0.897, of s1 and s2');
});

it('scores methods against true coefficients, and plants signals in the design', async () => {
  await open('Compute Lasso Path', 'simulated.csv');
  await field('True coefficients').click();
  await editor.pick('simulated-truth.csv');
  await see('Lasso finds 9 of 15 true variables before its first false one, and');
  await see('if the design were independent Gaussian');
  await field('Entries and exits').locator('tbody tr').nth(5).click();
  await see('TPP is 40% and FDP is 0%');

  await field('Method').selectOption('mcp');
  await see('MCP finds all 15 true variables before any false one');
  await field('Method').selectOption('logistic-lasso');
  await see('needs a response with two values');
  await field('Method').selectOption('marginal');
  await enter('Variables', '3');
  await expect.poll(() => cursorRows().count()).toBe(3);

  await press('Plant Signals in This Design');
  await editor.page
    .locator('.quick-input-widget:visible, .tab:has-text("lasso.json")')
    .first()
    .waitFor();
});

it('offers the remedy for missing values, and takes each override back', async () => {
  await open('Compute Lasso Path', 'gaps.CSV');
  await see('2 values are missing');
  await press('Drop 2 Rows');
  await see('Exact path with');

  await press('Options (1 set)');
  await field('Delimiter').selectOption(';');
  await view().getByRole('alert').waitFor();
  await view().locator('.reading').getByText('Reset All Choices').click();
  await see('2 values are missing');
});

it('takes the response from a second file, and leaves out the columns picked', async () => {
  await editor.contextMenu('design.csv', 'Inspect Dataset');
  await press('Take It from Another File…');
  await editor.pick('response.csv');
  await see('12 observations of 5 predictors and the response');

  await press('Options (1 set)');
  await field('Exclude').click();
  await editor.page.locator('.quick-input-list .monaco-list-row').first().click();
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await see('12 observations of 4 predictors');
  await field('Clear Exclude').click();
  await see('12 observations of 5 predictors');
});

it('keeps names as text, and follows the file as it is edited, deleted and written again', async () => {
  await open('Inspect Dataset', 'live.csv');
  await see('30 observations of 3 predictors');
  await see('<img onerror=x>');
  await tab('Path').click();
  await expect
    .poll(async () => (await cursorRows().allInnerTexts()).sort())
    .toEqual(['<img onerror=x>', '=1+1', '__proto__']);
  expect(await view().locator('img').count()).toBe(0);

  await press('Options');
  await press('Open as Text');
  await editor.page.locator('.view-line', { hasText: '__proto__' }).click();
  await editor.page.keyboard.press(END_OF_FILE);
  await editor.page.keyboard.type('1,2,3,4');
  await see('unsaved changes');
  await editor.command('File: Save');
  await see('Read 31 rows');
  await view().getByText('unsaved changes').waitFor({ state: 'hidden' });

  rmSync(inFolder('live.csv'));
  await view().getByRole('alert').waitFor();
  await see('Out of date.');
  writeFileSync(inFolder('live.csv'), gaussianTable(12, 2));
  await see('Lasso selects x');
});

it('scrolls to the far corners of very wide and very tall tables', async () => {
  await open('Inspect Dataset', 'wide.csv');
  await tab('Table').click();
  await field('Find a column').fill('x19999');
  await view().getByRole('columnheader', { name: 'x19999' }).waitFor();
  expect(await view().getByRole('gridcell').count()).toBeLessThan(200);
  await editor.command('View: Close All Editors');

  await open('Inspect Dataset', 'tall.csv');
  await tab('Table').click();
  await enter('Go to row', '654321');
  await see(`row 654,321 of 1,000,000: ${654_320 % 9973}`);
  await view().getByRole('grid').press('ControlOrMeta+End');
  await see(`y, row 1,000,000 of 1,000,000: ${999_999 % 7}`);
  await view()
    .getByRole('grid')
    .evaluate((grid) => grid.scrollTo(0, 0));
  await view().getByRole('rowheader', { name: '1', exact: true }).waitFor();
});

it('solves another table while a long cross-validation goes on', async () => {
  writeFileSync(inFolder('slow.csv'), gaussianTable(1000, 950));
  await open('Compute Lasso Path', 'slow.csv');
  await see('Exact path with');
  await enter('Folds', '1000');
  await see('Cross-validating');
  await editor.contextMenu('diabetes.csv', 'Compute Lasso Path');
  await see('all 10 variables');
  await editor.page.locator('.tab', { hasText: 'slow.csv' }).click();
  await see('Cross-validating');
});

it('cancels a long run, and drops one whose file changes under it', async () => {
  await open('Compute Lasso Path', 'slow.csv');
  await see('Exact path with');
  await enter('Folds', '300');
  await press('Cancel');
  await press('Start Again');
  await see('Cross-validating');

  writeFileSync(inFolder('slow.csv'), gaussianTable(300, 4));
  await see('all 4 variables');
  await see('Over 300 folds');
});
