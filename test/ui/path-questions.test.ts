import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { runJson } from '../support/cli';
import { example, fixture, scratchFolder } from '../support/files';
import { gaussianTable } from '../support/tables';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

const diabetes = readFileSync(example('diabetes.csv'), 'utf8').trim().split('\n');
const FILES = {
  'train.csv': diabetes.slice(0, 301).join('\n'),
  'new.csv': [diabetes[0], ...diabetes.slice(301)].join('\n'),
  'edge.csv': { copy: fixture('results/cv-edge.csv') },
  'rare.csv': { copy: fixture('results/rare-class.csv') },
};
let editor;
let folder;
const inFolder = (name) => path.join(folder, name);
const { view, see, press, field } = viewActions(() => editor);

async function open(name) {
  await editor.command('Compute Lasso Path');
  await editor.pick(name);
}

beforeEach(async () => {
  folder = scratchFolder(FILES);
  editor = await openTestEditor({ folder });
});

it('estimates the FDR and predicts new rows as the command line does', async () => {
  const flags = ['--cv', '10', '--estimate-fdr', '--predict', inFolder('new.csv')];
  const { cv, fdr, predictions } = runJson(['path', inFolder('train.csv'), ...flags]);
  await open('train.csv');
  const estimate = fdr.estimate[fdr.lambdas.indexOf(cv.lambda1se)];
  await see(`Estimated FDR here: ${Math.round(100 * estimate)}%`);
  for (const sentence of ['Over 10 folds', 'The estimated FDR is']) {
    const subscripts = view().locator('p', { hasText: sentence }).locator('sub');
    await expect.poll(() => subscripts.allTextContents()).toEqual(['min', '1se']);
  }
  await editor.screenshot('path-fdr');

  await field('New rows').click();
  await editor.pick('new.csv');
  const { values, heldOut } = predictions[1];
  await see(`the mean squared error is ${heldOut['squared-error'].toPrecision(4)}`);
  await press('Save Predictions…');
  await editor.input(inFolder('saved.csv'));
  await expect.poll(() => existsSync(inFolder('saved.csv'))).toBe(true);
  expect(readFileSync(inFolder('saved.csv'), 'utf8')).toContain(`\n1,${values[0]}\n`);
  await editor.screenshot('path-predictions');
});

it('estimates the FDR without starting cross-validation', async () => {
  // Too many cells to be cross-validated unasked, and few enough columns for the estimate.
  writeFileSync(inFolder('tall.csv'), gaussianTable(50_001, 10));
  await open('tall.csv');
  await see('Estimated FDR here');
  await press('Copy as Command');
  const line = await view().locator('.copied code').innerText();
  expect(line).toContain('--estimate-fdr');
  expect(line).not.toContain('--cv');

  await press('Cross-Validate');
  await see(/The estimated FDR is .* at λmin/);
});

it('offers the logistic Lasso for two values, and fewer folds for a rare class', async () => {
  await open('rare.csv');
  await press('Fit the Logistic Lasso');
  await see('log-odds of the response 1 against 0');
  await field('Measure').selectOption('auc');
  await press('Use 2 Folds');
  await see('Over 2 folds');
  await see('the AUC is greatest');
});

it('takes a floor away when it ended cross-validation', async () => {
  await open('edge.csv');
  await field('End at λ/λmax').fill('0.001');
  await field('End at λ/λmax').press('Enter');
  await press('Remove the Floor');
  await see('λmin = 0.008062 (11 variables)');
});
