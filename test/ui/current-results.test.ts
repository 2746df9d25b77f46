/** Views show no old result as current, forget no choice, and leave no dead end. */
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { runJson } from '../support/cli';
import { example, scratchFolder } from '../support/files';
import { gaussianTable } from '../support/tables';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

const DIABETES = readFileSync(example('diabetes.csv'), 'utf8');
const FITS = readFileSync(example('diabetes-glmnet.csv'), 'utf8');
const FILES = {
  'data.csv': DIABETES,
  'fits.csv': FITS,
  'gaps.csv': 'id,a,b\nr1,1.5,2\nr2,NA,1\nr3,0.5,7\nr4,2.5,3\nr5,4.5,3.5\n',
};
let editor;
let folder;
const inFolder = (name) => path.join(folder, name);
const { view, see, press, field } = viewActions(() => editor);
const reason = (text) =>
  view().locator('.outdated-reason span:visible', { hasText: text }).waitFor();

async function enter(label, text) {
  await field(label).fill(text);
  await field(label).press('Enter');
}

/** The table with only the fields that `keep` gives of each line. */
function cut(table, keep) {
  return table.replace(/^.+$/gm, (line) => keep(line.split(',')).join());
}

beforeEach(async () => {
  folder = scratchFolder(FILES);
  editor = await openTestEditor({ folder });
  await editor.resize(1366, 768);
});

it('dims the diagram for what it does not answer, pins what was typed, and keeps it', async () => {
  await editor.command('Show Trade-off Diagram');
  await field('Given as').selectOption('counts');
  await enter('k, signals', '2000');
  await reason('The error above');
  await press('Pin This Curve');
  await see('Nothing was done');
  await editor.screenshot('diagram-outdated');
  await enter('p, columns', '20,000');
  await see('(n = 500, p = 20,000, k = 2,000)');

  await enter('n, rows', 'many');
  await reason('“n, rows” was refused');
  await editor.screenshot('diagram-refused');
  await enter('n, rows', '15000');
  await press('Draw the path of my own effects');
  await field('Values, or value:weight pairs').fill('3');
  await press('Pin This Curve');
  await view().locator('.pins', { hasText: 'effects of 3' }).waitFor();
  await enter('Name of pin 1', 'Pilot');
  await enter('Values, or value:weight pairs', '6');
  await press('Pin This Curve');
  await enter('n, rows', '9000');
  await see('Pin 2: n = 15,000');

  await editor.command('View: Close Editor');
  await editor.command('Show Trade-off Diagram');
  await see('Pilot');
  await editor.openFile('fits.csv');
  await editor.reload();
  await editor.command('Show Trade-off Diagram');
  await see('Pilot');
  await expect.poll(() => editor.page.locator('.tab', { hasText: 'Trade-off' }).count()).toBe(1);
  await editor.theme('dark');
  await editor.screenshot('diagram-pins');

  await view().getByText('Save as Experiment').dblclick();
  await editor.page.locator('.tab', { hasText: 'Experiment: experiment' }).waitFor();
  expect(readdirSync(folder).filter((name) => name.endsWith('.json'))).toHaveLength(1);
});

it('saves the fit at λ_1se of the folds that the fields give, and checks it unvisited', async () => {
  await editor.command('Compute Lasso Path');
  await editor.pick('data.csv');
  await view().getByTitle('The λ with the least cross-validated error').click();
  await view().getByTitle('The largest λ within one standard error').click();
  await editor.screenshot('path-rule');

  await field('Folds').fill('3');
  await press('Save Coefficients…');
  await editor.input(inFolder('fit'));
  await see('Saved fit.csv.');
  await editor.screenshot('path-saved');
  const { cv } = runJson(['path', inFolder('data.csv'), '--cv', '3']);
  expect(Number(await field('λ (mean scale)').inputValue())).toBeCloseTo(cv.lambda1se, 4);
  expect(readFileSync(inFolder('fit.csv'), 'utf8')).toContain(String(cv.lambda1se).slice(0, 7));

  await editor.command('Check Irrepresentable Condition');
  await press('Use the Path’s Cursor');
  await see('The truth is assumed');
  await editor.reload();
  await see(`Lasso fit at λ = ${Number(cv.lambda1se.toPrecision(4))}`);

  await view().getByRole('tab', { name: 'Path', exact: true }).click();
  await field('Method').selectOption('mcp');
  await view().getByRole('tab', { name: 'Checks' }).click();
  await see('this check needs a fit of the Lasso');
});

