import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';

it('leads from a missing file of results to the data and a script, and then follows the file', async () => {
  const keys = {
    design: { n: 30, p: 20 },
    signal: { k: 2, effects: [{ value: 4 }], positions: 'first' },
    replicates: 5,
    methods: ['lasso', { name: 'external', label: 'Mine', path: 'mine.csv' }],
  };
  const folder = scratchFolder({ 'a.lasso.json': JSON.stringify(keys, undefined, 2) });
  const editor = await openTestEditor({ folder });
  const shown = (text: string) => editor.view().getByText(text).first();
  await editor.openFile('a.lasso.json');
  await editor.command('Open Preview');
  await shown('mine.csv does not exist yet').waitFor();
  await editor.view().locator('figure[data-drawn] canvas').first().waitFor();
  await editor.screenshot('external-missing');

  await editor.view().getByRole('alert').getByText('Export All Data…').click();
  const dialog = editor.page.locator('.monaco-dialog-box', { hasText: 'Write 5 data sets' });
  await dialog.waitFor();
  await editor.screenshot('external-export');
  await dialog.getByRole('button', { name: 'Write' }).click();
  await shown('Wrote 5 data sets').waitFor();

  await editor.view().getByText('Starter Script…').click();
  await editor.page.getByText('In which language?').waitFor();
  await editor.pick('Python');
  await shown('Wrote run-mine.py').waitFor();
  expect(readFileSync(path.join(folder, 'run-mine.py'), 'utf8')).toContain('"a-data"');

  const draws = readFileSync(path.join(folder, 'a-data', 'draws.csv'), 'utf8').match(/^d\w+-\d+/gm);
  const select = (variable: string) => {
    const rows = (draws ?? []).map((draw) => `${draw},V1,2,TRUE\n${draw},${variable},1,TRUE\n`);
    writeFileSync(path.join(folder, 'mine.csv'), `draw,variable,score,selected\n${rows.join('')}`);
  };
  select('V2');
  await shown('0% and 100% for Mine').waitFor();
  select('V19');
  await shown('50% and 50% for Mine').waitFor();
  await editor.theme('dark');
  await editor.screenshot('external-dark');
});
