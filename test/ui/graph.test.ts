import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runJson } from '../support/cli';
import { fixture, scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';
import { viewActions } from '../support/view';

test('a table with no response has a graph, whose cursor and edges are the command line’s', async () => {
  const folder = scratchFolder({ 'wide.csv': { copy: fixture('graph/wide.csv') } });
  const editor = await openTestEditor({ folder });
  const { view, see, press, field } = viewActions(() => editor);
  const headline = () =>
    view().locator('.graph-answer[data-shown=current] .headline').allInnerTexts();
  async function agreesWith(...flags: string[]) {
    const json = runJson(['graph', 'wide.csv', ...flags], { cwd: folder });
    await expect.poll(headline, { timeout: 60_000 }).toEqual([json.headline]);
    return json;
  }

  await editor.openFile('wide.csv');
  await editor.command('Show Graphical Lasso');
  const { path } = await agreesWith();
  await view().locator('[data-figure=network][data-drawn]').waitFor();
  expect(await view().getByText('the response is not known').isVisible()).toBe(false);

  await field('λ along the path').press('End');
  await see(`keeps ${path.at(-1).size} edges`);

  await field('λ').fill('0.25');
  await field('λ').press('Enter');
  const { fits } = await agreesWith('--lambda', '0.25');
  await press('Copy as Command');
  await see('lasso-lens graph wide.csv --lambda 0.25');
  await press('Save Edges as CSV…');
  await editor.input(join(folder, 'edges.csv'));
  await see('Saved edges.csv');
  const lines = readFileSync(join(folder, 'edges.csv'), 'utf8').trim().split('\n');
  expect(lines).toHaveLength(fits[0].edges.length + 1);

  await press('Choose by Extended BIC');
  await agreesWith();
});
