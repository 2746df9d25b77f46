import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';

const EXPERIMENT = JSON.stringify(
  {
    design: { n: 24, p: 30 },
    signal: { k: 3, effects: [{ value: 4 }] },
    methods: ['lasso', { name: 'marginal', label: '<b>Mine</b>' }],
    replicates: 10,
    sweep: { 'signal.k': [3, 12] },
    plots: [],
    tables: [
      { measures: ['fdpAtTpp:0.9', 'tppAtFdp:0.1'], reference: 'lasso', outputs: ['t.tex'] },
    ],
  },
  null,
  2,
);

it('shows a table in the preview, and writes what the command line writes', async () => {
  const folder = scratchFolder({ 'e.lasso.json': EXPERIMENT });
  const editor = await openTestEditor({ folder });
  await editor.openFile('e.lasso.json');
  await editor.page
    .locator('.codelens-decoration', { hasText: 'The output is out of date' })
    .waitFor();
  await editor.command('Open Preview');
  await editor.view().locator('main[data-phase=done]').waitFor();
  await expect
    .poll(() => editor.view().locator('.measure-table').innerText())
    .toMatch(/At TPP 0.9[^]*<b>Mine<\/b>\s+0\.\d+\s+\(0\.\d+\)[^]*paired by replicate/);

  await editor.view().getByText('Update', { exact: true }).click();
  await editor.view().locator('.outputs[data-state=current]').waitFor();
  await editor.screenshot('experiment-table');
  const terminal = scratchFolder({ 'e.lasso.json': EXPERIMENT });
  runCli(['run', 'e.lasso.json'], { cwd: terminal });
  const written = (root) => readFileSync(path.join(root, 't.tex'), 'utf8');
  expect(written(folder)).toBe(written(terminal));
});
