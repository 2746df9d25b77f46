import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { example, scratchFolder } from '../support/files';
import { openTestEditor } from '../support/test-editor';

let editor;

const inPhase = (phase) => editor.view().locator(`main[data-phase=${phase}]`).waitFor();
const viewText = () => editor.view().locator('main').innerText();

async function preview(keys, files = {}) {
  const text = JSON.stringify(keys, undefined, 2);
  editor = await openTestEditor({ folder: scratchFolder({ 'a.lasso.json': text, ...files }) });
  await editor.openFile('a.lasso.json');
  await editor.command('Open Preview');
}

it('shows a method that was cut short by its bound', async () => {
  await preview({
    design: { n: 100, p: 100 },
    signal: { k: 15, effects: [{ value: 50 }] },
    replicates: 50,
    methods: ['lasso', { name: 'l0', maxSize: 12 }],
  });
  await inPhase('done');
  expect(await viewText()).toMatch(
    /at least 11.4 for Best subset[^]*11.4 to 14.1 \(44 cut short\)/,
  );
  await editor.screenshot('experiment-bounds');
});

it('mends the reading of a design by a quick fix', async () => {
  const keys = {
    design: { kind: 'file', path: 'x.csv' },
    signal: { k: 1, effects: [{ value: 3 }] },
  };
  await preview(keys, { 'x.csv': 'a,b\n1.5,2\n3,\n4,1\n2,7\n9,3\n' });
  await inPhase('failed');
  expect(await viewText()).toContain('"missing": "drop-rows"');

  await editor.page.locator('.view-line').getByText('"path"').click();
  await editor.command('Quick Fix...');
  await editor.page.locator('.action-widget').getByText('Drop 1 row').waitFor();
  await editor.screenshot('experiment-quick-fix');
  await editor.page.keyboard.press('Enter');
  await inPhase('done');
  expect(await viewText()).toContain('n = 4, p = 2');
});

it('asks for the response before planting signals, and leaves it out', async () => {
  const table = readFileSync(example('diabetes.csv'), 'utf8').replace(/\by\b/, 'progression');
  const folder = scratchFolder({ 'trial.csv': table });
  editor = await openTestEditor({ folder });
  await editor.command('Inspect Dataset');
  await editor.pick('trial.csv');
  await editor.view().getByText('Plant Signals in This Design', { exact: true }).click();
  await editor.page.getByPlaceholder('Which column is the response?').waitFor();
  await editor.screenshot('experiment-response');
  await editor.pick('progression');
  await inPhase('done');
  expect(await viewText()).toContain('n = 442, p = 10');
  expect(readFileSync(path.join(folder, 'trial.lasso.json'), 'utf8')).toContain(
    '"response": "progression"',
  );
});

it('follows a renamed folder, clears an error when its table is mended, and offers the remedy', async () => {
  const table = 'a,b\n1.5,2\n3,NA\n4,1\n2,7\n9,3\n';
  const keys = {
    design: { kind: 'file', path: 'x.csv' },
    signal: { k: 1, effects: [{ value: 3 }] },
  };
  const folder = scratchFolder({ 'old/a.lasso.json': JSON.stringify(keys), 'old/x.csv': table });
  editor = await openTestEditor({ folder });
  await editor.openFile('a.lasso.json');
  await editor.command('Open Preview');
  await inPhase('failed');
  await editor.screenshot('experiment-error');

  await editor.page.locator('.explorer-item', { hasText: 'old' }).click();
  await editor.page.keyboard.press('F2');
  await editor.page.locator('.explorer-item input').fill('new');
  await editor.page.keyboard.press('Enter');
  await expect.poll(() => readFileSync(path.join(folder, 'new/x.csv'), 'utf8')).toBe(table);
  writeFileSync(path.join(folder, 'new/x.csv'), table.replace('NA', '5'));
  await expect.poll(viewText).toContain('n = 5, p = 2');

  writeFileSync(path.join(folder, 'new/x.csv'), table);
  await editor.view().getByText('Drop 1 Row', { exact: true }).click();
  await expect.poll(viewText).toContain('n = 4, p = 2');
});
