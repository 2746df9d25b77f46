import { beforeEach, expect, it } from 'vitest';
import { runJson } from '../support/cli';
import { fixture, scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

const FILES = {
  'clinic.csv': { copy: fixture('columns/two_missing_marks.csv') },
  'sentinel.csv': { copy: fixture('columns/sentinel.csv') },
  'models.csv': { copy: fixture('columns/near_distinct.csv') },
  'arm.csv': { copy: fixture('columns/arm.csv') },
};
let folder;
let editor;

const { view, see, press, field } = viewActions(() => editor);

async function open(command, name) {
  await editor.command('View: Close All Editors');
  await editor.command(command);
  await editor.pick(name);
}

beforeEach(async () => {
  folder = scratchFolder(FILES);
  editor = await openTestEditor({ folder });
});

it('settles questions with buttons, and changes roles and the modelled level in a click', async () => {
  await open('Inspect Dataset', 'sentinel.csv');
  await see('Read -999 as Missing');
  await press('Read -999 as Missing');
  await press('Drop 3 Rows');
  await see('27 observations of 2 predictors');

  await open('Inspect Dataset', 'models.csv');
  await see('in doubt');
  await field('Role of model').selectOption('factor');
  await see('30 observations of 24 predictors');
  await field('Role of model').selectOption('detect again');
  await see('in doubt');

  await open('Inspect Dataset', 'clinic.csv');
  await field('Role of sex').selectOption('response');
  await see('The response is 1 for "M"');
  await field('Modelled level').selectOption('F');
  await see('The response is 1 for "F"');
  await field('Role of stage').selectOption('factor');
  await field('Baseline of stage').waitFor();
});

it('copies the command that gives the same fit', async () => {
  await open('Inspect Dataset', 'arm.csv');
  await field('Baseline of arm').selectOption('control');
  await see('Options (1 set)');
  await view().getByRole('tab', { name: 'Path', exact: true }).click();
  await see('Over 10 folds');
  await field('λ (mean scale)').fill('0.3');
  await field('λ (mean scale)').press('Enter');
  await see(/^1\.211/);
  await press('Copy as Command');

  const line = await view().locator('.copied code').innerText();
  expect(line).toMatch(/^lasso-lens path arm.csv --baseline arm=control --cv 10 .*--lambda 0.3/);
  const { fits } = runJson(line.split(' ').slice(1), { cwd: folder });
  expect(fits[0].coefficients['armDrug A']).toBeCloseTo(1.211, 3);
});

it('lets a selected λ be typed over, though a new fit arrives first', async () => {
  await open('Compute Lasso Path', 'arm.csv');
  await see('Over 10 folds');
  const lambda = field('λ (mean scale)');
  await lambda.selectText();
  await view().getByTitle('The λ with the least cross-validated error').dispatchEvent('click');
  await expect.poll(() => lambda.inputValue()).toBe('0.0724756');
  await editor.page.keyboard.type('0.3');
  expect(await lambda.inputValue()).toBe('0.3');
});
