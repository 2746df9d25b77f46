import { expect, it } from 'vitest';
import { runJson } from '../support/cli';
import { fixture, scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

let editor;
const { view, see, press, field } = viewActions(() => editor);

it('follows the group Lasso by factor and by a file of groups, and copies its command', async () => {
  const folder = scratchFolder({
    'trial.csv': { copy: fixture('groups/trial.csv') },
    'groups.csv': { copy: fixture('groups/groups.csv') },
  });
  editor = await openTestEditor({ folder });
  await editor.command('Compute Lasso Path');
  await editor.pick('trial.csv');
  await see('Over 10 folds');
  await field('Method').selectOption('slope');
  await see('SLOPE selects sitesouth');
  await field('Method').selectOption('group-lasso');
  await see('and all 6 groups somewhere on its path');

  await press('Options');
  await field('Groups').click();
  await editor.pick('groups.csv');
  await see('Group Lasso selects site, age and pressure first, and all 5 groups');
  await press('Cross-Validate');
  const flags = '--method group-lasso --groups groups.csv --cv 10';
  const { cv } = runJson(['path', 'trial.csv', ...flags.split(' ')], { cwd: folder });
  await see(`groups · intercept ${+cv.fit1se.intercept.toPrecision(6)}`);
  await editor.screenshot('groups-path');

  await press('Copy as Command');
  const line = await view().locator('.copied code').innerText();
  expect(runJson(line.split(' ').slice(1), { cwd: folder }).cv).toEqual(cv);
});
