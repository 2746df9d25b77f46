import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runJson } from '../support/cli';
import { fixture, scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

let editor;
const { view, see, press, field } = viewActions(() => editor);
const showTab = (name) => view().getByRole('tab', { name, exact: true }).click();

it('weights the rows in a click, relaxes the fit, and copies the command for both', async () => {
  const table = readFileSync(fixture('glmnet/weighted.csv'), 'utf8');
  const folder = scratchFolder({ 'survey.csv': table.replace(',w,', ',survey_weight,') });
  editor = await openTestEditor({ folder });
  await editor.command('Inspect Dataset');
  await editor.pick('survey.csv');
  await see('The rows are not weighted');
  await editor.screenshot('weights-offered');
  await field('Role of survey_weight').selectOption('weight');
  await see('78 observations of 10 predictors');
  await field('Role of event').selectOption('left out');
  await see('78 observations of 9 predictors');
  await editor.screenshot('weights-applied');

  const flags = '--weights survey_weight --exclude event --method relaxed-lasso --cv 10 --seed 1';
  const { cv } = runJson(['path', 'survey.csv', ...flags.split(' ')], { cwd: folder });
  const summary = ({ gamma, intercept }) => `γ = ${gamma} · intercept ${+intercept.toPrecision(6)}`;
  expect(cv.gammaMin).not.toBe(cv.gamma1se);
  await showTab('Path');
  await see('Over 10 folds');
  await field('Method').selectOption('relaxed-lasso');
  await see('Relaxed Lasso selects');
  await press('Cross-Validate');
  await see(summary(cv.fit1se));
  await editor.screenshot('relaxed-path');
  await view().getByTitle('The λ with the least cross-validated error').click();
  await see(summary(cv.fitMin));
  await press('Copy as Command');
  const line = await view().locator('.copied code').innerText();
  expect(runJson(line.split(' ').slice(1), { cwd: folder }).cv).toEqual(cv);

  await showTab('Discoveries');
  await see('cannot be used here');
  await editor.screenshot('weights-refused');
  await press('Go On Without Weights');
  await see('Left out: survey_weight and event');
});
