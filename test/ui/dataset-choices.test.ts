import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { runJson } from '../support/cli';
import { openTestEditor } from '../support/test-editor';
import { example, scratchFolder } from '../support/files';
import { gaussianTable } from '../support/tables';
import { viewActions } from '../support/view';

const FILES = {
  'diabetes.csv': { copy: example('diabetes.csv') },
  'keys.csv': { copy: example('diabetes.csv') },
  'glmnet.csv': { copy: example('diabetes-glmnet.csv') },
  'folds.csv': Array.from({ length: 442 }, (_, i) => 1 + (i % 3)).join('\n'),
  'factors.csv': 'name,factor\nbmi,5\n',
  'large.csv': gaussianTable(500, 5000),
};
const inFolder = (name) => path.join(folder, name);
let folder;
let editor;

const { view, see, press, field } = viewActions(() => editor);
const key = (name) => editor.page.keyboard.press(name);

/** Presses Tab until the control has the focus. */
async function tabTo(control, direction = 'Tab') {
  await control.waitFor();
  for (let step = 0; step < 80; step++) {
    if (await control.evaluate((element) => element.matches(':focus-within'))) {
      return;
    }
    await key(direction);
  }
  throw new Error(`The keyboard does not reach ${control}`);
}

beforeEach(async () => {
  folder = scratchFolder(FILES);
  editor = await openTestEditor({ folder });
});

it('takes folds, penalty factors and unpenalised columns, and saves the path', async () => {
  const { cv, knots } = runJson(
    'path diabetes.csv --folds folds.csv --penalty-factors factors.csv --unpenalized age'.split(
      ' ',
    ),
    { cwd: folder },
  );
  await editor.command('Compute Lasso Path');
  await editor.pick('diabetes.csv');
  await see('Lasso selects bmi');
  await field('Folds file').click();
  await editor.pick('folds.csv');
  await see('Over 3 folds');
  await press('Options');
  await field('Penalty factors').click();
  await editor.pick('factors.csv');
  await field('Unpenalised').click();
  await editor.pick('age');
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await see(`λ1se = ${Number(cv.lambda1se.toPrecision(4))}`);

  await press('Save Path…');
  await editor.input(inFolder('saved.csv'));
  await expect
    .poll(() => readFileSync(inFolder('saved.csv'), 'utf8'))
    .toContain(`variable,lambda=${knots[0].lambda},lambda=${knots[1].lambda},`);
});

it('opens with Open With, and leaves costly figures until they are asked for', async () => {
  await editor.contextMenu('large.csv', 'Open With...');
  await editor.pick('Lasso Lens Dataset');
  await press('Compute Correlations');
  await see('The largest absolute correlation is');
  await press('Compute Rank');
  await see('Condition number');
});

it('works by keyboard alone in every tab', async () => {
  const nextTab = async () => {
    await tabTo(view().getByRole('tab', { selected: true }).first(), 'Shift+Tab');
    await key('ArrowRight');
  };
  await editor.command('Inspect Dataset');
  await editor.pick('keys.csv');
  await see('Condition number');
  await tabTo(field('Most correlated pairs'));

  await nextTab();
  await tabTo(view().getByRole('grid'));
  await key('ControlOrMeta+End');
  await see('row 442 of 442: 57');

  await nextTab();
  await see('Over 10 folds');
  await tabTo(field('λ (mean scale)'));
  await key('ControlOrMeta+A');
  await key('1');
  await key('Enter');
  await see('46.8014');
  await tabTo(view().getByRole('table', { name: 'Entries and exits' }));

  await nextTab();
  await see('selects 4 of 10 variables');
  await tabTo(view().getByRole('button', { name: 'Calibrate' }));

  await nextTab();
  await view().locator('.graph-answer[data-shown=current] .headline').waitFor();
  await tabTo(field('λ along the path'));

  await nextTab();
  await tabTo(view().getByRole('button', { name: 'Choose Coefficients…' }));
  await key('Enter');
  await editor.input('glmnet.csv');
  await tabTo(view().getByRole('button', { name: 'Copy as Markdown' }));
});