it('sets aside a column and a fit that are gone, and follows a rename', async () => {
  await editor.openFile('data.csv');
  await editor.command('Inspect Dataset');
  await field('Role of age').selectOption('excluded');
  await see('9 predictors');
  await field('Role of s6').selectOption('excluded');
  await see('8 predictors');
  writeFileSync(
    inFolder('data.csv'),
    cut(DIABETES, (fields) => fields.slice(1)),
  );
  await see(/no column "age".* set aside/);
  await see('8 predictors');
  await editor.screenshot('dataset-set-aside');

  writeFileSync(inFolder('data.csv'), DIABETES);
  await view().getByText('set aside').waitFor({ state: 'detached' });
  await editor.command('View: Close All Editors');
  renameSync(inFolder('data.csv'), inFolder('moved.csv'));
  await editor.command('Inspect Dataset');
  await editor.pick('moved.csv');
  await see('8 predictors');

  await view().locator('.reading summary').click();
  await press('Reset All Choices');
  await editor.command('Check KKT Optimality');
  await editor.pick('fits.csv');
  await view().locator('[data-table=fits] tbody tr').last().click();
  await see('number 2');
  writeFileSync(
    inFolder('fits.csv'),
    cut(FITS, (fields) => fields.slice(0, 2)),
  );
  await see('no fit 2, so that choice is set aside');
});

it('lets columns be chosen in a table with a gap and no response, and offers a way on', async () => {
  await editor.command('Check Irrepresentable Condition');
  await editor.pick('gaps.csv');
  await press('Choose Columns…');
  await editor.page.getByText('Columns that truly matter', { exact: true }).waitFor();
  await editor.pick('b');
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await view().locator('.checks [role=alert]').getByRole('button', { name: /^Drop/ }).click();
  await view().locator('.checks .headline:visible').waitFor();

  await view().getByRole('tab', { name: 'Table', exact: true }).click();
  await field('Find a column').fill('id');
  await see('the row labels');
});

it('cross-validates a wide table again after a reload, with the cursor at λ_1se', async () => {
  writeFileSync(inFolder('wide.csv'), gaussianTable(60, 8400));
  const atRule = () =>
    view().getByTitle('The largest λ within one').and(view().locator('[aria-pressed=true]'));
  const fit = () => view().locator('.result:has(> .fit-summary)');
  await editor.command('Compute Lasso Path');
  await editor.pick('wide.csv');
  await press('Cross-Validate');
  await see('Over 10 folds');

  await editor.reload();
  await see('Over 10 folds');
  await atRule().waitFor();
  const { cv } = runJson(['path', inFolder('wide.csv'), '--cv', '10']);
  await expect
    .poll(async () => Number(await field('λ (mean scale)').inputValue()), { timeout: 30_000 })
    .toBeCloseTo(cv.lambda1se, 4);

  // The fit there depends on the folds, and one at a typed λ does not.
  await enter('Folds', '1');
  await fit().getByText('“Folds” was refused').waitFor();
  // So do the marks on the plot.
  await view().locator('.path-plot .dimmed').getByText('“Folds” was refused').waitFor();
  await enter('λ (mean scale)', String(2 * cv.lambda1se));
  await fit().locator('.outdated-reason').waitFor({ state: 'detached' });
});
