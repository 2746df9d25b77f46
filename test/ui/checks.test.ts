import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, it } from 'vitest';

import { openTestEditor } from '../support/test-editor';
import { example, scratchFolder } from '../support/files';

const FILES = {
  'diabetes.csv': { copy: example('diabetes.csv') },
  'fits.csv': { copy: example('diabetes-glmnet.csv') },
};
let folder;
let editor;

const checks = () => editor.view().locator('.checks > [role=tabpanel]:visible');
const answer = (text) => checks().locator('.headline', { hasText: text }).waitFor();

async function enter(label, text) {
  const field = checks().getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press('Enter');
}

beforeEach(async () => {
  folder = scratchFolder(FILES);
  editor = await openTestEditor({ folder });
  await editor.openFile('diabetes.csv');
});

it('checks a path of fits, follows its file, and copies the report', async () => {
  await editor.command('Check KKT Optimality');
  await editor.page.getByText('Coefficients of the fit to check').waitFor();
  await editor.pick('fits.csv');
  await answer('Approximate: 2 of the 3 fits');
  await checks().locator('[data-figure=gradients][data-drawn]').waitFor();

  await checks().locator('[data-table=fits] tbody tr').nth(1).click();
  await checks().getByText('number 1 ("s0")').waitFor();
  await editor.screenshot('checks-kkt');

  await enter('λ', '4420, 442, 44.2');
  await answer('Not optimal: 3 of the 3 fits');
  await checks().locator('[data-code=lambda-scale]').waitFor();
  await checks().getByLabel('λ scale').selectOption('sum');
  await answer('Approximate');

  await checks().getByText('Copy as Markdown').click();
  await editor.view().getByText('Copied.').waitFor();

  writeFileSync(join(folder, 'fits.csv'), 'name,b\nbmj,1\nbp,2\n');
  await checks().getByRole('alert').filter({ hasText: 'Did you mean "bmi"' }).waitFor();
});

it('checks both conditions on chosen columns, and on the path at its cursor', async () => {
  await editor.command('Check Irrepresentable Condition');
  await checks().getByText('Choose Columns…').click();
  await editor.page.getByText('Columns that truly matter', { exact: true }).waitFor();
  await editor.pick('bmi');
  await editor.pick('s5');
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await answer('holds for all signs');

  await checks().getByText('Give signs').click();
  await checks().getByLabel('s5', { exact: true }).selectOption('-');
  await enter('Noise σ', '54');
  await checks().getByText('simulated paths pass through the true signs').waitFor();
  await checks().getByText('bmi (+) and s5 (−)').waitFor();
  await editor.screenshot('checks-irrepresentable');

  await editor.command('Check Compatibility Condition');
  await answer('holds: φ² = 0.1577');
  await checks().locator('[data-figure=errors][data-drawn]').waitFor();
  await editor.screenshot('checks-compatibility');

  await checks().getByLabel('Support from').selectOption('cursor');
  await answer('For the assumed support');
});
