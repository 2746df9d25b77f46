import { expect, it } from 'vitest';

import { example, fixture, scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';

async function check(data, fit) {
  const folder = scratchFolder({
    'data.csv': { copy: data },
    'fit.csv': { copy: fixture(`kkt/${fit}.csv`) },
  });
  const editor = await openTestEditor({ folder });
  await editor.openFile('data.csv');
  await editor.command('Check KKT Optimality');
  await editor.page.getByText('Coefficients of the fit to check').waitFor();
  await editor.pick('fit.csv');
  const tab = editor.view().locator('.checks > [role=tabpanel]:visible');
  await tab.locator('[data-figure=gradients][data-drawn]').waitFor();
  return { editor, tab, headline: tab.locator('.headline') };
}

it('recognises a logistic fit, and obeys a model that is stated', async () => {
  const { editor, tab, headline } = await check(
    fixture('kkt/kkt-logistic.csv'),
    'kkt-logistic-glmnet',
  );
  expect(await headline.textContent()).toContain('Optimal: this is a logistic Lasso solution');

  await tab.getByLabel('Model', { exact: true }).selectOption('gaussian');
  await tab.locator('[data-code=other-convention]').waitFor();
  expect(await headline.textContent()).toContain('Not optimal');
  await editor.screenshot('checks-kkt-logistic');
});

it('names the mixing of an elastic net', async () => {
  const { editor, tab, headline } = await check(example('diabetes.csv'), 'diabetes-net-path');
  expect(await headline.textContent()).toContain("an elastic net with glmnet's alpha = 0.5");
  await tab.getByText('That is, in scikit-learn').waitFor();
  await editor.theme('dark');
  await editor.screenshot('checks-kkt-elastic-net');
});
