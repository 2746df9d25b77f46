import { expect, it } from 'vitest';
import { scratchFolder } from '../support/files';
import { gaussianTable } from '../support/tables';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

it('shows the start of a long path, keeps it on Cancel, and never passes it for the whole', async () => {
  // The Dantzig selector's first knots here take a moment, and its whole path many minutes.
  const folder = scratchFolder({ 'square.csv': gaussianTable(1500, 1500) });
  const editor = await openTestEditor({ folder });
  const { view, see, press, field } = viewActions(() => editor);
  const plotSaying = (text) => view().locator(`.path-plot canvas[aria-label*="${text}"]`);

  await editor.command('Compute Lasso Path');
  await editor.pick('square.csv');
  await field('Method').selectOption('dantzig');
  await see('Only the start of the path: Dantzig selector selects');
  await plotSaying('Dantzig selector coefficients').waitFor();
  await editor.screenshot('path-growing');

  await press('Cancel');
  await see('Cancelled. What was done is kept.');
  const extent = await view().locator('p', { hasText: 'Unfinished path: the first' }).innerText();
  await plotSaying(extent).waitFor();
  await see('Cross-validation needs the whole path.');
  await press('Save Path…');
  await see('Nothing was saved: this is only the start of the path');
  await press('Copy as Command');
  await see('It follows the whole path, of which only the start is shown here.');
  await editor.screenshot('path-cancelled');

  await field('End at λ/λmax').fill('0.5');
  await field('End at λ/λmax').press('Enter');
  await see('Exact path with 5 knots');
  // A start may hold the same five variables, and the plot is redrawn after the words.
  await expect
    .poll(() => plotSaying('coefficients').getAttribute('aria-label'))
    .toMatch(/^(?!.*Unfinished).*coefficients of 5 variables/);
});
